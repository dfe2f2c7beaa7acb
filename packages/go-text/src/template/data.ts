import { fail } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import { spend } from '../limits.ts'
import { ANY, asInteger, GoMap, Scalar, Slice, Struct, typeName, type Value } from '../values.ts'

/**
 * A value on its way through a command. `null` is a nil that stands in a map or a list: a field of that is an error,
 * while a field of a missing key is missing too. The end of a command makes the two alike.
 */
export type Held = Value | null

/** Go's `missingkey` option. */
export type MissingKey = 'invalid' | 'zero' | 'error'

export function readField(receiver: Held, name: string, hasArguments: boolean, missingKey?: MissingKey): Held {
  if (receiver === undefined) return missingKey === 'error' ? fail(`nil data; no entry for key "${name}"`) : undefined
  if (receiver === null) fail(`nil pointer evaluating ${ANY}.${name}`)
  const fields = receiver instanceof Struct && receiver.fields.has(name) ? receiver.fields : receiver
  if (!(fields instanceof Map)) fail(`can't evaluate field ${name} in type ${typeName(receiver)}`)
  if (hasArguments) fail(`${name} is not a method but has arguments`)
  if (fields.has(name)) return fields.get(name) ?? null
  if (missingKey === 'error') fail(`map has no entry for key "${name}"`)
  return missingKey === 'zero' && fields instanceof GoMap ? (fields.zero ?? null) : undefined
}

export function* iterate(value: Value, variables: number, discreet = false): Iterable<[key: Value, element: Held]> {
  if (value === undefined) return
  if (value instanceof GoMap) {
    // A loop that breaks at once has still sorted the map.
    if (value.elementType === ANY) spend(value.size)
    for (const [key, element] of value.sorted()) yield [key, element ?? null]
  } else if (value instanceof Slice) {
    for (const [index, element] of value.items.entries()) yield [BigInt(index), element ?? null]
  } else {
    const shown = discreet ? `a value of type ${typeName(value)}` : formatValue(value)
    const count = asInteger(value) ?? fail(`range can't iterate over ${shown}`)
    if (variables > 1) fail(`can't use ${shown} to iterate over more than one variable`)
    for (let index = 0n; index < count; index++) {
      yield [undefined, value instanceof Scalar ? new Scalar(value.type, index, value.kind) : index]
    }
  }
}
