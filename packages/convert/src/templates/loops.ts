// `range`, as a loop or as a call of `map`.
import type { Pipeline } from '@crossweave/go-text'
import { array, arrow, binary, call, name, object, path, property, typeOf } from '../code/build.ts'
import type { Expression, Parameter, Pattern, Statement } from '../code/syntax.ts'
import { ANY, itemType, listType, mayBeNullish, STRING, type Type } from '../code/types.ts'
import { mentions } from '../code/walk.ts'
import { isCount } from './functions/numbers.ts'
import type { Loop } from './pieces.ts'
import { declarationOf } from './usage.ts'
import { inherit } from './values/live.ts'
import type { Scope } from './values/scope.ts'
import { argumentsOf, beforeEmptyFallback, sprig } from './values/shapes.ts'
import { COUNT, kindOf, LOOSE } from './values/types.ts'
import { codeOf, type Value } from './values/value.ts'
import { setVariable, wishesOf } from './variables.ts'

/** Binds the dot and the variables of a range in the scope of its body. */
export function loopOver(value: Value, pipeline: Pipeline, scope: Scope): { loop: Loop; before: Statement[] } {
  const view = value.kind === 'view' ? value : undefined
  const given = view?.list?.items ?? view?.keys?.() ?? codeOf(value)
  const [count] = argumentsOf(given, 'Sprig.until') ?? []
  // Below zero, `until` counts down.
  const over = count && isCount(count) ? count : (beforeEmptyFallback(given) ?? given)
  const through = kindOf(over) === 'integer' ? (mayBeNullish(typeOf(over)) ? 'anything' : 'count') : throughOf(over)

  const [itemVariable, keyVariable] = pipeline.variables.toReversed()
  const isChanging = (variable = '') => scope.conversion.usage.reassigned.has(declarationOf(pipeline, variable))
  const wish = (variable = '') => (isChanging(variable) ? '' : variable)
  const itemWishes = view?.keys
    ? [wish(keyVariable), 'key']
    : [wish(itemVariable), through === 'count' ? 'index' : singular(wishesOf(pipeline)[0] ?? ''), 'item']
  const item = name(scope.names.variable(...itemWishes), elementType(over, through))
  inherit(item, over)
  const keyType = through === 'list' ? COUNT : through === 'map' ? STRING : { ...ANY, optional: false }
  const hasKey = keyVariable !== undefined && through !== 'count' && !view?.keys
  const key = hasKey
    ? name(scope.names.variable(wish(keyVariable), through === 'map' ? 'key' : 'index'), keyType)
    : item

  scope.dot = view?.list?.wrap(item) ?? (view?.keys && view.get?.(item)) ?? item
  const before = [[keyVariable, key] as const, [itemVariable, scope.dot] as const].flatMap(([variable, bound]) => {
    if (isChanging(variable)) return setVariable({ ...pipeline, variables: [variable as string] }, bound, scope)
    if (variable) scope.bind(variable, { value: bound })
    return []
  })
  const nameOf = (variable: Expression) => (variable.kind === 'name' ? variable.name : '')
  return { loop: { kind: 'range', over, through, key: hasKey ? nameOf(key) : '', item: nameOf(item) }, before }
}

/** `isOrdered` tells whether the order of a map's keys can show. */
export function loopStatement(loop: Loop, body: readonly Statement[], isOrdered: boolean): Statement {
  if (loop.through === 'count')
    return { kind: 'count', name: loop.item, from: { kind: 'literal', value: 0 }, below: loop.over, body }
  const { list, pattern, isIndexed } = sourceOf(loop, body, isOrdered)
  if (!isIndexed) return { kind: 'for', pattern, of: list, body }
  return { kind: 'for', pattern: { items: [loop.key, loop.item] }, of: call(path(list, 'entries')), body }
}

/** The list of what `result` gives in each turn. With `flatMap`, each is a list that is taken in. */
export function mapped(
  loop: Loop,
  member: 'map' | 'flatMap',
  constants: readonly Statement[],
  result: Expression,
  isOrdered: boolean,
): Expression {
  const body = constants.length > 0 ? [...constants, { kind: 'return' as const, value: result }] : result
  if (loop.through === 'count') {
    const all = call(path(name('Array'), 'from'), [
      object([property('length', loop.over)]),
      arrow(['_', loop.item], body),
    ])
    return member === 'map' ? { ...all, type: listType() } : call(path(all, 'flat'), [], listType())
  }
  const { list, pattern, isIndexed } = sourceOf(loop, body, isOrdered)
  if (member === 'map' && constants.length === 0 && result.kind === 'name' && result.name === pattern) return list
  // A list of unknown type gives its callback no types.
  const annotation = kindOf(list) === undefined && typeof pattern === 'string' ? LOOSE : undefined
  const parameters: Parameter[] = [{ pattern, annotation }, ...(isIndexed ? [{ pattern: loop.key }] : [])]
  return call(path(list, member), [arrow(parameters, body)], listType())
}

function sourceOf({ over, through, key, item }: Loop, body: unknown, isOrdered: boolean) {
  const usesKey = key !== '' && mentions(body, key)
  const orEmpty = (empty: Expression) => (mayBeNullish(typeOf(over)) ? binary(over, '??', empty) : over)
  if (through === 'list')
    return { list: { ...orEmpty(array([])), type: listType() }, pattern: item, isIndexed: usesKey }
  const pattern: Pattern = usesKey ? { items: [key, item] } : item
  const list =
    through === 'map' && !isOrdered
      ? call(path(name('Object'), usesKey ? 'entries' : 'values'), [orEmpty(object([]))], listType())
      : sprig(usesKey ? 'entries' : 'items', [typeOf(over).observed ? orEmpty(array([])) : over], listType())
  return { list, pattern, isIndexed: false }
}

function throughOf(over: Expression): Loop['through'] {
  return kindOf(over) === 'array' ? 'list' : kindOf(over) === 'object' ? 'map' : 'anything'
}

function elementType(over: Expression, through: Loop['through']): Type {
  if (through === 'count') return COUNT
  const { schema, optional } = itemType(typeOf(over))
  return { schema, optional }
}

function singular(plural: string): string {
  if (/[^aeiou]ies$/.test(plural)) return `${plural.slice(0, -3)}y`
  if (/(?:ss|x|ch|sh)es$/.test(plural)) return plural.slice(0, -2)
  return /[^su]s$/.test(plural) ? plural.slice(0, -1) : ''
}
