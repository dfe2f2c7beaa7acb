// Go's truthiness: an empty list or map is false too.
import { binary, call, conditional, field, helper, literal, name, not, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { BOOLEAN, INTEGER, mayBeNullish } from '../../code/types.ts'
import { isVolatile, readsLiveState } from './live.ts'
import { argumentsOf, beforeEmptyFallback, isEmptyLiteral, isWithin, pathOf } from './shapes.ts'
import { narrowText } from './text.ts'
import { EMPTY_MAP, isFilled, isScalar, kindOf, present, TIME, union } from './types.ts'
import type { Value } from './value.ts'

/** Tests that are simpler than the values that they stand for. */
const TESTS = new WeakMap<Expression, Expression>()

/** An expression that JavaScript takes for true exactly when Go takes the value for true. */
export function testOf(value: Value): Expression {
  if (value.kind === 'view') return value.test?.() ?? testOf(value.code())
  const inner = beforeEmptyFallback(value) ?? argumentsOf(value, 'Base64.encode')?.[0]
  const simpler = TESTS.get(value) ?? (inner && testOf(inner))
  if (simpler) return simpler
  if (value.kind === 'literal' || value.kind === 'array' || value.kind === 'object') {
    const isSpread = value.kind === 'array' && value.items.some(({ kind }) => kind === 'spread')
    if (!isSpread) return literal(!isEmptyLiteral(value))
  }
  if (isPlainlyTested(value)) return value
  return kindOf(value) === 'array' ? lengthOf(value) : nonEmpty(value)
}

export function lengthOf(list: Expression): Expression {
  const length = field(list, 'length')
  return typed(length, { ...INTEGER, optional: mayBeNullish(typeOf(list)), observed: typeOf(list).observed })
}

export function nonEmpty(value: Expression): Expression {
  return call(helper('nonEmpty'), [value], { ...typeOf(value), optional: true })
}

export function negate(test: Expression): Expression {
  return test.kind === 'unary' && test.operator === '!' ? asBoolean(test.operand) : not(test)
}

/** A test as `true` or `false`. */
export function asBoolean(test: Expression): Expression {
  if (kindOf(test) === 'boolean' && !mayBeNullish(typeOf(test))) return test
  return tested(call(name('Boolean'), [test], BOOLEAN), test)
}

export function both(a: Expression, b: Expression): Expression {
  if (a.kind === 'literal') return a.value ? b : a
  if (b.kind === 'literal' && !b.value) return b
  // In `a && a.b`, the second says it all.
  const [first, second] = [subjectOf(a), subjectOf(b)].map((each) => pathOf(each))
  if (!first || !second || !isWithin(second, first)) return logical(a, '&&', b)
  return first === second ? a : readingThrough(b, first)
}

export function either(a: Expression, b: Expression): Expression {
  if (a.kind === 'literal') return a.value ? a : b
  return logical(a, '||', b)
}

/** Go's `and`: the first if it is false, and else the second. */
export function andValue(a: Expression, aTest: Expression, b: Expression, bTest: Expression): Expression {
  if (aTest.kind === 'literal') return aTest.value ? b : a
  const value = isPlainlyTested(a) ? binary(a, '&&', b) : conditional(aTest, b, a)
  return tested(typed(value, union(typeOf(a), typeOf(b))), both(aTest, bTest))
}

/** Go's `or`, and Sprig's `default`: the first if it is true, and else the second. */
export function orValue(given: Expression, fallback: Expression): Expression {
  const a = beforeEmptyFallback(given) ?? given
  const test = testOf(a)
  if (test.kind === 'literal') return test.value ? a : fallback
  const type = choiceType(a, fallback)
  if (
    a.kind === 'binary' &&
    a.operator === '||' &&
    !isPlainlyTested(a) &&
    isScalar(typeOf(fallback)) &&
    !isVolatile(fallback)
  ) {
    const last = isPlainlyTested(a.right) ? a.right : nonEmpty(a.right)
    return tested(typed(binary(binary(a.left, '||', last), '||', fallback), type), either(test, testOf(fallback)))
  }
  const isSameEmpty = isEmptyLiteral(fallback) && kindOf(a) !== undefined && kindOf(a) === kindOf(fallback)
  if (isSameEmpty && !mayBeNullish(typeOf(a))) return a
  const isNullish = isSameEmpty || (!isScalar(typeOf(a)) && kindOf(a) !== undefined)
  // Whatever else is empty behaves as an empty list or map does.
  const isDirect = isPlainlyTested(a) || isSameEmpty || (isEmptyLiteral(fallback) && fallback.kind !== 'literal')
  const [encoded] = argumentsOf(a, 'Base64.encode') ?? []
  const value = encoded
    ? conditional(keptAgainst(encoded, fallback), a, fallback)
    : binary(keptAgainst(isDirect ? a : nonEmpty(a), fallback), isNullish ? '??' : '||', fallback)
  return tested(typed(value, type), either(test, testOf(fallback)))
}

/** The first, unless it is missing. */
export function orElse(given: Expression, fallback: Expression): Expression {
  if (!mayBeNullish(typeOf(given))) return given
  const [encoded] = argumentsOf(given, 'Base64.encode') ?? []
  const value = encoded
    ? conditional(binary(keptAgainst(encoded, fallback), '!==', literal(undefined)), given, fallback)
    : binary(keptAgainst(given, fallback), '??', fallback)
  const choice = typed(value, choiceType(given, fallback))
  return isEmptyLiteral(fallback) ? tested(choice, testOf(given)) : choice
}

export function choose(test: Expression, whenTrue: Expression, whenFalse: Expression): Expression {
  if (test.kind === 'literal') return test.value ? whenTrue : whenFalse
  const [yes, no] = [whenTrue, whenFalse].map((arm) => (arm.kind === 'literal' ? arm.value : undefined))
  if (typeof yes === 'boolean' && no === !yes) return yes ? asBoolean(test) : negate(test)
  return typed(conditional(test, whenTrue, whenFalse), union(narrowText(whenTrue), narrowText(whenFalse)))
}

/** What a test is of: `x`, in `nonEmpty(x)` and `x.length`. */
export function subjectOf(test: Expression): Expression {
  if (test.kind === 'member' && test.key === 'length' && kindOf(test.object) === 'array') return test.object
  return argumentsOf(test, 'nonEmpty')?.[0] ?? test
}

export function conjunctsOf(test: Expression): Expression[] {
  return test.kind === 'binary' && test.operator === '&&' ? [test.left, test.right].flatMap(conjunctsOf) : [test]
}

export function tested(value: Expression, test: Expression): Expression {
  TESTS.set(value, test)
  return value
}

function choiceType(given: Expression, fallback: Expression) {
  const first = { ...present(narrowText(given)), observed: false }
  const isOpenMap = typeOf(fallback) === EMPTY_MAP && kindOf(given) === undefined
  return isOpenMap ? first : union(first, narrowText(fallback))
}

/** A random value that is read back must not wait for the object that it is about to make. */
function keptAgainst(given: Expression, fallback: Expression): Expression {
  const isKept = isVolatile(fallback) && readsLiveState(given)
  return isKept ? call(helper('known'), [given], { ...typeOf(given), observed: false }) : given
}

function logical(a: Expression, operator: '&&' | '||', b: Expression): Expression {
  return typed(binary(a, operator, b), union(typeOf(a), typeOf(b)))
}

/** The test, with `?.` after a field that an earlier test had shown to be there. */
function readingThrough(test: Expression, parent: string): Expression {
  if (test.kind === 'call') return { ...test, args: test.args.map((each) => readingThrough(each, parent)) }
  if (test.kind !== 'member' || typeOf(test).observed) return test
  const isNext = pathOf(test.object) === parent
  const type = { ...typeOf(test), optional: true }
  return {
    ...test,
    type,
    object: isNext ? test.object : readingThrough(test.object, parent),
    optional: isNext || test.optional,
  }
}

function isPlainlyTested(value: Expression): boolean {
  const type = typeOf(value)
  return isScalar(type) || isFilled(type) || type === TIME
}
