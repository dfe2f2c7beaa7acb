import { listGetters, operations, type Tracker } from '@crossweave/tracking'

export type Namespace = Record<string, unknown>

/** Reads an exported variable, with its label. */
export type Binding = () => unknown

/** What a module gives to those that import it. */
export interface Exports {
  has(name: string): boolean
  names(): Iterable<string>
  binding(name: string): Binding
  namespace(): Namespace
  /** In a cycle of imports, a module gains the names of its `export *` only later. */
  onceComplete(action: () => void): void
}

/** The exports of an ES module. Most are only imported by name, and so never need a namespace object. */
export class ModuleExports implements Exports {
  readonly #bindings = new Map<string, Binding>()
  #namespace: Namespace | undefined
  #waiting: (() => void)[] | undefined = []

  constructor(private readonly t: Tracker) {}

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
      this.#namespace = newNamespace()
      Object.defineProperty(this.#namespace, '__esModule', { value: true })
      for (const [name, binding] of this.#bindings) this.#show(this.#namespace, name, binding)
    }
    return this.#namespace
  }

  onceComplete(action: () => void): void {
    if (this.#waiting === undefined) action()
    else this.#waiting.push(action)
  }

  complete(): void {
    for (const action of this.#waiting ?? []) action()
    this.#waiting = undefined
  }

  #show(namespace: Namespace, name: string, binding: Binding): void {
    if (name === '__esModule') return
    Object.defineProperty(namespace, name, { get: () => this.t.give(binding()), enumerable: true })
  }
}

/** CommonJS exports as `import` sees them. A module that was ES before it was transpiled keeps its own default. */
export function commonExports(t: Tracker, exports: unknown): Exports {
  const members = Object(exports) as Namespace
  const namespace = newNamespace()
  for (const name of Object.keys(members)) {
    Object.defineProperty(namespace, name, { get: () => members[name], enumerable: true, configurable: true })
  }
  const wasModule = members.__esModule === true || Reflect.get(members, Symbol.toStringTag) === 'Module'
  if (!wasModule || !('default' in members))
    Object.defineProperty(namespace, 'default', { value: exports, enumerable: true })
  return {
    has: (name) => name in namespace,
    names: () => Object.keys(namespace),
    binding: (name) => () => operations.get(t, namespace, name),
    namespace: () => namespace,
    onceComplete: (action) => action(),
  }
}

function newNamespace(): Namespace {
  const namespace: Namespace = Object.create(null)
  listGetters(namespace)
  return namespace
}
