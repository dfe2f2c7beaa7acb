import { refuse } from '../error.ts'
import { formatFloat64, parseBoolean, parseFloat64, parseInteger, quantityAsFloat, truncate } from './numbers.ts'
import { type GoValue, typeOf } from './value.ts'

/** By the input's type, the wanted type and the format. */
const CONVERSIONS: Record<string, (input: never) => GoValue> = {
  'string int64 none': parseInteger,
  'string bool none': parseBoolean,
  'string float64 none': parseFloat64,
  'string float64 quantity': quantityAsFloat,
  'string object json': (input: string) => parseJson(input, 'object'),
  'string array json': (input: string) => parseJson(input, 'array'),
  'int64 string none': String,
  'int64 bool none': (input: bigint) => input === 1n,
  'int64 float64 none': Number,
  'bool string none': String,
  'bool int64 none': BigInt,
  'bool float64 none': Number,
  'float64 string none': formatFloat64,
  'float64 int64 none': truncate,
  'float64 bool none': (input: number) => input === 1,
}

/** The `convert` transform. */
export function convert(input: GoValue, toType: string, format = 'none'): GoValue {
  if (typeof input === 'object')
    throw new Error(`a convert transform takes text, a number or a bool, but got a value of type ${typeOf(input)}`)
  const [from, to] = [typeOf(input), toType === 'int' ? 'int64' : toType]
  if (from === to) return input
  const conversion = CONVERSIONS[`${from} ${to} ${format}`]
  if (!conversion) throw new Error(`conversion from ${from} to ${to} is not supported with format ${format}`)
  return conversion(input as never)
}

function parseJson(text: string, type: 'object' | 'array'): GoValue {
  // Go makes a nil map or slice of it, which later transforms take for an empty one.
  if (text.trim() === 'null') refuse('converting the JSON text null')
  try {
    const value = JSON.parse(text)
    if (typeOf(value) === type) return value
  } catch {
    // JavaScript's own message quotes the text, which may be a secret.
  }
  throw new Error(`the text is not a JSON ${type}`)
}
