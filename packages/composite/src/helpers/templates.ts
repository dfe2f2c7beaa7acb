// What Go's templates, and the YAML that they write, do where JavaScript would do otherwise.

import type { JsonObject } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import { labelOf, listIdentity, marked, models, Null, plain, raw, shapeLabel } from '@crossweave/tracking'
import type { NonEmptyFunction, TemplateHelpers, UnquotedFunction } from '../api/sprig.ts'
import { encodeText } from './encodings.ts'
import { fromGo, givingData, toGo } from './go-values.ts'
import go from './load-go-calls.cts'

/** Most text is of this sort, which YAML leaves alone, so that Go's reader need not be loaded. */
const STAYS_TEXT = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w./@-]*(?:[ :][\w./@-]+)*$/i

const NEVER = '0001-01-01T00:00:00Z'

export const unquoted: UnquotedFunction = Object.assign(
  givingData((value: unknown) => readAnew(value) ?? Null),
  {
    item: givingData((value: unknown) => readAnew(value, valueAfterDash) ?? Null),
    items: givingData((list: unknown) => items(list).map((item) => readAnew(item, valueAfterDash))),
    keys: givingData((map: unknown) => withKeysReadAnew(map, (value) => value)),
    entries: givingData((map: unknown) => withKeysReadAnew(map, readAnew)),
  },
)

export const nonEmpty: NonEmptyFunction = (value) => (isEmpty(value) ? undefined : value)

listIdentity(nonEmpty)
models.set(nonEmpty, (t, _self, [value]) => {
  const data = plain(t, value)
  if (typeof raw(data) !== 'object' || raw(data) === null) return value
  const shape = shapeLabel(t, data)
  // That an object may still gain keys matters only while it has none.
  return isEmpty(raw(data))
    ? marked(undefined, shape.hardened())
    : marked(value, shape.without(labelOf(data)).softened())
})

export const TEMPLATE_HELPERS: TemplateHelpers = {
  text,
  floatText: (value) => text(value, 'float64'),
  entries,
  items,
  len(value) {
    if (typeof value === 'string') return encodeText(value).length
    if (typeof value !== 'object' || value === null) throw new TypeError('Expected text, a list or a map to measure')
    return Object.keys(value).length
  },
  index(collection, key) {
    if (isObject(collection) && typeof key === 'string')
      return Object.hasOwn(collection, key) ? collection[key] : undefined
    if (Array.isArray(collection) && Number.isInteger(key) && Object.hasOwn(collection, key as number))
      return collection[key as number]
    return fromGo(go().callFunction('index', [toGo(collection), toGo(key)]))
  },
  withNulls: (data) => fromGo(toGo(data)) ?? Null,
  parseYaml: (yaml) => valueAfterKey(`\n${yaml}`.replaceAll('\n', '\n ')) ?? Null,
  chomp(block, header = '|') {
    let end = block.length
    while (block[end - 1] === '\n') end--
    return block.slice(0, end) + (header === '|' && end > 0 ? '\n' : '')
  },
  overlay,
  condition(type, conditions) {
    const found = items(conditions).find((each) => isObject(each) && each.type === type) as JsonObject | undefined
    const {
      status = found ? '' : 'Unknown',
      lastTransitionTime,
      reason = '',
      message = '',
      observedGeneration = 0,
    } = found ?? {}
    return {
      type,
      status,
      lasttransitiontime: lastTransitionTime ?? NEVER,
      reason,
      message,
      observedgeneration: observedGeneration,
    }
  },
  keepHash(live, ...credentials) {
    const [password = '', user] = credentials.toReversed()
    const prefix = user === undefined ? '' : `${user}:`
    if (live?.startsWith(prefix) && go().isHashOf(password, live.slice(prefix.length))) return live
    return fromGo(
      go().callFunction(
        prefix ? 'htpasswd' : 'bcrypt',
        credentials.map((each) => toGo(each)),
      ),
    ) as string
  },
  randomChoice: (...choices) => choices[Math.floor(Math.random() * choices.length)] as string,
}

function text(value: unknown, whole: 'int64' | 'float64' = 'int64'): string {
  if (typeof value === 'string') return value
  const printed = toGo(value, whole)
  return printed === undefined ? '<no value>' : (fromGo(go().formatValue(printed)) as string)
}

function readAnew(value: unknown, read = valueAfterKey): unknown {
  if (typeof value === 'number' || typeof value === 'boolean') return value
  const printed = text(value)
  return STAYS_TEXT.test(printed) ? printed : read(` ${printed}`)
}

function withKeysReadAnew(map: unknown, change: (value: unknown) => unknown): object {
  return Object.fromEntries(entries(map).map(([key, value]) => [readAnew(key), change(value)]))
}

/** Text that goes on to other fields is refused, as it would let whoever writes an XR set any of them. */
function valueAfterKey(yaml: string): unknown {
  const { value, ...others } = go().yamlToJson(`value:${yaml}\n`) as Record<string, unknown>
  if (Object.keys(others).length > 0) throw new Error('Text that stands for one value of YAML holds other fields')
  return value
}

function valueAfterDash(yaml: string): unknown {
  const [value, ...others] = go().yamlToJson(`-${yaml}\n`) as unknown[]
  if (others.length > 0) throw new Error('Text that stands for one item of YAML holds others')
  return value
}

function entries(collection: unknown): [unknown, unknown][] {
  if (collection === undefined || collection === null) return []
  if (Array.isArray(collection)) return [...collection.entries()]
  if (Number.isInteger(collection)) return Array.from({ length: collection as number }, (_, at) => [at, at])
  if (typeof collection !== 'object') throw new TypeError(`Cannot range over a ${typeof collection}`)
  return Object.entries(collection).sort(([a], [b]) => Buffer.compare(encodeText(a), encodeText(b)))
}

function items(collection: unknown): unknown[] {
  return entries(collection).map(([, item]) => item)
}

function overlay(under: unknown, over: unknown): unknown {
  if (!isObject(under) || !isObject(over) || over === Null) return over === Null ? null : over
  const below = (key: string) => (Object.hasOwn(under, key) ? under[key] : undefined)
  const merged = Object.entries(over).map(([key, value]) => [key, overlay(below(key), value) ?? null] as const)
  return { ...under, ...Object.fromEntries(merged.filter(([key]) => over[key] !== undefined)) }
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0
}
