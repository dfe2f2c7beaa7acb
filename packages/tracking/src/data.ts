import { types } from 'node:util'

/** Sets an own property, even one named `__proto__`. */
export function defineData(object: object, key: PropertyKey, value: unknown): void {
  if (key === '__proto__') {
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true })
  } else {
    ;(object as Record<PropertyKey, unknown>)[key] = value
  }
}

/** Runs no getter. An error's stack counts as absent: to look at it may write it, from a message that is unknown. */
export function ownProperty(object: object, key: PropertyKey): PropertyDescriptor | undefined {
  return key === 'stack' && types.isNativeError(object) ? undefined : Reflect.getOwnPropertyDescriptor(object, key)
}

/** An object and those that it inherits from, nearest first. */
export function* prototypeChain(object: object): Iterable<object> {
  for (let holder: object | null = object; holder !== null; holder = Object.getPrototypeOf(holder)) yield holder
}

/** In data that goes to an output, a JSON null. A plain `null` there leaves the field out. */
export const Null: object = Object.freeze(
  Object.create(null, { toJSON: { value: () => null }, [Symbol.toPrimitive]: { value: () => null } }),
)
