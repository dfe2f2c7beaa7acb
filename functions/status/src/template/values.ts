/** Go's `uint8`, which indexing a string gives. */
export class Byte {
  constructor(readonly value: bigint) {}
}

/** A `bigint` is Go's `int`, a `number` its `float64`, and `undefined` a missing key or `nil`. Strings hold bytes. */
export type Value = string | boolean | bigint | number | Byte | ReadonlyMap<string, string> | undefined

export function typeName(value: Value): string {
  if (value === undefined) return '<nil>'
  if (typeof value === 'string') return 'string'
  if (typeof value === 'boolean') return 'bool'
  if (typeof value === 'bigint') return 'int'
  if (typeof value === 'number') return 'float64'
  return value instanceof Byte ? 'uint8' : 'map[string]string'
}

export function isMap(value: Value): value is ReadonlyMap<string, string> {
  return value instanceof Map
}

export function isTrue(value: Value): boolean {
  return isMap(value) ? value.size > 0 : Boolean(asInteger(value) ?? value)
}

export function asInteger(value: Value): bigint | undefined {
  if (value instanceof Byte) return value.value
  return typeof value === 'bigint' ? value : undefined
}
