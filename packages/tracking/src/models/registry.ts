import type { Tracker } from '../tracker.ts'

export type Native = (...args: never[]) => unknown

/** Stands in for a native function when compiled code calls it, to follow values through it more exactly. */
export type Model = (t: Tracker, self: unknown, args: unknown[], native: Native) => unknown

export const models = new WeakMap<object, Model>()
export const constructors = new WeakMap<object, Model>()

/** Models those of the named methods that this version of Node has. */
export function modelMethods(owner: object, names: string, model: Model): void {
  for (const name of names.split(' ')) {
    const method: unknown = Reflect.get(owner, name)
    if (typeof method === 'function') models.set(method, model)
  }
}

export function apply(native: Native, self: unknown, args: readonly unknown[]): unknown {
  return Reflect.apply(native, self, args)
}
