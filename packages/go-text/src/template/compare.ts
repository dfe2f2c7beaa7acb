import { fail, refuse } from '../error.ts'
import { GoMap, Scalar, Slice, Struct, typeName, type Value } from '../values.ts'

/** The `eq` of templates. Integers of any type compare with each other, but not with floats. */
export function equal(a: Value, b: Value): boolean {
  const sameKind = (a instanceof GoMap && b instanceof GoMap) || (a instanceof Slice && b instanceof Slice)
  if (a === undefined || b === undefined || (sameKind && (isNil(a) || isNil(b)))) return isNil(a) === isNil(b)
  if (a instanceof Struct && b instanceof Struct) refuse(`comparing values of type ${a.type}`)
  const [left, right] = comparable(a, b)
  return left === right
}

export function less(a: Value, b: Value): boolean {
  const [left, right] = comparable(a, b)
  if (typeof left === 'boolean') fail('invalid type for comparison: bool')
  return left < right
}

/** To Go this is "neither less nor equal", which NaN is on either side. */
export function greater(a: Value, b: Value): boolean {
  return less(b, a) || Number.isNaN(a) || Number.isNaN(b)
}

function isNil(value: Value): boolean {
  return value === undefined || ((value instanceof GoMap || value instanceof Slice) && value.isNil)
}

function comparable(a: Value, b: Value) {
  const [left, right] = [basic(a), basic(b)]
  if (typeof left !== typeof right) fail(`incompatible types for comparison: ${typeName(a)} and ${typeName(b)}`)
  return [left, right] as const
}

function basic(value: Value) {
  if (value instanceof Scalar) return value.value
  if (value === undefined || typeof value === 'object') fail(`invalid type for comparison: ${typeName(value)}`)
  return value
}
