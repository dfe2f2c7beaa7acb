import { binary, call, literal, name, path, typed, typeOf } from '../../code/build.ts'
import type { BinaryOperator, Expression } from '../../code/syntax.ts'
import { INTEGER } from '../../code/types.ts'
import { numberOf, sprig } from '../values/shapes.ts'
import { orElse } from '../values/truth.ts'
import { COUNT, kindOf, mayBeNil } from '../values/types.ts'
import { fromArguments, type Translation, type Translations } from './call.ts'

export const NUMBERS: Translations = {
  int: fromArguments(integer),
  add: fromArguments((...values) => (values.length > 0 ? combine('+', values) : literal(0))),
  add1: fromArguments((value) => combine('+', [value, literal(1)])),
  sub: fromArguments((...values) => combine('-', values)),
  // JavaScript has a minus zero.
  mul: fromArguments((...values) =>
    values.every(isCount) || values.slice(1).every((each) => (numberOf(each) ?? 0) > 0)
      ? combine('*', values)
      : undefined,
  ),
  // Go fails to divide by zero.
  div: fromArguments((a, b) =>
    numberOf(b) && isCount(a) && isCount(b) ? math('trunc', [binary(integer(a), '/', b)]) : undefined,
  ),
  mod: fromArguments((a, b) => (numberOf(b) && isCount(a) ? combine('%', [a, b]) : undefined)),
  max: extreme('max'),
  min: extreme('min'),
}

/** Whether it is sure to be a whole number, and not below zero. */
export function isCount(value: Expression): boolean {
  return kindOf(value) === 'integer' && (numberOf(value) ?? typeOf(value).schema.minimum ?? -1) >= 0
}

/** Sprig takes what is not a number for 0. */
function integer(value: Expression): Expression {
  if (kindOf(value) !== 'integer') return sprig('int', [value], INTEGER)
  return mayBeNil(value) ? orElse(value, typed(literal(0), COUNT)) : value
}

function combine(operator: BinaryOperator, values: Expression[]): Expression {
  return values
    .map(integer)
    .reduce((a, b) => typed(binary(a, operator, b), operator !== '-' && isCount(a) && isCount(b) ? COUNT : INTEGER))
}

function extreme(which: string): Translation {
  return fromArguments((...values) => math(which, values.map(integer)))
}

function math(member: string, args: Expression[]): Expression {
  return call(path(name('Math'), member), args, INTEGER)
}
