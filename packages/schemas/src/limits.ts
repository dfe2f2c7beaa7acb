import { parseQuantity } from '@crossweave/go-text/quantity'
import type { JsonValue } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { brokenFormat, isBase64 } from './formats.ts'
import { compilePattern } from './pattern.ts'
import type { Schema } from './schema.ts'

const MAX_INT32 = 2 ** 31 - 1

/** What a value of the right type must do, if it breaks a limit, a pattern or a format. */
export function brokenLimit(value: JsonValue, schema: Schema): string | undefined {
  if (typeof value === 'number') return brokenByNumber(value, schema)
  if (typeof value === 'string') return brokenByText(value, schema)
  if (Array.isArray(value)) return outside(value.length, schema.minItems, schema.maxItems, 'item')
  if (isObject(value)) return outside(Object.keys(value).length, schema.minProperties, schema.maxProperties, 'field')
  return undefined
}

/** What a built-in field must be, if the API server cannot even decode the value. */
export function undecodable(value: JsonValue, { type, format }: Schema): string | undefined {
  const isInt32 = format === 'int32' || type === 'int-or-string'
  if (typeof value === 'number')
    return isInt32 && (value > MAX_INT32 || value < ~MAX_INT32) ? 'fit in 32 bits' : undefined
  if (typeof value !== 'string') return undefined
  if (type === 'quantity')
    return parseQuantity(value.trim()) === undefined ? 'be a quantity such as 500m or 2Gi' : undefined
  if (format === 'byte') return isBase64(value.replace(/[\r\n]/g, '')) ? undefined : 'be base64'
  const what = format === 'date-time' && brokenFormat(value, format)
  return what ? `be ${what}` : undefined
}

function brokenByNumber(value: number, schema: Schema): string | undefined {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema
  if (exclusiveMinimum ? value <= minimum : value < minimum)
    return `be ${exclusiveMinimum ? 'over' : 'at least'} ${minimum}`
  if (exclusiveMaximum ? value >= maximum : value > maximum)
    return `be ${exclusiveMaximum ? 'under' : 'at most'} ${maximum}`
  const times = multipleOf ? value / multipleOf : 0
  // The API server allows for the error of a division too.
  const isMultiple =
    Math.abs(times - Math.round(times)) <=
    (Number.isInteger(multipleOf) && Number.isInteger(value) ? 0 : 2e-9 * Math.abs(times))
  return isMultiple ? undefined : `be a multiple of ${multipleOf}`
}

function brokenByText(text: string, { pattern, format, minLength, maxLength }: Schema): string | undefined {
  if (pattern && compilePattern(pattern)?.test(text) === false) return `match ${pattern}`
  const what = format && brokenFormat(text, format)
  if (what) return `be ${what}`
  return minLength === undefined && maxLength === undefined
    ? undefined
    : outside([...text].length, minLength, maxLength, 'character')
}

function outside(size: number, least = 0, most = Infinity, unit: string): string | undefined {
  const count = (limit: number) => `${limit} ${unit}${limit === 1 ? '' : 's'}`
  return size < least ? `have at least ${count(least)}` : size > most ? `have at most ${count(most)}` : undefined
}
