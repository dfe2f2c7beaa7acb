import { listGetters } from '@crossweave/tracking'

export type Namespace = Record<string, unknown>

export function newNamespace(): Namespace {
  const namespace: Namespace = Object.create(null)
  listGetters(namespace)
  return namespace
}

/** CommonJS exports as `import` sees them. A module that was ES before it was transpiled keeps its own default. */
export function namespaceOf(exports: unknown): Namespace {
  const members = Object(exports) as Namespace
  const namespace = newNamespace()
  for (const name of Object.keys(members)) {
    Object.defineProperty(namespace, name, { get: () => members[name], enumerable: true, configurable: true })
  }
  const wasModule = members.__esModule === true || Reflect.get(members, Symbol.toStringTag) === 'Module'
  if (!wasModule || !('default' in members))
    Object.defineProperty(namespace, 'default', { value: exports, enumerable: true })
  return namespace
}

/** Adds a live binding. */
export function bind(namespace: Namespace, name: string, get: () => unknown): void {
  Object.defineProperty(namespace, name, { get, enumerable: true })
}
