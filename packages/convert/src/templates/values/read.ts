// Reads of fields and items.
import { call, field, helper, literal, name, object, path, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { ANY, BOOLEAN, INHERITED, itemType, type Type } from '../../code/types.ts'
import type { Scope } from './scope.ts'
import { beforeEmptyFallback, numberOf, pathOf, sprig, textOf } from './shapes.ts'
import { orElse } from './truth.ts'
import { kindOf, LOOSE, mayBeNil, PLAIN_TEXT, present, UNPROVEN, union } from './types.ts'
import { codeOf, type Value } from './value.ts'

/** Fields that are text in whatever object has them. */
const TEXT_FIELD = /^(?:id|arn|name|namespace|uid|apiVersion|kind|[a-z]\w*(?:Id|Arn))$/
const TEXT_MAP = /\.metadata\.(?:labels|annotations)$|\.connection$/

/** A field of a map, or nil if either is missing. */
export function readKey(container: Value, key: Expression, scope: Scope): Value {
  const viewed = container.kind === 'view' ? container.get?.(key) : undefined
  if (viewed) return viewed.kind === 'view' ? viewed : scope.narrowed(viewed)
  const whole = codeOf(container)
  const map = beforeEmptyFallback(whole) ?? whole
  const text = textOf(key)
  if (typeOf(map).observed) return scope.narrowed(observedField(map, text ?? key))
  if (text === undefined || INHERITED.has(text)) return lookUp(map, key)
  const read = guardedField(map, text)
  if (!typeOf(read).absent) return scope.narrowed(read)
  const fieldPath = pathOf(read) ?? text
  if (kindOf(map) === 'object' && typeOf(map).schema.format !== 'dict') {
    scope.conversion.note(`the XRD has no field for ${fieldPath}, so the template never finds it`, scope.line)
  }
  return field({ kind: 'as', value: map, annotation: LOOSE, type: ANY }, text)
}

/** What is missing from a live object is unknown, and can be read through. */
export function observedField(parent: Expression, key: string | Expression): Expression {
  const read = field(parent, key)
  const isText = (typeof key === 'string' && TEXT_FIELD.test(key)) || TEXT_MAP.test(pathOf(parent) ?? '')
  const schema = key === 'arn' ? PLAIN_TEXT.schema : isText ? { type: 'string' as const } : {}
  return typed(read, { schema, optional: true, observed: true })
}

/** Go's `index`, which fails for nil, and for a position that a list lacks. */
export function readIndex(container: Value, key: Expression, scope: Scope): Value {
  if (container.kind === 'view' && container.list) return container.list.wrap(path(container.list.items, key))
  if (container.kind === 'view' && container.get) return readKey(container, key, scope)
  const whole = codeOf(container)
  const isPosition = kindOf(key) === 'integer' || kindOf(whole) === 'array'
  if (typeOf(whole).observed) return isPosition ? observedField(whole, key) : readKey(whole, key, scope)
  if (!isPosition && (kindOf(key) === 'string' || kindOf(whole) === 'object')) {
    // To read through nil fails in a script too, so only what TypeScript would object to needs saying.
    const isUntyped = kindOf(whole) === undefined && textOf(key) !== undefined && !isOptionalChain(whole)
    return readKey(isUntyped ? typed(whole, present(typeOf(whole))) : required(whole), key, scope)
  }
  if (kindOf(whole) !== 'array') return sprig('index', [whole, key])
  const type = itemType(typeOf(whole))
  const isThere = (numberOf(key) ?? Infinity) < (typeOf(whole).schema.minItems ?? 0) && !mayBeNil(whole)
  return isThere ? typed(path(whole, key), type) : sprig('index', [whole, key], type)
}

function isOptionalChain(value: Expression): boolean {
  return value.kind === 'member' && (Boolean(value.optional) || isOptionalChain(value.object))
}

export function hasKey(container: Value, key: Expression, scope: Scope): Expression {
  if (container.kind === 'view' && container.has) return container.has(key)
  const found = container.kind === 'view' ? container.get?.(key) : undefined
  if (found?.kind === 'view' && found.test) return found.test()
  const whole = found ? undefined : codeOf(container)
  const map = whole && (beforeEmptyFallback(whole) ?? whole)
  if (!map || typeOf(map).observed) {
    const read = codeOf(readKey(container, key, scope))
    return { kind: 'binary', operator: '!==', left: read, right: literal(undefined), type: BOOLEAN }
  }
  return call(path(name('Object'), 'hasOwn'), [orElse(map, object([])), key], BOOLEAN)
}

/** The value, where Go fails without one. */
export function required(value: Expression): Expression {
  if (!mayBeNil(value)) return value
  const what = pathOf(value)?.replace(/^this\./, '') ?? 'A value'
  return call(helper('Go', 'must'), [value, literal(`${what} is missing`)], present(typeOf(value)))
}

/** A key that an XR gives may be `constructor`, so it is not read with brackets. */
function lookUp(map: Expression, key: Expression): Expression {
  const { schema } = typeOf(map)
  const types = [...(schema.properties?.values() ?? []), ...(schema.rest ? [schema.rest] : [])].map(
    (each): Type => ({ schema: each, optional: !each.type }),
  )
  const type = types.length > 0 ? types.reduce(union) : ANY
  const choices = mayBeNil(key) ? undefined : typeOf(key).schema.enum?.map(String)
  if (choices?.every((choice) => schema.required?.includes(choice)) && !mayBeNil(map))
    return typed(path(map, key), type)
  const plain = schema.type === 'object' && !schema.properties?.size ? map : loosened(map)
  return call(helper('Go', 'lookUp'), [orElse(plain, object([])), key], { ...type, optional: true })
}

function loosened(value: Expression): Expression {
  return kindOf(value) === undefined || typeOf(value).schema.format === 'dict'
    ? value
    : { kind: 'as', value, annotation: LOOSE, type: typeOf(value) }
}

/** TypeScript does not follow every test that shows a map to be there, so that keeps its `?.`. */
function guardedField(map: Expression, key: string): Expression {
  const read = field(map, key)
  const isNarrowed = typeOf(map).schema.description === UNPROVEN
  return isNarrowed && read.kind === 'member' ? { ...read, optional: true } : read
}
