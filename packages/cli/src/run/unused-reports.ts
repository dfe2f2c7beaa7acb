import { flattenRound, type Simulation } from '@crossweave/pipeline'
import { InputError, type Manifest } from '@crossweave/pipeline/files'

/** The keys of supplied statuses that name nothing. A misspelt one would have its resource's values made up without a word. */
export function unusedReports(reports: readonly Manifest[], simulation: Simulation): InputError[] {
  if (reports.length === 0) return []
  const known = keysSeenIn(simulation)
  return reports.flatMap((report) =>
    Object.keys(report.value)
      .filter((key) => !known.has(key))
      .map((key) => new InputError(describeUnused(key), report.placeOf([key], 'key'))),
  )
}

export function describeUnused(key: string): string {
  return `nothing was composed under the key "${key}"`
}

/** The path of every resource that the run has had or held back. */
export function keysSeenIn(simulation: Simulation): Set<string> {
  const earlier = simulation.rounds
    .map(flattenRound)
    .flatMap(({ created, deleted, held, moved }) => [
      ...created,
      ...deleted,
      ...held.map(({ resource }) => resource),
      ...moved.map(({ from }) => from),
    ])
  return new Set([...simulation.overall.kinds.keys(), ...earlier])
}
