// What function-environment-configs and function-extra-resources share: how they ask for objects, and pick among them.
import type { FunctionRequest, JsonObject, ResourceSelector } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type * as z from 'zod/mini'
import { findValue, getTyped } from '../go/paved.ts'
import { compareText, typeOf } from '../go/value.ts'
import { count, type Item, need, struct, structs, text } from '../input.ts'
import { Refusal } from '../refusal.ts'

export const POLICY = struct({ resolution: text })
export const SELECTOR_FIELDS = {
  maxMatch: count,
  minMatch: count,
  sortByFieldPath: text,
  matchLabels: structs({ type: text, key: text, valueFromFieldPath: text, fromFieldPathPolicy: text, value: text }),
}
export const SOURCE_FIELDS = { type: text, ref: struct({ name: text }), selector: struct(SELECTOR_FIELDS) }

type Source = z.infer<z.ZodMiniObject<typeof SOURCE_FIELDS>>

/** Go's sort keeps equal items in order only up to this many. */
const MAX_STABLE = 12

/** What a source asks for. A selector that is left with no labels asks for nothing, and so does an unknown type. */
export function matchOf(
  { type, ref, selector }: Source,
  request: FunctionRequest,
  path: FieldPath,
): Pick<ResourceSelector, 'matchName' | 'matchLabels'> | undefined {
  if (!type || type === 'Reference') return { matchName: need(ref, [...path, 'ref']).name ?? '' }
  if (type !== 'Selector') return undefined
  const xr = request.observed.composite?.resource.toJSON() ?? {}
  const labels = (need(selector, [...path, 'selector']).matchLabels ?? []).flatMap((label, index) => {
    const value = labelValue(label, xr, [...path, 'selector', 'matchLabels', index])
    return value === undefined ? [] : [[label.key ?? '', value]]
  })
  return labels.length > 0 ? { matchLabels: Object.fromEntries(labels) } : undefined
}

export function answerTo(request: FunctionRequest, name: string): JsonObject[] | undefined {
  return request.requiredResources.get(name)?.map(({ resource }) => resource.toJSON())
}

/** The one object that a reference names, or none where the policy allows that. */
export function pickReferenced(found: JsonObject[], policy: z.infer<typeof POLICY>, what: string): JsonObject[] {
  if (found.length === 0 && policy?.resolution !== 'Optional') throw new Error(`Required ${what} not found`)
  if (found.length > 1) throw new Error(`expected exactly one ${what}, got ${found.length}`)
  return found
}

/** The objects that a selector matched, sorted and cut to its bounds. */
export function pickSelected(found: JsonObject[], selector: Source['selector'], what: string): JsonObject[] {
  const { minMatch, maxMatch, sortByFieldPath } = selector ?? {}
  if (found.length < (minMatch ?? 0)) throw new Error(`expected at least ${minMatch} of ${what}, got ${found.length}`)
  return sortBy(found, sortByFieldPath || 'metadata.name').slice(0, maxMatch ?? undefined)
}

function labelValue(label: Item<typeof SELECTOR_FIELDS.matchLabels>, xr: JsonObject, path: FieldPath) {
  if (label.type === 'Value') return need(label.value, [...path, 'value'])
  if (label.type && label.type !== 'FromCompositeFieldPath') return undefined
  const field = need(label.valueFromFieldPath, [...path, 'valueFromFieldPath'])
  try {
    return getTyped(xr, field, 'string')
  } catch (error) {
    if (label.fromFieldPathPolicy === 'Optional') return undefined
    throw new Error(`cannot get value from field path "${field}": ${(error as Error).message}`)
  }
}

function sortBy(objects: JsonObject[], path: string): JsonObject[] {
  const values = objects.map((object) => findValue(object, path) ?? null)
  const [type, other] = new Set(values.filter((value) => value !== null).map(typeOf))
  if (other) throw new Error(`cannot sort by ${path}: it has values of the types ${type} and ${other}`)
  if (!type || objects.length < 2) return objects
  if (type !== 'string' && type !== 'float64') throw new Error(`cannot sort by ${path}: it is of type ${type}`)
  const keys = values.map((value) => value ?? (type === 'string' ? '' : 0))
  if (objects.length > MAX_STABLE && new Set(keys).size < keys.length) {
    throw new Refusal(`sorting over ${MAX_STABLE} objects of which some have the same ${path}`)
  }
  const order = (a: number, b: number) =>
    type === 'string' ? compareText(String(keys[a]), String(keys[b])) : Number(keys[a]) - Number(keys[b])
  return [...objects.entries()].sort(([a], [b]) => order(a, b)).map(([, object]) => object)
}
