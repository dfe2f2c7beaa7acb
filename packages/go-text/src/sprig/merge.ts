import { refuse } from '../error.ts'
import { nested, spend } from '../limits.ts'
import { ANY, GoMap, isTrue } from '../values.ts'

/**
 * Merges as the mergo library does, in place. Maps merge deeply and lists do not. Without `overwrite`, an empty value
 * such as `false` or `0` still gives way. What is taken over is shared with `source`, not copied.
 */
export function merge(target: GoMap, source: GoMap, overwrite: boolean): GoMap {
  const merged = target.isNil && !source.isNil ? new GoMap() : target
  if (merged.elementType !== ANY && merged.elementType !== source.elementType && source.size > 0) {
    refuse(`merging into a map[string]${merged.elementType}`)
  }
  spend(source.size)
  for (const [key, value] of [...source]) {
    const present = merged.get(key)
    const deep = present instanceof GoMap && value instanceof GoMap && !present.isNil
    if (deep && nested(() => merge(present, value, overwrite)).size > 0) continue
    if (overwrite || (value !== undefined && !isTrue(present))) merged.set(key, value)
  }
  return merged
}
