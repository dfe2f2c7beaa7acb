import { realpathSync, statSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { FunctionRequest } from '@crossweave/proto'

/**
 * The path of a module of composite classes. Classes that Node has loaded are refused, as they track no unknown values.
 */
export function compositesPath(module: string | URL): string {
  if (typeof module !== 'string' && !(module instanceof URL)) {
    throw new TypeError('Composite classes must be compiled, so do not import them: give the URL or path of their file')
  }
  const path = String(module).startsWith('file:') ? fileURLToPath(module) : String(module)
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Error(`The module of composite classes, ${path}, is not a file`)
  }
  return realpathSync(path)
}

/**
 * Which of the function's own classes a request asks for. It is undefined if there are none, or the step has a script.
 */
export function ownClassFor({ input, observed }: FunctionRequest, module: string | undefined) {
  if (module === undefined || input?.has('composite') || input?.has('inlined')) return undefined
  const kind = input?.stringAt('kind')
  if (kind !== undefined) return { module, kind, orDefault: false }
  return { module, kind: observed.composite?.resource.stringAt('kind'), orDefault: true }
}
