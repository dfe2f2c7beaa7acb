import { listGetters, operations, raw, type Tracker } from '@crossweave/tracking'

export type Namespace = Record<string, unknown>

/** Reads an exported variable, with its label. */
export type Binding = () => unknown

/** What a module gives to those that import it. Most are only imported by name, and so never need a namespace object. */
export class Exports {
  readonly #bindings = new Map<string, Binding>()
  #namespace: Namespace | undefined
  #waiting: (() => void)[] | undefined = []

  constructor(
    private readonly t: Tracker,
    private readonly isModule = true,
  ) {}

  add(name: string, binding: Binding): void {
    this.#bindings.set(name, binding)
    if (this.#namespace !== undefined) this.#show(this.#namespace, name, binding)
  }

  has(name: string): boolean {
    return this.#bindings.has(name)
  }

  names(): Iterable<string> {
    return this.#bindings.keys()
  }

  binding(name: string): Binding {
    return this.#bindings.get(name) ?? (() => this.#bindings.get(name)?.())
  }

  namespace(): Namespace {
    if (this.#namespace === undefined) {
      this.#namespace = Object.create(null) as Namespace
      listGetters(this.#namespace)
      if (this.isModule) Object.defineProperty(this.#namespace, '__esModule', { value: true })
      for (const [name, binding] of this.#bindings) this.#show(this.#namespace, name, binding)
    }
    return this.#namespace
  }

  /** In a cycle of imports, a module gains the names of its `export *` only later. */
  onceComplete(action: () => void): void {
    if (this.#waiting === undefined) action()
    else this.#waiting.push(action)
  }

  complete(): void {
    for (const action of this.#waiting ?? []) action()
    this.#waiting = undefined
  }

  #show(namespace: Namespace, name: string, binding: Binding): void {
    if (name in namespace) return
    Object.defineProperty(namespace, name, { get: () => this.t.give(binding()), enumerable: true })
  }
}

/** CommonJS exports as `import` sees them. With `keepsDefault`, a module that was transpiled from ES keeps its own. */
export function commonExports(t: Tracker, value: unknown, keepsDefault: boolean): Exports {
  const members = Object(raw(value)) as Namespace
  const exports = new Exports(t, false)
  for (const name of Object.keys(members)) exports.add(name, () => operations.get(t, value, name))
  const wasModule = members.__esModule === true || Reflect.get(members, Symbol.toStringTag) === 'Module'
  if (!(keepsDefault && wasModule && 'default' in members)) exports.add('default', () => value)
  exports.complete()
  return exports
}
