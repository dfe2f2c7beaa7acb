import type { LazyStruct } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { groupOf } from './api-groups.ts'
import type { Candidate } from './catalog.ts'
import { Fit, fitOf, type KindFit, nounOf, wordsOf } from './kind-fit.ts'
import { oncePerKey } from './once.ts'

/** What names alone say about whether a field means a candidate. */
export interface Rated extends KindFit {
  candidate: Candidate
  /** It is of the dependent's own API group. */
  isKin: boolean
  /** The higher the likelier. The first number that differs decides. */
  rank: number[]
}

const ratings = oncePerKey<Candidate, Rated>()

/** Most dependents of a large XR are alike, and share their ratings. */
export function rate(dependent: LazyStruct, path: FieldPath, candidate: Candidate): Rated {
  return ratings(candidate, fieldId(dependent, path), () => rateAfresh(dependent, path, candidate))
}

/** The same for the same field of two objects of one type. */
export const fieldId = (object: LazyStruct, path: FieldPath): string =>
  [...object.pick(['apiVersion', 'kind']), ...path].join('\0')

function rateAfresh(dependent: LazyStruct, path: FieldPath, candidate: Candidate): Rated {
  const { kind, group } = candidate
  const { level, words } = fitOf(nounOf(path), kind, group)
  const isKin = group === groupOf(dependent)
  // The `serverId` of an MSSQLDatabase is that of an MSSQLServer, and the `name` in `s3` something of that group.
  const around = [...path.slice(2, -1), dependent.stringAt('kind')].filter((step) => typeof step === 'string')
  const context = fitOf(around.flatMap(wordsOf), kind, isKin ? '' : group).words
  return { candidate, level, words, isKin, rank: [Math.min(level, Fit.GOOD), words, Number(isKin), level, context] }
}

/** A field called `healthCheck` may as well mean the HTTPHealthCheck of a group as its HealthCheck. */
export const isNarrowerKind = ({ candidate, level }: Rated, winner: Rated): boolean =>
  winner.level === Fit.EXACT &&
  level === Fit.GOOD &&
  candidate.group === winner.candidate.group &&
  candidate.kind.endsWith(winner.candidate.kind)

/** The items that no other outranks. */
export function best<T>(items: readonly T[], rankOf: (item: T) => number[]): T[] {
  let top: number[] = []
  let winners: T[] = []
  for (const item of items) {
    const rank = rankOf(item)
    const lead = winners.length === 0 ? 1 : rank.map((n, i) => n - (top[i] ?? 0)).find((difference) => difference !== 0)
    if (lead === undefined) winners.push(item)
    else if (lead > 0) [top, winners] = [rank, [item]]
  }
  return winners
}
