import type { Read } from '@crossweave/graph'
import { isReady } from '@crossweave/resource'
import { keyOf } from '../reads.ts'
import type { Deciding } from './deciding.ts'
import { reachable } from './needs.ts'

/**
 * Takes away the guesses that new resources could wait for in vain, so that the first sources are always created.
 * `awaited` gives the guesses that bear on each new resource, and the result those that it must still wait for.
 */
export function exemptForProgress(
  deciding: Deciding,
  awaited: ReadonlyMap<string, readonly Read[]>,
): Map<string, Read[]> {
  const { evaluation, draft } = deciding
  const left = new Map<string, Read[]>()
  if (awaited.size === 0) return left
  const needs = draft.needs()
  const keepOnly = (key: string, reads: readonly Read[], isFutile: (source: string, read: Read) => boolean) => {
    const remaining = reads.filter((read) => keyOf(read) === undefined || !isFutile(keyOf(read) as string, read))
    if (remaining.length > 0) left.set(key, remaining)
    else left.delete(key)
  }

  // Nothing waits for a guess about itself, or about something that needs it.
  for (const [key, reads] of awaited) keepOnly(key, reads, (source) => needs.of(source).has(key))

  // A freeze only might bear on a resource, so it gives way to a guess that does decide a field of the freeze's source.
  const ofFreezes = new Set([...(evaluation.earlier.frozen ?? []), ...draft.freezes].flatMap(({ reads }) => reads))
  const behind = new Map<string, Set<string>>()
  for (const source of keysOf([...ofFreezes])) {
    if (!behind.has(source))
      behind.set(
        source,
        reachable(source, (next) => [...needs.directly(next), ...deciders(deciding, next)]),
      )
  }
  for (const [key, reads] of left)
    keepOnly(key, reads, (source, read) => ofFreezes.has(read) && behind.get(source)?.has(key) === true)

  // Where sources would wait for each other, the first guess goes first, with all that it needs.
  const waitsFor = (source: string) =>
    reachable(source, (next) => [...needs.directly(next), ...keysOf(left.get(next) ?? [])])
  for (const first of new Set(
    keysOf([...(evaluation.earlier.draft ?? []), ...evaluation.tested, ...[...left.values()].flat()]),
  )) {
    for (const key of needs.of(first)) {
      const reads = left.get(key)
      if (reads !== undefined) keepOnly(key, reads, (source) => waitsFor(source).has(key))
    }
  }
  return left
}

/** The resources that guesses about the fields of `key` are about, unless it is ready without them. */
function deciders({ request, evaluation }: Deciding, key: string): string[] {
  const live = request.observed.resources.get(key)?.resource
  const { output, guessed = [] } = evaluation.resources.get(key) ?? {}
  const holes = [...(output?.holes ?? []), ...(output?.skipped ?? [])]
  return live !== undefined && isReady(live) ? [] : keysOf([...guessed, ...holes.flatMap((hole) => hole.guessed)])
}

function keysOf(reads: readonly Read[]): string[] {
  return reads.flatMap((read) => keyOf(read) ?? [])
}
