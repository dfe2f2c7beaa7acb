import { summarize } from '@crossweave/resource'
import { withoutSerial } from '../keys.ts'
import type { Diff } from './model.ts'

const MAX_MISSING = 10

const SECTIONS = [
  'created',
  'moved',
  'changed',
  'held',
  'protected',
  'released',
  'refused',
  'replaced',
  'deleted',
] as const

/** Whether there is anything to review, in the XR or in a nested one. */
export function hasChanges(diff: Diff): boolean {
  return (
    SECTIONS.some((section) => diff[section].length > 0) ||
    changesComposite(diff) ||
    diff.fails === true ||
    Object.values(diff.children).some(hasChanges)
  )
}

export function changesComposite({ composite }: Diff): boolean {
  if (!composite) return false
  const { status, conditions, connection, ready } = composite
  return ready !== undefined || [status, conditions, connection].some((changes) => changes.length > 0)
}

/** The XR's diff and those of its nested XRs, each with the keys that lead to it. */
export function flatten(diff: Diff, path: readonly string[] = []): [path: readonly string[], diff: Diff][] {
  return [[path, diff], ...Object.entries(diff.children).flatMap(([key, child]) => flatten(child, [...path, key]))]
}

/** Says which objects were not given, in the XR or in a nested one. With any, no guard may pass. */
export function gapIn(diff: Diff): string | undefined {
  const missing = flatten(diff).flatMap(([, each]) => each.missing ?? [])
  if (missing.length === 0) return undefined
  return `the observed resources lack ${summarize(missing, MAX_MISSING)}, which resourceRefs name, so a deletion may not be shown`
}

/** All that is deleted but Usages, in words. */
export function deletionsIn(diff: Diff): string[] {
  return flatten(diff).flatMap(([path, { deleted }]) =>
    deleted
      .filter(({ usage }) => !usage)
      .map(({ key, when }) =>
        when === 'replaced' ? `the old object of ${[...path, withoutSerial(key)].join('/')}` : [...path, key].join('/'),
      ),
  )
}
