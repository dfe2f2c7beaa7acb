import { InputError } from '@crossweave/pipeline/files'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { formatFieldPath } from '@crossweave/resource'
import type { Transform } from '@crossweave/stand-ins/patches'
import { binary, call, conditional, constant, literal, name, path, typed, typeOf, UNDEFINED } from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression } from '../code/syntax.ts'
import { ANY, BOOLEAN, INTEGER, listType, NUMBER, OBJECT, STRING, type Type } from '../code/types.ts'
import { isOfType, typeNameOf } from './formats.ts'
import type { Context, Patch } from './model.ts'
import { transformString } from './strings.ts'
import { dataOf, go, orFail, type Value } from './value.ts'

type Settings<Name extends keyof Transform> = NonNullable<Transform[Name]>

/** What a transform changes of a value. */
export type Result = Pick<Value, 'expression' | 'numbers' | 'mayFail'>

/** One transform at work. */
export interface Site {
  at: FieldPath
  patch: Patch
  context: Context
  /** The result, or a failure where it is `undefined`. `problem` goes on from the name of what was read. */
  orFail(expression: Expression, type: Type, problem: string): Result
  /** The value as one of these types, which fails where it is of another. */
  expect(value: Value, type: 'string' | 'number' | 'array'): Expression
}

const GO_TYPES: Record<string, Type> = {
  string: STRING,
  bool: BOOLEAN,
  int64: INTEGER,
  float64: NUMBER,
  object: OBJECT,
  array: listType(),
}
const EXPECTED = { string: ['text', STRING], number: ['a number', NUMBER], array: ['a list', listType()] } as const

export function transformed(input: Value, patch: Patch, context: Context): Value {
  const subject = patch.sources.map(formatFieldPath).join(' and ')
  return patch.transforms.reduce((value: Value, transform, index): Value => {
    const at = [...patch.at, 'transforms', index]
    let { mayFail } = value
    const site: Site = {
      at,
      patch,
      context,
      orFail(expression, type, problem) {
        mayFail = true
        return { expression: orFail(expression, type, `${subject} ${problem}`, context) }
      },
      expect(given, type) {
        const [words, wanted] = EXPECTED[type]
        if (isOfType(given, type, ...(type === 'number' ? ['integer'] : []))) return given.expression
        if (typeNameOf(given))
          throw alwaysFails(`it takes ${words}, and gets a value of type ${typeNameOf(given)}`, site)
        const kind: Expression = { kind: 'unary', operator: 'typeof', operand: given.expression }
        const test =
          type === 'array'
            ? call(path(name('Array'), 'isArray'), [given.expression])
            : binary(kind, '===', literal(type))
        return site.orFail(conditional(test, given.expression, UNDEFINED), wanted, `to be ${words}`).expression
      },
    }
    const { expression, numbers } = apply(transform, value, site)
    return {
      needs: value.needs,
      expression,
      numbers,
      mayFail,
      isCopy: value.isCopy && expression === value.expression,
      isUndescribed: false,
    }
  }, input)
}

function apply({ type, math, map, match, string, convert }: Transform, value: Value, site: Site): Result {
  if (type === 'math') return calculate(math ?? {}, value, site)
  if (type === 'map') return lookUp(map ?? {}, value, site)
  if (type === 'match') return choose(match ?? {}, value, site)
  return type === 'string' ? transformString(string ?? {}, value, site) : converted(convert ?? {}, value, site)
}

function calculate({ type, multiply, clampMin, clampMax }: Settings<'math'>, value: Value, site: Site): Result {
  const input = site.expect(value, 'number')
  const isWhole = typeNameOf(value) === 'integer'
  const resultType = isWhole ? INTEGER : NUMBER
  if (type === 'Multiply') {
    const numbers = value.numbers === 'int64' && !isOfType(value, 'integer') ? 'either' : value.numbers
    return { expression: typed(binary(input, '*', literal(multiply ?? 0)), resultType), numbers }
  }
  const isMin = type === 'ClampMin'
  const bound = literal((isMin ? clampMin : clampMax) ?? 0)
  // Go compares the whole part only, and gives the bound as an int64.
  const clamped = isWhole
    ? mathCall(isMin ? 'max' : 'min', input, bound)
    : conditional(binary(mathCall('trunc', input), isMin ? '<' : '>', bound), bound, input)
  return { expression: typed(clamped, resultType), numbers: value.numbers === 'int64' ? 'int64' : 'either' }
}

