import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField, setField } from '@crossweave/resource'
import { defineData, type Path } from '@crossweave/tracking'
import type { Hole } from './render.ts'

/** Gives each hole the value that it has now, if it has one. */
export function fillHoles(
  json: JsonObject,
  holes: readonly Hole[],
  valueAt: (path: Path) => JsonValue | undefined,
): JsonObject {
  if (holes.some(({ keep }) => keep.length === 0)) return (valueAt([]) as JsonObject | undefined) ?? {}
  const paths = new Map(holes.map(({ keep }) => [JSON.stringify(keep), keep]))
  for (const path of paths.values()) {
    // A hole above it covers it.
    if (path.some((_key, length) => paths.has(JSON.stringify(path.slice(0, length))))) continue
    const value = valueAt(path)
    if (value != null) setField(json, path, value)
    else Reflect.deleteProperty(Object(getField(json, path.slice(0, -1))), path.at(-1) as string)
  }
  return json
}

/** Adds to `desired` what `last` has and it lacks, and returns the paths of what was added. */
export function keepApplied(desired: JsonObject, last: JsonObject, path: Path = []): Path[] {
  return Object.entries(last).flatMap(([key, before]) => {
    const now = Object.hasOwn(desired, key) ? desired[key] : undefined
    const below = [...path, key]
    if (now === undefined || (Array.isArray(now) && Array.isArray(before) && now.length < before.length)) {
      defineData(desired, key, before)
      return [below]
    }
    if (isMap(now) && isMap(before)) return keepApplied(now, before, below)
    if (!Array.isArray(now) || !Array.isArray(before)) return []
    return before.flatMap((item, index) => {
      const match = counterpart(now, before, index)
      return isMap(item) && isMap(match) ? keepApplied(match, item, [...below, index]) : []
    })
  })
}

/** The item that an earlier one has become: the one of its name or, if no item has moved, the one in its place. */
function counterpart(now: JsonValue[], before: JsonValue[], index: number): JsonValue | undefined {
  const item = before[index]
  if (isMap(item) && typeof item.name === 'string') return now.find((other) => isMap(other) && other.name === item.name)
  return now.length === before.length ? now[index] : undefined
}

export function isMap(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
