import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, isObject } from '@crossweave/resource'
import type { Schema } from './schema.ts'
import { suggest } from './suggest.ts'

const ANY = '*'

/** `open` is below a map or a value of no fixed shape, where a schema allows anything. */
export type Fit = 'named' | 'open' | 'lacking'

/** Whether a schema has a path, in which `*` is any item or key. */
export function fitOf(schema: Schema, [step, ...rest]: FieldPath): Fit {
  if (step === undefined) return 'named'
  if (schema.type === undefined) return 'open'
  if (schema.type === 'array') return isIndex(step) ? fitOf(schema.items ?? {}, rest) : 'lacking'
  const named = step === ANY ? [...(schema.properties?.values() ?? [])] : (schema.properties?.get(String(step)) ?? [])
  const fits = [named].flat().map((child) => fitOf(child, rest))
  if (fits.includes('named')) return 'named'
  const isOpen = (fits.length === 0 || step === ANY) && schema.rest && fitOf(schema.rest, rest) !== 'lacking'
  return isOpen || fits.includes('open') ? 'open' : 'lacking'
}

/** The path of the schema that this one is most likely a slip for: with misspelt names, or with a step left out. */
export function nearestPath(schema: Schema, path: FieldPath, maySkip = true): FieldPath | undefined {
  const [step, ...rest] = path
  if (step === undefined || fitOf(schema, path) !== 'lacking') return path
  const children = new Map<string | number, Schema>(schema.properties)
  if (schema.type === 'array') children.set(isIndex(step) ? step : ANY, schema.items ?? {})
  else if (schema.rest && !children.has(step)) children.set(step, schema.rest)
  const through = (name: string | number | undefined, below: FieldPath, skip: boolean) => {
    const child = name === undefined ? undefined : children.get(name)
    const found = child && nearestPath(child, below, skip)
    // Anything fits below an open field, so that is no sign that it was meant.
    const isSure = found && (below !== path || fitOf(child, found) === 'named')
    return isSure ? [name as string | number, ...found] : undefined
  }
  const meant = children.has(step) ? step : suggest(String(step), schema.properties?.keys() ?? [])
  const skipping = () => [...children.keys()].map((name) => through(name, path, false)).find(Boolean)
  return through(meant, rest, maySkip) ?? (maySkip ? skipping() : undefined)
}

/** A schema that has just the fields of a value. */
export function shapeOf(...values: JsonValue[]): Schema {
  const [lists, objects] = [values.filter((value) => Array.isArray(value)), values.filter(isObject)]
  if (lists.length > 0) return { type: 'array', items: shapeOf(...lists.flat()) }
  const names = [...new Set(objects.flatMap(Object.keys))]
  const shapeAt = (name: string) => shapeOf(...objects.map((object) => object[name] ?? null))
  return { type: 'object', properties: new Map(names.map((name) => [name, shapeAt(name)])) }
}

function isIndex(step: string | number): boolean {
  return step === ANY || typeof step === 'number'
}
