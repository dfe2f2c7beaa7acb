import { fail, refuse } from '../error.ts'
import { nested, spend, spendOnText } from '../limits.ts'
import { func } from '../template/functions.ts'
import { GoMap, isTrue, Scalar, Slice, Struct, typeName, type Value } from '../values.ts'

const copy = func(['any'], (value) => (value === undefined ? fail('cannot copy nil') : deepCopy(value)))

export const REFLECTION = {
  default: func(['any', '...any'], (fallback, ...[given]) => (isTrue(given) ? given : fallback)),
  empty: func(['any'], (value) => !isTrue(value)),
  coalesce: func(['...any'], (...values) => values.find(isTrue)),
  all: func(['...any'], (...values) => values.every(isTrue)),
  any: func(['...any'], (...values) => values.some(isTrue)),
  ternary: func(['any', 'any', 'bool'], (yes, no, test) => (test ? yes : no)),
  fail: func(['string'], fail),
  typeOf: func(['any'], typeName),
  typeIs: func(['string', 'any'], (type, value) => typeName(value) === type),
  typeIsLike: func(['string', 'any'], (type, value) => [type, `*${type}`].includes(typeName(value))),
  kindOf: func(['any'], kindOf),
  kindIs: func(['string', 'any'], (kind, value) => kindOf(value) === kind),
  deepEqual: func(['any', 'any'], deepEqual),
  deepCopy: copy,
  mustDeepCopy: copy,
}

export function kindOf(value: Value): string {
  if (value === undefined) return 'invalid'
  if (value instanceof GoMap) return 'map'
  if (value instanceof Slice) return 'slice'
  if (value instanceof Struct) return value.type.startsWith('*') ? 'ptr' : 'struct'
  return value instanceof Scalar ? value.kind : typeName(value)
}

/** `reflect.DeepEqual`, to which an `int` and an `int64` always differ. */
export function deepEqual(a: Value, b: Value): boolean {
  spend(1)
  if (typeof a === 'string' && typeof b === 'string' && a.length === b.length) spendOnText(a.length / 16)
  if (a === b) return true
  if (typeof a !== 'object' || typeName(a) !== typeName(b)) return false
  if (a instanceof Scalar && b instanceof Scalar) return a.value === b.value
  if (a instanceof Slice && b instanceof Slice) {
    const alike = a.isNil === b.isNil && a.items.length === b.items.length
    return alike && nested(() => a.items.every((item, at) => deepEqual(item, b.items[at])))
  }
  if (!(a instanceof GoMap && b instanceof GoMap)) refuse(`comparing values of type ${typeName(a)}`)
  if (a.isNil !== b.isNil || a.size !== b.size) return false
  spend(a.size)
  return nested(() => [...a].every(([key, item]) => b.has(key) && deepEqual(item, b.get(key))))
}

function deepCopy(value: Value): Value {
  spend(1)
  if (value instanceof Struct && value.type !== 'time.Time') refuse(`copying a ${value.type}`)
  if (!(value instanceof GoMap || value instanceof Slice) || value.isNil) return value
  return nested(() =>
    value instanceof Slice
      ? new Slice(value.items.map(deepCopy), value.elementType)
      : new GoMap(
          Array.from(value, ([key, item]) => [key, deepCopy(item)]),
          value.elementType,
        ),
  )
}
