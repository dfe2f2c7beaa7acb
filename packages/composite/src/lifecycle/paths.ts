import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import type { Path } from '../reads.ts'

/** In a path of `ignoreChanges` or `replaceOn`, any item or key. */
export const ANY = '*'

/** Whether one path is the other, or lies below it. */
export function overlaps(a: Path, b: Path): boolean {
  return a.every((step, index) => index >= b.length || step === ANY || b[index] === ANY || step === b[index])
}

/** The value at a path. For `*`, a list or an object of what each member has there. Items with names go by those. */
export function pick(value: JsonValue | undefined, path: Path): JsonValue | undefined {
  const index = path.indexOf(ANY)
  if (index < 0) return getField(value, path)
  const container = getField(value, path.slice(0, index))
  if (typeof container !== 'object' || container === null) return undefined
  const named = Array.isArray(container) && path[index + 1] !== 'name' ? byName(container) : undefined
  const members = Object.entries(named ?? container).flatMap(([key, member]) => {
    const picked = pick(member, path.slice(index + 1))
    return picked === undefined ? [] : [[key, picked] as const]
  })
  if (members.length === 0) return undefined
  return Array.isArray(container) && !named ? members.map(([, picked]) => picked) : Object.fromEntries(members)
}

function byName(items: JsonValue[]): JsonObject | undefined {
  const names = items.map((item) => getField(item, ['name']))
  const areDistinct = names.every((name) => typeof name === 'string') && new Set(names).size === items.length
  return areDistinct ? Object.fromEntries(items.map((item, index) => [names[index], item])) : undefined
}
