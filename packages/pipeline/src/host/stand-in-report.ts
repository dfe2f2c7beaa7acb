import { type Graph, mergeGraphs } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import { InputError } from '../files/input-error.ts'
import type { Step } from './steps.ts'

/** What a stand-in tells this host besides its response. @crossweave/stand-ins writes it. */
export interface StandInReport {
  step: string
  function: string
  /** Where the step's input is wrong, if that is why the step failed. */
  invalidAt?: FieldPath
  /** What its Required patches hold back. No later step may see it, as the real function publishes no graph. */
  graph?: Graph
  /** Resources mode: why the XR is not Synced, though the rest is applied. */
  unsynced?: string
  /** Resources mode: the keys of the resources that are not written, as a patch of theirs failed. */
  skipped?: string[]
  /** Resources mode: the XR's `spec` and `metadata`, if patches changed them. */
  composite?: JsonObject
}

const REPORT_KEY = 'crossweave.fn.crossplane.io/stand-in'

export function reportIn(output: JsonObject, step: string): StandInReport | undefined {
  const report = output[REPORT_KEY] as Omit<StandInReport, 'step'> | undefined
  return report && { ...report, step }
}

/** A mistake in a step's input is the file's, whatever the XR, so it is reported at its line. */
export function invalidInput({ name, standIn, source }: Step, at: FieldPath, message: string): InputError {
  if (!standIn)
    return new InputError(`step "${name}": ${message}`, source.manifest.placeOf([...source.path, 'input', ...at]))
  const path = standIn === 'Resources mode' ? ['spec', ...at] : [...source.path, ...at.slice(1)]
  return new InputError(message, source.manifest.placeOf(path))
}

/** The published graph with what stand-ins know. A later step may have composed what one of them held. */
export function withReportedGraphs(
  published: Graph,
  reports: readonly StandInReport[],
  desired: ReadonlyMap<string, unknown>,
): Graph {
  let all = published
  for (const { graph } of reports) {
    if (!graph?.edges.length && !graph?.held?.length) continue
    const held = [...(all.held ?? []), ...(graph.held ?? []).filter(({ resource }) => !desired.has(resource))]
    all = { ...all, ...mergeGraphs(all, { ...graph, held }) }
  }
  return all
}
