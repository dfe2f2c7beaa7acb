import { type JsonObject, type JsonValue, setOwn } from '@crossweave/proto'
import { getField, isObject, setField } from '@crossweave/resource'
import type { Path } from '../reads.ts'

/** Gives each hole the value that it has now, if it has one. */
export function fillHoles(
  json: JsonObject,
  holes: readonly { keep: Path }[],
  valueAt: (path: Path) => JsonValue | undefined,
): JsonObject {
  if (holes.some(({ keep }) => keep.length === 0)) return (valueAt([]) as JsonObject | undefined) ?? {}
  const paths = new Map(holes.map(({ keep }) => [JSON.stringify(keep), keep]))
  for (const path of paths.values()) {
    // A hole above it covers it.
    if (path.some((_key, length) => paths.has(JSON.stringify(path.slice(0, length))))) continue
    const value = valueAt(path)
    if (value !== undefined) setField(json, path, value)
    else remove(json, path)
  }
  return json
}

/** Removes a field, and the objects that held nothing else: an empty reference, say, is refused by its schema. */
function remove(json: JsonObject, path: Path): void {
  for (let length = path.length; length > 0; length--) {
    const holder = getField(json, path.slice(0, length - 1))
    if (!isObject(holder)) continue
    delete holder[path[length - 1] as string]
    if (Object.keys(holder).length > 0) return
  }
}

/**
 * Adds to `desired` what `last` has and it lacks, and returns the paths of what was added. A list that would lose
 * anything stays whole, since items merged one by one could make a rule that neither version had.
 */
export function keepApplied(desired: JsonObject, last: JsonObject, path: Path = []): Path[] {
  return Object.entries(last).flatMap(([key, before]) => {
    const now = Object.hasOwn(desired, key) ? desired[key] : undefined
    if (isObject(now) && isObject(before)) return keepApplied(now, before, [...path, key])
    if (!loses(now, before)) return []
    setOwn(desired, key, before)
    return [[...path, key]]
  })
}

function loses(now: JsonValue | undefined, before: JsonValue): boolean {
  if (isObject(now) && isObject(before)) {
    return Object.entries(before).some(([key, value]) => loses(Object.hasOwn(now, key) ? now[key] : undefined, value))
  }
  if (!Array.isArray(now) || !Array.isArray(before)) return now === undefined
  if (now.length <= before.length) return before.some((item, index) => loses(now[index], item))
  return before.some((item) => now.every((other) => loses(other, item)))
}
