import { binary, call, literal, name, not, path, typed, typeOf, UNDEFINED } from '../../code/build.ts'
import type { BinaryOperator, Expression } from '../../code/syntax.ts'
import { BOOLEAN, STRING } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { required } from '../values/read.ts'
import { argumentsOf, sprig, textOf } from '../values/shapes.ts'
import {
  andValue,
  asBoolean,
  both,
  choose,
  either,
  negate,
  nonEmpty,
  orElse,
  orValue,
  tested,
  testOf,
} from '../values/truth.ts'
import { isScalar, kindOf, LOOSE, mayBeNil, NIL } from '../values/types.ts'
import { codeOf, type Value, view } from '../values/value.ts'
import { fromArguments, pairOf, type Translation, type Translations } from './call.ts'

/** Go's names for the types of data. A whole number has several, so it is not among them. */
const KINDS = new Map(Object.entries({ string: 'string', bool: 'boolean' }))
const TYPES = new Map(
  Object.entries({ string: 'string', bool: 'bool', 'map[string]interface {}': 'map', '<nil>': 'invalid' }),
)

export const LOGIC: Translations = {
  and: ({ args }) => logical(args, both, (a, b) => andValue(codeOf(a), testOf(a), codeOf(b), testOf(b))),
  or: ({ args }) => logical(args, either, (a, b) => orValue(codeOf(a), codeOf(b))),
  not: ({ args: [value] }) => negate(testOf(value as Value)),
  empty: ({ args: [value] }) => negate(testOf(value as Value)),
  all: ({ args }) => asBoolean(args.map(testOf).reduce(both, literal(true))),
  any: ({ args }) => asBoolean(args.map(testOf).reduce(either, literal(false))),
  default({ args: [fallback, given], scope }) {
    if (!given) return fallback
    // Reading through a view already gives nil for what is missing.
    if (given.kind === 'view' && (given.get || given.list) && isEmptyCollection(fallback as Value)) {
      return { ...given, code: () => orValue(given.code(), codeOf(fallback as Value)) }
    }
    const [value, other] = [codeOf(given), codeOf(fallback as Value)]
    // What is then set in the new map must not show in the empty one that it stands in for.
    const isReplaced = scope.conversion.usage.changesMaps && other.kind === 'object' && other.members.length === 0
    if (isReplaced && !typeOf(value).observed && testOf(value).kind === 'call') return orElse(nonEmpty(value), other)
    return orValue(value, other)
  },
  coalesce: fromArguments((...values) => {
    const last = values.at(-1)
    const test = last && testOf(last)
    return [...values, ...(test?.kind === 'literal' && test.value ? [] : [typed(UNDEFINED, NIL)])].reduce(orValue)
  }),
  ternary: fromArguments((yes, no, test) => choose(testOf(required(test)), yes, no)),
  eq: ({ args: [first, ...others] }) => others.map((other) => equal(first as Value, other)).reduce(either),
  ne: ({ args }) => negate(equal(...pairOf(args))),
  lt: comparing('<'),
  le: comparing('<='),
  gt: comparing('>'),
  ge: comparing('>='),
  kindIs: fromArguments((kind, value) => isOfKind(textOf(kind), value)),
  typeIs: fromArguments((type, value) => isOfKind(TYPES.get(textOf(type) ?? ''), value)),
  fail: () => refuse('fail can be converted only as an action of its own'),
}

/** Most are only tested, and a view that is among their operands may have no code. */
function logical(args: Value[], join: typeof both, choice: (a: Value, b: Value) => Expression): Value {
  const test = args.map(testOf).reduce(join)
  if (args.every(({ kind }) => kind !== 'view')) return tested({ ...codeOf(args.reduce(choice)) }, test)
  return view({ code: () => codeOf(args.reduce(choice)), test: () => test, operands: [test] })
}

function isEmptyCollection(value: Value): boolean {
  const test = testOf(value)
  return test.kind === 'literal' && !test.value && (value.kind === 'view' || !isScalar(typeOf(value)))
}

function equal(a: Value, b: Value): Expression {
  const isNil = (value: Value) => value.kind !== 'view' && typeOf(value) === NIL
  if (isNil(a) || isNil(b)) {
    const other = isNil(a) ? b : a
    // The request leaves out what is empty.
    return other.kind === 'view' && other.test ? negate(other.test()) : binary(codeOf(other), '==', literal(null))
  }
  const [left, right] = [codeOf(a), codeOf(b)]
  if (left.kind === 'literal' && right.kind === 'literal') return literal(left.value === right.value)
  if (left.kind === 'literal') return equal(right, left)
  if (left.kind === 'conditional' && right.kind === 'literal') {
    const [yes, no] = pairOf([left.whenTrue, left.whenFalse].map((arm) => equal(arm, right)))
    if (no.kind === 'literal' && !no.value)
      return yes.kind === 'literal' && yes.value ? asBoolean(left.test) : both(asBoolean(left.test), yes)
    if (yes.kind === 'literal' && no.kind === 'literal') return yes.value ? yes : not(left.test)
  }
  const [flag] = argumentsOf(left, 'String') ?? []
  if (flag && ['true', 'false'].includes(textOf(right) ?? '') && kindOf(unwrapped(flag)) === 'boolean') {
    return binary(unwrapped(flag), '===', literal(textOf(right) === 'true'))
  }
  return binary(isComparable(left, right) ? left : { kind: 'as', value: left, annotation: LOOSE }, '===', right)
}

/** `x`, in the `x ?? '<nil>'` that printing makes of it. */
function unwrapped(value: Expression): Expression {
  return value.kind === 'binary' && textOf(value.right) === '<nil>' ? value.left : value
}

/** TypeScript refuses a comparison that it can tell is always false. */
function isComparable(left: Expression, right: Expression): boolean {
  const [own, text] = [textOf(left), textOf(right)]
  return own === undefined || text === undefined || own === text
}

function comparing(operator: BinaryOperator): Translation {
  return fromArguments((a, b) => binary(required(a), operator, required(b)))
}

function isOfKind(kind: string | undefined, value: Expression): Expression {
  const type = KINDS.get(kind ?? '')
  if (type) return binary({ kind: 'unary', operator: 'typeof', operand: value }, '===', literal(type))
  if (kind === 'invalid') return binary(value, '==', literal(null))
  if (kind === 'slice') return call(path(name('Array'), 'isArray'), [value], BOOLEAN)
  if (kind !== 'map') refuse("Go's kinds and types can be told apart only as string, bool, map, slice or invalid")
  const given = mayBeNil(value) || !typeOf(value).observed ? value : binary(value, '??', UNDEFINED)
  return binary(sprig('kindOf', [given], STRING), '===', literal('map'))
}
