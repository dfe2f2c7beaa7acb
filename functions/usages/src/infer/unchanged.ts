import type { Edge } from '@crossweave/graph'
import type { LazyStruct } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, parseFieldPath } from '@crossweave/resource'
import { type Candidate, keyOf, protectedAs } from './catalog.ts'
import { type Clue, fieldName } from './clue.ts'
import { parentOf, selectorOf } from './find-references.ts'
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

/** Crossplane applies most lists whole, which wipes what a selector in one was resolved to until the provider's next look. */
export function isBeingResolved({ fields }: Edge, { desired, object }: Candidate): boolean {
  return fields.some(({ to }) => {
    const path = pathOf(to)?.slice(0, -1) ?? []
    const field = fieldName(path)
    const reference = { path, field, name: '', to: path }
    const isInList = path.slice(0, path.lastIndexOf(field)).some((step) => typeof step === 'number')
    return isInList && desired && selectorOf(desired, reference) && !parentOf(object, reference)?.has(field)
  })
}

function textAt(object: LazyStruct, text: string): string | undefined {
  const path = pathOf(text)
  return path && object.stringAt(...path)
}

function pathOf(text: string): FieldPath | undefined {
  try {
    return parseFieldPath(text)
  } catch {
    // A reason is free text, which anyone may have edited.
    return undefined
  }
}