function lookUp(given: JsonObject, value: Value, site: Site): Result {
  if (typeNameOf(value)) site.expect(value, 'string')
  const pairs = Object.fromEntries(Object.entries(given).filter(([, each]) => each !== null))
  const table = tableOf(dataOf(pairs, site.context), site)
  const type = commonType(Object.values(pairs))
  const { schema, observed } = typeOf(value.expression)
  const isCovered =
    !observed && !schema.nullable && schema.enum?.every((key) => typeof key === 'string' && Object.hasOwn(pairs, key))
  if (isCovered) return { expression: typed(path(table, value.expression), type), numbers: 'float64' }
  return {
    ...site.orFail(go('lookUp', [table, value.expression]), type, `to be in ${codeOf(table)}`),
    numbers: 'float64',
  }
}

/** A constant such as `INSTANCE_CLASS_BY_SIZE`. Equal tables share one. */
function tableOf(value: Expression, { patch, context }: Site): Expression {
  const code = codeOf(value)
  for (const each of context.declarations) {
    if (each.kind === 'const' && each.value && codeOf(each.value) === code) return name(each.pattern as string)
  }
  const [from, to] = [patch.sources[0] ?? [], patch.target].map((each) =>
    each.findLast((step) => typeof step === 'string'),
  )
  const identifier = context.step.names.constant(from === to ? `${to} map` : `${to} by ${from}`)
  context.declarations.push(constant(identifier, value))
  return name(identifier)
}

function choose({ patterns, fallbackTo, fallbackValue = null }: Settings<'match'>, value: Value, site: Site): Result {
  const input = site.expect(value, 'string')
  const keepsInput = fallbackTo === 'Input'
  if (patterns?.some(({ type }) => !type)) throw alwaysFails('a pattern has no type', site)
  const fallback = !keepsInput
    ? dataOf(fallbackValue, site.context)
    : fallbackValue === null
      ? input
      : site.orFail(UNDEFINED, ANY, 'to match a pattern, as both kinds of fallback are set').expression
  const expression = (patterns ?? []).reduceRight((otherwise: Expression, pattern) => {
    const test =
      pattern.type === 'literal'
        ? binary(input, '===', literal(pattern.literal))
        : go('matches', [input, literal(pattern.regexp)])
    return conditional(test, dataOf(pattern.result ?? null, site.context), otherwise)
  }, fallback)
  const results = [...(patterns ?? []).map(({ result = null }) => result), keepsInput ? '' : fallbackValue]
  const isLast = site.at.at(-1) === site.patch.transforms.length - 1
  if ((!isLast || site.patch.merge) && results.includes(null)) {
    throw new InputError(
      'this match can give null to a transform or a merge: give it a fallback, and each pattern a result',
      site.context.step.source.placeOf(site.at),
    )
  }
  return { expression: typed(expression, commonType(results)), numbers: 'float64' }
}

function converted(settings: Settings<'convert'>, value: Value, site: Site): Result {
  const to = settings.toType === 'int' ? 'int64' : (settings.toType ?? '')
  const format = settings.format ?? 'none'
  const [from, input, type] = [typeNameOf(value), value.expression, GO_TYPES[to] ?? ANY]
  const numbers = to === 'int64' ? 'int64' : 'float64'
  if (from === 'object' || from === 'array') throw alwaysFails(`it gets a value of type ${from}`, site)
  if (from === type.schema.type && (from === 'string' || from === 'boolean')) return value
  if (from === undefined || from === 'string') {
    const args = [input, literal(to), ...(format === 'none' ? [] : [literal(format)])]
    return { ...site.orFail(go('convert', args), type, `to convert to ${to}`), numbers }
  }
  if (value.numbers === to && (from === 'integer' || to === 'float64')) return value
  if (format !== 'none' || to === 'object' || to === 'array')
    throw alwaysFails(`a value of type ${from} cannot be converted in this way`, site)
  const cast = (global: string) => call(name(global), [input])
  if (from === 'boolean') return { expression: typed(cast(to === 'string' ? 'String' : 'Number'), type), numbers }
  if (to === 'bool') return { expression: binary(input, '===', literal(1)) }
  // Go writes a fraction with no exponent.
  if (to === 'string')
    return { expression: typed(from === 'integer' ? cast('String') : go('convert', [input, literal(to)]), type) }
  return {
    expression: typed(
      to === 'int64' && from === 'number' ? mathCall('trunc', input) : input,
      from === 'integer' ? INTEGER : type,
    ),
    numbers,
  }
}

function commonType(values: readonly JsonValue[]): Type {
  if (values.every((each) => typeof each === 'string')) return STRING
  if (values.every((each) => typeof each === 'boolean')) return BOOLEAN
  if (values.every((each) => typeof each === 'number')) return values.every(Number.isInteger) ? INTEGER : NUMBER
  return { schema: {}, optional: false }
}

function mathCall(member: string, ...args: Expression[]): Expression {
  return call(path(name('Math'), member), args)
}

function alwaysFails(why: string, { at, context }: Site): InputError {
  return new InputError(`this transform fails whenever it runs: ${why}`, context.step.source.placeOf(at))
}
