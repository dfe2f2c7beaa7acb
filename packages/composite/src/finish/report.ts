import { findCycles, type Graph, isUsage, type Wait } from '@crossweave/graph'
import { type FunctionResponse, Severity, Status } from '@crossweave/proto'
import { describeRead, nameOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'
import type { Outcome } from './outcome.ts'

const MAX_ITEMS = 8
const MAX_ITEM_LENGTH = 300

/** Says what the XR waits for. The same state gives the same words, so that a repeated reconcile changes nothing. */
export function report(pass: Pass, response: FunctionResponse, graph: Graph, outcome: Outcome): void {
  const waits = graph.waits ?? []
  const held = new Set(graph.held?.map(({ resource }) => resource))
  const ofHeld = waits.filter(({ by }) => by !== undefined && held.has(by))
  const ofLive = waits.filter(({ by }) => by !== undefined && !held.has(by))
  const postponed = [...(graph.postponed ?? []).filter((key) => !isLiveUsage(pass, key)), ...outcome.postponedFields]
  const cycles = findCycles(
    ofHeld.flatMap(({ by, of }) => ('resource' in of ? [{ by: by as string, of, fields: [] }] : [])),
  )

  const describeSource = (wait: Wait): string => {
    const { of, lacking } = wait
    if (!lacking || 'requirement' in of) return describeRead(wait)
    const exists = !('resource' in of) || pass.request.observed.resources.has(of.resource)
    return `${describeRead(wait)}, but ${nameOf(wait)} ${exists ? 'is ready and lacks it' : 'is not composed, and so lacks it'}`
  }
  const describeWait = (wait: Wait) =>
    `${[wait.by, wait.to].filter(Boolean).join(' ')} waits for ${describeSource(wait)}`

  const kept = section('Keeping observed values', ofLive.map(describeWait))
  const draft = section('Undecided until known', (graph.draft ?? []).map(describeSource))
  const deletions = section('Deletion is postponed', postponed)
  const message = [
    section(
      'Cycle',
      cycles.map((cycle) => [...cycle, cycle[0]].join(' -> ')),
    ),
    kept,
    section('Held back', ofHeld.map(describeWait)),
    deletions,
    draft,
  ].filter(Boolean)
  const isComposed = message.length === 0 && held.size === 0
  // The XR's own fields hold nothing back, but one that will never come is worth a word.
  const lacking = section(
    'Left out',
    waits.filter(({ by, to, lacking }) => by === undefined && to && lacking).map(describeWait),
  )
  const text = [...(isComposed ? ['All resources are composed'] : message), lacking].filter(Boolean).join('. ')

  const isFatal = outcome.fatal.length > 0 && !pass.awaitsHost
  const isWarning = ofLive.length > 0 || postponed.length > 0
  const reason = isComposed
    ? 'AllComposed'
    : isFatal
      ? 'FatalUnknowns'
      : isWarning
        ? 'ObservedUnknowns'
        : 'DesiredUnknowns'
  if (!pass.isOperation)
    response.conditions.push({
      type: 'ResourcesComposed',
      status: isComposed ? Status.TRUE : Status.FALSE,
      reason,
      message: text,
    })
  if (isFatal || isWarning) {
    const warning = [kept, deletions, deletions && draft].filter(Boolean).join('. ')
    response.results.push({
      severity: isFatal ? Severity.FATAL : Severity.WARNING,
      reason,
      message: isFatal ? text.replace('Keeping observed values', 'Live resources have unknowns') : warning,
    })
  } else if (pass.isOperation && !isComposed && !pass.awaitsHost) {
    // An Operation has no conditions, and no next pass.
    response.results.push({ severity: Severity.WARNING, reason, message: text })
  }
}

function section(title: string, all: readonly string[]): string {
  if (all.length === 0) return ''
  const items = [...new Set(all)].sort()
  const shown = items
    .slice(0, MAX_ITEMS)
    .map((item) => (item.length > MAX_ITEM_LENGTH ? `${item.slice(0, MAX_ITEM_LENGTH)}…` : item))
  return `${title}: ${shown.join('; ')}${items.length > MAX_ITEMS ? `; and ${items.length - MAX_ITEMS} more` : ''}`
}

function isLiveUsage({ request }: Pass, key: string): boolean {
  const object = request.observed.resources.get(key)?.resource
  return isUsage({ apiVersion: object?.stringAt('apiVersion') ?? '', kind: object?.stringAt('kind') ?? '' })
}
