import type { Edge } from '@crossweave/graph'
import type { LazyStruct } from '@crossweave/proto'
import { formatFieldPath, parseFieldPath } from '@crossweave/resource'
import { type Candidate, keyOf, protectedAs } from './catalog.ts'
import type { Clue } from './clue.ts'
import { isAccountNumber } from './identifiers.ts'

/**
 * Whether a live Usage's identifier is still in the field where it was found, and nothing speaks against it. An earlier
 * version may have asked less of a name, and stricter rules alone must not take protection away.
 */
export function isUnchanged(
  { by, fields }: Edge,
  desired: LazyStruct,
  of: Candidate,
  cluesBy: ReadonlyMap<string, readonly Clue[]>,
): boolean {
  const sureOf = (key = '') => cluesBy.get(key)?.filter(({ sure }) => sure) ?? []
  const own = sureOf(by)
  // Found afresh, it needs no memory.
  if (own.some(({ candidates }) => candidates.map(protectedAs).includes(of))) return false
  if (sureOf(keyOf(of)).some(({ candidates }) => candidates.some((used) => keyOf(used) === by))) return false
  return fields.some(({ to, from }) => {
    const value = textAt(desired, to)
    if (!value || value !== textAt(of.object, from) || isAccountNumber(value, of)) return false
    return !own.some((clue) => formatFieldPath(clue.to) === to)
  })
}

function textAt(object: LazyStruct, path: string): string | undefined {
  try {
    return object.stringAt(...parseFieldPath(path))
  } catch {
    // A reason is free text, which anyone may have edited.
    return undefined
  }
}
