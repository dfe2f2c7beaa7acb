import { array, call, literal, name, path, spread, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { ANY, BOOLEAN, itemType, listType, type Type } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { readIndex, required } from '../values/read.ts'
import { numberOf, sprig } from '../values/shapes.ts'
import { narrowText } from '../values/text.ts'
import { lengthOf, orElse } from '../values/truth.ts'
import { COUNT, EMPTY_LIST, kindOf, memberSchema, union } from '../values/types.ts'
import { codeOf, type Value } from '../values/value.ts'
import { fromArguments, type Translations } from './call.ts'

export const COLLECTIONS: Translations = {
  list: fromArguments((...items) => listOf(items)),
  append: fromArguments((list, item) => joined([required(list), listOf([item])])),
  prepend: fromArguments((list, item) => joined([listOf([item]), required(list)])),
  concat: fromArguments((...lists) => joined(lists.map(required))),
  first: ({ args: [list] }) => itemAt(list as Value, 0),
  last: ({ args: [list] }) => itemAt(list as Value, -1),
  rest: fromArguments((list) => call(path(required(list), 'slice'), [literal(1)], sameItems(list))),
  reverse: fromArguments((list) => call(path(array([spread(required(list))]), 'reverse'), [], sameItems(list))),
  compact: fromArguments((list) => sprig('compact', [list], sameItems(list))),
  uniq: fromArguments((list) => sprig('uniq', [list], sameItems(list))),
  without: fromArguments((list, ...omitted) => sprig('without', [list, ...comparable(omitted)], sameItems(list))),
  has: fromArguments((item, list) => {
    comparable([item, ...(list.kind === 'array' ? list.items : [])])
    const isText = kindOf(item) === 'string' && typeOf(list).schema.items?.type === 'string'
    const isTyped = isText && !typeOf(list).schema.items?.enum
    return isTyped ? call(path(orElse(list, listOf([])), 'includes'), [item], BOOLEAN) : undefined
  }),
  deepEqual: fromArguments((...values) => sprig('deepEqual', comparable(values), BOOLEAN)),
  index: ({ args: [first, ...keys], scope }) =>
    keys.reduce((container, key) => readIndex(container, codeOf(key), scope), first as Value),
  len({ args: [given] }) {
    const value = given?.kind === 'view' ? (given.list?.items ?? given.keys?.() ?? given.code()) : (given as Expression)
    return kindOf(value) === 'array' ? typed(lengthOf(required(value)), COUNT) : sprig('len', [value], COUNT)
  },
  deepCopy: fromArguments((value) => call(name('structuredClone'), [required(value)], typeOf(value))),
}

export function listOf(items: Expression[]): Expression {
  if (items.length === 0) return typed(array([]), EMPTY_LIST)
  const schemas = items.map((item) => memberSchema(typed(item, narrowText(item))))
  const { schema } = schemas.map((each): Type => ({ schema: each, optional: false })).reduce(union)
  const member = schemas.find((each) => each.nullable) ? { ...schema, ...memberSchema(typed(array([]), ANY)) } : schema
  return typed(array(items), { schema: { type: 'array', items: member, minItems: items.length }, optional: false })
}

function joined(lists: Expression[]): Expression {
  const items = lists.flatMap((list) => (list.kind === 'array' ? list.items : [spread(list)]))
  const types = lists.map((list) => (kindOf(list) === 'array' ? { ...typeOf(list), observed: false } : listType()))
  return typed(array(items), { ...types.reduce(union, EMPTY_LIST), optional: false })
}

function itemAt(given: Value, position: 0 | -1): Value {
  const wrapped = given.kind === 'view' ? given.list : undefined
  const list = wrapped?.items ?? required(codeOf(given))
  const item = position === 0 ? path(list, 0) : call(path(list, 'at'), [literal(position)])
  const type = kindOf(list) === 'array' ? itemType(typeOf(list)) : { ...ANY, observed: typeOf(list).observed }
  return wrapped?.wrap(item) ?? typed(item, { ...type, optional: type.optional || !typeOf(list).schema.minItems })
}

function sameItems(list: Expression): Type {
  return listType({ schema: typeOf(list).schema.items ?? {}, optional: false })
}

function comparable(values: readonly Expression[]): Expression[] {
  if (values.some((value) => numberOf(value) !== undefined)) {
    refuse(
      'Go never finds a number in a template to be the same as one in data, as their types differ. Compare with eq',
    )
  }
  return [...values]
}
