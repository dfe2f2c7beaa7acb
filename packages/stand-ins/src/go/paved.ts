// Field paths with the failures of crossplane-runtime's, which decide whether a patch is skipped or fatal.
import { type JsonObject, type JsonValue, setOwn } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, parseFieldPath } from '@crossweave/resource'
import { type GoMap, type GoValue, isMap, typeOf, withIntegers } from './value.ts'

/** A path that ends early. One that leads through a value of another shape is a plain error. */
export class NotFound extends Error {}

const MAX_INDEX = 1024

export function getValue(object: GoValue, path: FieldPath | string): GoValue {
  const segments = segmentsOf(path)
  let value = segments.length > 0 ? object : null
  for (const [depth, segment] of segments.entries()) {
    const isList = typeof segment === 'number'
    if (isList ? !Array.isArray(value) : value !== null && !isMap(value)) throw wrongShape(segments, depth)
    if (value === null || !Object.hasOwn(value as object, segment)) {
      throw new NotFound(`${formatFieldPath(segments.slice(0, depth + 1))}: no such ${isList ? 'element' : 'field'}`)
    }
    value = (value as GoMap)[segment] as GoValue
  }
  return value
}

/** As `getValue`, but `undefined` for what is not found. */
export function findValue(object: GoValue, path: FieldPath | string): GoValue | undefined {
  try {
    return getValue(object, path)
  } catch (error) {
    if (error instanceof NotFound) return undefined
    throw error
  }
}

export function getTyped(object: GoValue, path: string, type: ReturnType<typeof typeOf>): GoValue {
  const value = getValue(object, path)
  if (typeOf(value) !== type) throw new Error(`${path}: must be of type ${type}, but is of type ${typeOf(value)}`)
  return value
}

/** Writes a copy of the value, making the maps and lists on the way. A field that is null is not made into one. */
export function setValue(object: GoMap, path: FieldPath | string, value: GoValue): void {
  const segments = segmentsOf(path)
  const copy = withIntegers(value)
  const tooFar = segments.find((segment) => typeof segment === 'number' && segment > MAX_INDEX)
  if (tooFar) throw new Error(`index ${tooFar} is greater than max allowed index ${MAX_INDEX}`)
  let parent: GoValue = object
  for (const [depth, segment] of segments.entries()) {
    if (typeof segment === 'number' ? !Array.isArray(parent) : !isMap(parent)) throw wrongShape(segments, depth)
    if (Array.isArray(parent)) while (parent.length <= Number(segment)) parent.push(null)
    const holder = parent as GoMap
    const next = segments[depth + 1]
    const isVacant = Array.isArray(parent) ? holder[segment] === null : !Object.hasOwn(holder, segment)
    if (next === undefined || isVacant) {
      const made = next === undefined ? copy : typeof next === 'number' ? [] : {}
      setOwn(holder as JsonObject, String(segment), made as JsonValue)
    }
    parent = holder[segment] as GoValue
  }
}

/** The paths that exist of those which a path with `[*]` in it stands for. */
export function expandWildcards(object: GoValue, path: FieldPath | string, from = 0): FieldPath[] {
  const segments = segmentsOf(path)
  const star = segments.indexOf('*', from)
  const known = star < 0 ? segments : segments.slice(0, star)
  const value = known.length > 0 ? findValue(object, known) : object
  if (value === undefined) return []
  if (star < 0) return [segments]
  if (value === null) throw new NotFound(`${formatFieldPath(known)}: is null, so [*] matches nothing`)
  if (typeof value !== 'object') throw new Error(`${formatFieldPath(known)}: [*] needs a list or a map`)
  const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value)
  return keys.flatMap((key) => expandWildcards(object, segments.with(star, key), star + 1))
}

function wrongShape(segments: FieldPath, depth: number): Error {
  const wanted = typeof segments[depth] === 'number' ? 'an array' : 'an object'
  return new Error(`${formatFieldPath(segments.slice(0, depth))}: not ${wanted}`)
}

function segmentsOf(path: FieldPath | string): FieldPath {
  return typeof path === 'string' ? parseFieldPath(path) : path
}
