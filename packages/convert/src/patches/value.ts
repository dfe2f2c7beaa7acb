import type { JsonValue } from '@crossweave/proto'
import type { Schema } from '@crossweave/schemas'
import {
  array,
  binary,
  call,
  conditional,
  helper,
  literal,
  object,
  property,
  typed,
  typeOf,
  UNDEFINED,
} from '../code/build.ts'
import { codeOf } from '../code/print.ts'
import type { Expression } from '../code/syntax.ts'
import type { Type } from '../code/types.ts'
import type { Context, Merge } from './model.ts'

/** What a patch writes. */
export interface Value {
  /** The value, given that none of `needs` is missing. */
  expression: Expression
  /** If one of these is missing, the patch is skipped. */
  needs: readonly Expression[]
  /** Whether the value is just its one need, so that `??` can stand for the test. */
  isCopy?: boolean
  /** How Go holds its numbers, which shows in a format. `either` is a mix that depends on the value. */
  numbers?: 'int64' | 'float64' | 'either'
  /** Whether no schema covers it. It is then taken to be of the type that its transform expects. */
  isUndescribed?: boolean
  /** Whether working it out can hold the resource back, or fail the step. */
  mayFail?: boolean
}

export function certain(expression: Expression): Value {
  return { expression, needs: [] }
}

/** The value of a read, or of anything else that is `undefined` where a patch would be skipped. */
export function possible(read: Expression): Value {
  return { expression: withoutGuards(read), needs: typeOf(read).optional ? [read] : [], isCopy: true }
}

/** Whether the patch applies. With no needs it always does, and there is no test. */
export function testOf({ needs }: Value): Expression | undefined {
  const distinct = new Map(needs.map((need) => [codeOf(need), need]))
  const [first, ...rest] = [...distinct.values()].map((need) => binary(need, '!==', UNDEFINED))
  return first && rest.reduce((all, each) => binary(all, '&&', each), first)
}

/** The value or, where its patch is skipped, the fallback. */
export function orElse(value: Value, fallback?: Expression): Expression {
  const [test, [read]] = [testOf(value), value.needs]
  if (!test || !read) return value.expression
  if (!value.isCopy) return conditional(test, value.expression, fallback ?? UNDEFINED)
  // With no test, a field that its resource never reports would be waited for without end.
  if (!fallback) return typeOf(read).observed ? binary(read, '??', UNDEFINED) : read
  // A null is not skipped.
  const { schema } = typeOf(read)
  const mayBeNull = schema.nullable || (!schema.type && value.isUndescribed === false)
  return mayBeNull ? conditional(test, value.expression, fallback) : binary(read, '??', fallback)
}

/** The same value, with no test for what comes from a live resource: it is waited for. */
export function waited(value: Value, isWaited: (need: Expression) => boolean = () => true): Value {
  return { ...value, needs: value.needs.filter((need) => !(typeOf(need).observed && isWaited(need))) }
}

/**
 * Where `expression` is `undefined`, Go's patch fails. Resources mode then skips the resource, and the function stops.
 * `why` goes on from "waits for" and from "expected".
 */
export function orFail(expression: Expression, type: Type, why: string, { dialect, failsAll }: Context): Expression {
  return typed(
    dialect === 'v1' && !failsAll
      ? binary(expression, '??', unknown(why))
      : go('must', [expression, literal(`expected ${why}`)]),
    type,
  )
}

export function unknown(why: string): Expression {
  return call(helper('Unknown'), [literal(why)])
}

export function known(read: Expression): Expression {
  return call(helper('known'), [read])
}

export function go(member: string, args: readonly Expression[], type?: Type): Expression {
  return call(helper('Go', member), args, type)
}

export function mergeOptions(merge: Merge): Expression {
  return object(Object.entries(merge).flatMap(([option, isOn]) => (isOn ? [property(option, literal(true))] : [])))
}

/** `shape` is the schema of the value, which may show that one of the options has nothing to act on. */
export function merged(present: Expression, value: Expression, merge: Merge, shape = typeOf(value).schema): Expression {
  const isFlat = (schema: Schema | undefined) => ['string', 'integer', 'number', 'boolean'].includes(schema?.type ?? '')
  const append = merge.append && !isFlat(shape) && !(isFlat(shape.rest) && !shape.properties?.size)
  const keep = merge.keep && !(append && shape.type === 'array')
  if (append && (keep || merge.dropEmpty)) return go('merge', [present, value, mergeOptions({ ...merge, keep })])
  return go(keep ? 'fill' : append ? 'append' : 'merge', [present, value])
}

/** Resources mode applies with a merge patch, in which a null stands for no field. The function passes it on. */
export function dataOf(value: JsonValue, context: Context): Expression {
  if (value === null) return context.dialect === 'v1' ? UNDEFINED : helper('Null')
  if (Array.isArray(value)) return array(value.map((item) => (item === null ? helper('Null') : dataOf(item, context))))
  if (typeof value !== 'object') return literal(value)
  const fields = Object.entries(value).filter(([, each]) => each !== null || context.dialect === 'function')
  return object(fields.map(([key, each]) => property(key, dataOf(each, context))))
}

function withoutGuards(read: Expression): Expression {
  const plain = read.kind === 'member' ? { ...read, optional: false, object: withoutGuards(read.object) } : read
  return read.type ? typed(plain, { ...read.type, optional: false }) : plain
}
