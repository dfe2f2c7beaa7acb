import { type Freeze, findCycles, type Graph, type Wait } from '@crossweave/graph'
import { Severity, Status } from '@crossweave/proto'
import { firstFew, summarize } from '@crossweave/resource'
import { describeRead, nameOf } from '../reads.ts'
import type { Deciding } from './deciding.ts'
import { describeFailing } from './failing.ts'
import { isLiveUsage } from './removals.ts'
import { describeUnknownReadiness } from './unready.ts'

const MAX_FREEZES = 3
const MAX_ITEMS = 8
const MAX_ITEM_LENGTH = 300

/** Says what the XR waits for. The same state gives the same words, so that a repeated reconcile changes nothing. */
export function report(deciding: Deciding, graph: Graph): void {
  const { request, response, evaluation, draft, isOperation, outcome } = deciding
  const { awaitsHost } = evaluation
  const { observed } = request
  const waits = graph.waits ?? []
  const held = new Set(graph.held?.map(({ resource }) => resource))
  const ofHeld = waits.filter(({ by }) => by !== undefined && held.has(by))
  const ofLive = waits.filter(({ by }) => by !== undefined && !held.has(by))
  const postponed = [
    ...(graph.postponed ?? []).filter((key) => !isLiveUsage(observed.resources.get(key)?.resource)),
    ...outcome.postponedFields,
  ]
  const cycles = findCycles(
    ofHeld.flatMap(({ by, of }) => ('resource' in of ? [{ by: by as string, of, fields: [] }] : [])),
  )

  const describeSource = (wait: Wait): string => {
    const { of, lacking, silent } = wait
    if (silent) return `${describeRead(wait)}, which has no status (if it never has one, read it with known())`
    if (!lacking || 'requirement' in of) return describeRead(wait)
    const exists = !('resource' in of) || observed.resources.has(of.resource)
    return `${describeRead(wait)}, but ${nameOf(wait)} ${exists ? 'is ready and lacks it' : 'is not composed, and so lacks it'}`
  }
  const describeWait = (wait: Wait) =>
    `${[wait.by, wait.to].filter(Boolean).join(' ')} waits for ${describeSource(wait)}`

  const isStuck = ({ of, lacking, silent }: Wait) => 'requirement' in of || lacking || silent
  const isCause = ({ of }: Wait) => !('resource' in of && held.has(of.resource))

  const kept = section('Keeping observed values', ofLive.map(describeWait))
  const frozen = describeFreezes(graph.frozen ?? [])
  const undecided = section('Undecided until known', (graph.draft ?? []).map(describeSource))
  const deletions = section('Deletion is postponed', postponed)
  const awaited = [...ofHeld, ...ofLive, ...(graph.draft ?? [])]
  const message = [
    describeFailing(deciding, awaited),
    section(
      'Cycle',
      cycles.map((cycle) => [...cycle, cycle[0]].join(' -> ')),
    ),
    frozen,
    kept,
    section(
      'Held back',
      ...[ofHeld.filter(isStuck), ofHeld.filter(isCause), ofHeld].map((group) => group.map(describeWait)),
    ),
    deletions,
    undecided,
  ].filter(Boolean)
  const isComposed = message.length === 0 && held.size === 0
  // The XR's own fields hold nothing back, but one that will never come is worth a word.
  const lacking = section(
    'Left out',
    waits.filter(({ by, to, lacking }) => by === undefined && to && lacking).map(describeWait),
  )
  const unready = section('Not ready', describeUnknownReadiness(deciding))
  const text = [...(isComposed ? ['All resources are composed'] : message), lacking, unready].filter(Boolean).join('. ')

  // An Operation has no next pass, in which what it holds back could follow.
  const isFatal = !awaitsHost && (outcome.fatal.length > 0 || (isOperation && (held.size > 0 || frozen !== '')))
  const isWarning = ofLive.length > 0 || postponed.length > 0 || outcome.frozen.length > 0
  const reason = isComposed
    ? 'AllComposed'
    : isFatal
      ? 'FatalUnknowns'
      : isWarning
        ? 'ObservedUnknowns'
        : 'DesiredUnknowns'
  const [error] = awaitsHost ? [] : draft.errors
  if (error !== undefined) {
    const message = `The script stopped early, on a guess about a value that is not known yet: ${error}`
    response.results.push({ severity: Severity.WARNING, reason: 'StoppedOnGuess', message })
  }
  if (!isOperation)
    response.conditions.push({
      type: 'ResourcesComposed',
      status: isComposed ? Status.TRUE : Status.FALSE,
      reason,
      message: text,
    })
  if (isFatal || isWarning) {
    const warning = [frozen, kept, deletions, deletions && undecided].filter(Boolean).join('. ')
    response.results.push({
      severity: isFatal ? Severity.FATAL : Severity.WARNING,
      reason,
      message: isFatal ? text.replace('Keeping observed values', 'Live resources have unknowns') : warning,
    })
  } else if (isOperation && !isComposed && !awaitsHost) {
    // An Operation has no conditions.
    response.results.push({ severity: Severity.WARNING, reason, message: text })
  }
}

/** Where not all fit, those of an earlier group are shown first. */
function section(title: string, ...groups: (readonly string[])[]): string {
  const items = [...new Set(groups.flatMap((group) => group.toSorted()))]
  if (items.length === 0) return ''
  const cut = (item: string) => (item.length > MAX_ITEM_LENGTH ? `${item.slice(0, MAX_ITEM_LENGTH)}…` : item)
  const firstSorted = [...items.slice(0, MAX_ITEMS).sort().map(cut), ...items.slice(MAX_ITEMS)]
  return `${title}: ${firstFew(firstSorted, MAX_ITEMS).join('; ')}`
}

/** Where a pass froze, and how to write that line so that it need not. */
function describeFreezes(freezes: readonly Freeze[]): string {
  const described = freezes.map(({ place, does, advice, reads }) => {
    const where = place === undefined ? 'The script' : `${place.file}:${place.line}:${place.column}`
    return `${where} ${does}, and that rests on ${summarize(reads.map(describeRead).sort(), 1)}. ${advice}`
  })
  const shown = [...new Set(described)].slice(0, MAX_FREEZES)
  return shown.length === 0 ? '' : `Frozen: ${shown.join('. ')}`
}
