import { InputError } from '@crossweave/pipeline/files'
import type { FieldPath } from '@crossweave/resource'
import { literal, template, typed, typeOf } from '../code/build.ts'
import type { Expression } from '../code/syntax.ts'
import { STRING } from '../code/types.ts'
import type { Context } from './model.ts'
import { go, type Value } from './value.ts'

const VERB = /%([^a-zA-Z%]*)([a-zA-Z%]?)/g

/** Go's `Sprintf`: a template literal where that gives the same text. */
export function formatted(format: string, values: readonly Value[], at: FieldPath, context: Context): Expression {
  const parts: (string | Expression)[] = []
  let [next, end, isPlain, isReordered] = [0, 0, true, false]
  for (const { 0: whole, 1: flags = '', 2: verb = '', index } of format.matchAll(VERB)) {
    parts.push(format.slice(end, index))
    end = index + whole.length
    if (whole === '%%') {
      parts.push('%')
      continue
    }
    const position = /^\[([1-9]\d*)\]$/.exec(flags)?.[1]
    if (position) [next, isReordered] = [Number(position) - 1, true]
    const value = values[next++]
    if (value && (position || !flags) && printsAlike(verb, value))
      parts.push(verb === 's' ? typed(value.expression, STRING) : value.expression)
    else isPlain = false
    if (!value || isMismatch(verb, value)) noteMistake(`${whole} does not fit its value`, at, context)
  }
  if (!isReordered && next < values.length) noteMistake('the format has fewer verbs than values', at, context)
  else if (isPlain) return template(...parts, format.slice(end))

  const kinds = new Set(values.filter(mayHoldNumbers).map(({ numbers }) => numbers))
  if (kinds.has('either') || kinds.size > 1) {
    const reason =
      'Go prints this number as an int64 or as a float64, depending on its value: convert it to one of them first'
    throw new InputError(reason, context.step.source.placeOf(at))
  }
  return go(
    kinds.has('float64') ? 'formatFloats' : 'format',
    [literal(format), ...values.map(({ expression }) => expression)],
    STRING,
  )
}

/** The value as `%v` prints it, which is what a string transform works on. */
export function textOf(value: Value, at: FieldPath, context: Context): Expression {
  return typeNameOf(value) === 'string' ? value.expression : formatted('%v', [value], at, context)
}

/** Whether the value is sure to be of a type, or must be taken to be. */
export function isOfType(value: Value, ...types: string[]): boolean {
  const type = typeNameOf(value)
  return type ? types.includes(type) : Boolean(value.isUndescribed)
}

export function typeNameOf({ expression }: Value): string | undefined {
  const { type, nullable } = typeOf(expression).schema
  return nullable || type === 'int-or-string' || type === 'quantity' ? undefined : type
}

function printsAlike(verb: string, value: Value): boolean {
  const type = typeNameOf(value)
  if (verb === 's') return isOfType(value, 'string')
  if (verb === 'd') return isOfType(value, 'integer') && value.numbers === 'int64'
  if (verb === 't') return isOfType(value, 'boolean')
  // A float64 gets an exponent from 21 digits in JavaScript, and from 7 in Go.
  const { minimum = -Infinity, maximum = Infinity } = typeOf(value.expression).schema
  const isShort = value.numbers === 'int64' || (minimum > -1e6 && maximum < 1e6)
  return verb === 'v' && (type === 'string' || type === 'boolean' || (type === 'integer' && isShort))
}

function isMismatch(verb: string, value: Value): boolean {
  const type = typeNameOf(value)
  const isNumber = type === 'integer' || type === 'number'
  return verb === 's'
    ? isNumber || type === 'boolean'
    : verb === 'd' && (type === 'string' || (isNumber && value.numbers === 'float64'))
}

function mayHoldNumbers(value: Value): boolean {
  return !['string', 'boolean'].includes(typeNameOf(value) ?? '')
}

function noteMistake(mistake: string, at: FieldPath, { step }: Context): void {
  step.note(
    `${mistake}, so Go writes a complaint such as %!d(float64=3) into the text. The script does the same`,
    step.source.placeOf(at),
  )
}
