import { type Graph, type Keeping, keepProtected, type Marks, renameGraph } from '@crossweave/graph'
import { type DesiredResource, type JsonObject, toJson } from '@crossweave/proto'
import type { HostOptions } from '../../options.ts'
import type { Deciding } from '../deciding.ts'
import { holdings, keepSecretsOfProtected } from './holdings.ts'
import { leaveToOthers } from './ignore.ts'
import { Placing } from './placing.ts'
import { isComposedEarlier, replacementsOf } from './replacements.ts'
import { retireSpares } from './retire.ts'

export interface Placed {
  /** With Crossplane's keys. */
  graph: Graph
  kept?: Keeping['kept']
  /** Crossplane's key for one of the script's. */
  targetOf(key: string): string
  /** The other way. */
  keyOf(under: string): string
}

/** Puts the response's resources under Crossplane's keys, and moves, replaces, protects and ignores as the script asks. */
export function place(deciding: Deciding, graph: Graph, { crossplaneV1 }: HostOptions): Placed {
  const { view, evaluation, response, draft } = deciding
  const placing = new Placing(deciding, graph)
  const desired = response.desired.resources
  placeResources(placing)
  for (const [under, entry] of view.aside)
    if (!placing.resources.has(under) && !isDeleted(placing, under)) placing.resources.set(under, entry)
  retireSpares(placing)
  keepSecretsOfProtected(placing)
  tellOfMoves(placing)

  const targetOf = (key: string) =>
    placing.targets.get(key) ?? placing.instancesOf(key)[0]?.under ?? placing.freeKey(key)
  const inService = (key: string) => placing.instancesOf(key)[0]?.under ?? targetOf(key)
  const stated = new Map<string, boolean>()
  for (const { key, protect } of evaluation.resources.values()) {
    const [current, ...spares] = placing.instancesOf(key)
    if (protect === undefined || (current ? draft.isFrozen : !desired.has(key))) continue
    stated.set(inService(key), protect)
    // Until a replacement ends, the data may be in any object that has been in service.
    for (const { under, pending } of spares) if (!pending || !protect) stated.set(under, protect)
  }
  const renamed = renameGraph(graph, { written: targetOf, read: inService })
  const keys = new Map([...placing.targets].map(([key, under]) => [under, key]))

  response.desired.resources = placing.resources
  const earlierChanges = view.graph().changes
  const { kept, changes } = keepProtected(view.actual, response, {
    stated,
    crossplaneV1,
    earlierChanges,
    changes: placing.changes,
  })
  delete renamed.changes
  return {
    graph: changes.length > 0 ? { ...renamed, changes } : renamed,
    kept,
    targetOf,
    keyOf: (under) => keys.get(under) ?? under,
  }
}

function placeResources(placing: Placing): void {
  const { response, view } = placing.deciding
  const replacements = replacementsOf(placing)
  const changing = new Set([...replacements].flatMap(([key, { changed }]) => (changed.length > 0 ? [key] : [])))
  const holdsOf = holdings(placing)
  for (const [key, entry] of response.desired.resources) {
    const replacement = replacements.get(key)
    const marks: Marks = {
      holds: holdsOf(key),
      written: replacement?.record,
      late: (replacement ? isComposedEarlier(view, key) : view.earlier.get(key)?.marks.late) || undefined,
      former: formerKeys(placing, key),
    }
    if (!replacement?.place(marks, changing)) update(placing, key, entry, marks)
  }
}

function formerKeys(placing: Placing, key: string): string[] {
  const { evaluation, view } = placing.deciding
  const stated = placing.isMoveCertain(key) ? (evaluation.resources.get(key)?.lifecycle?.movedFrom ?? []) : []
  const recorded = (view.earlier.get(key) ?? placing.instancesOf(key)[0])?.marks.former ?? []
  return [...new Set([...recorded, ...stated.map((move) => move.key)])]
}

/** Writes a resource to the object that stands for it. */
function update(placing: Placing, key: string, entry: DesiredResource, marks: Marks): void {
  const { evaluation, draft, view } = placing.deciding
  const [current, ...others] = placing.instancesOf(key)
  const earlier = view.earlier.get(key)
  // An earlier script step has chosen the object, and may be replacing it.
  const chosen = earlier && [current, ...others].find((one) => one?.under === earlier.under && one.key === key)
  const isChosen = earlier?.marks.place !== undefined || (chosen === current && earlier?.under === current?.under)
  const live = isChosen ? chosen : current
  const fresh = { key, under: placing.freeKey(key), serial: 1 }
  const at = isChosen && earlier?.marks.place ? { ...earlier.marks.place, key, was: current?.was } : (live ?? fresh)

  const { lifecycle, isComposed } = evaluation.resources.get(key) ?? {}
  const ignored = (isComposed && lifecycle?.ignoreChanges) || []
  const resource =
    live && ignored.length > 0
      ? leaveToOthers(toJson(entry.resource) as JsonObject, ignored, live.object)
      : entry.resource
  const written = marks.written ?? earlier?.marks.written ?? (draft.removesNothing ? live?.marks.written : undefined)
  const late = written && written === live?.marks.written ? live.marks.late : marks.late
  placing.put(at, { ...entry, resource }, { ...marks, written, late, kept: earlier?.marks.kept })
  placing.targets.set(key, at.under)
}

/** Whether this step has removed the resource that an earlier step kept this object for. */
function isDeleted({ view, deciding }: Placing, under: string): boolean {
  const key = [...view.instances().values()].flat().find((instance) => instance.under === under)?.key
  return key !== undefined && view.earlier.has(key) && !deciding.response.desired.resources.has(key)
}

function tellOfMoves(placing: Placing): void {
  const { evaluation, view, outcome } = placing.deciding
  for (const key of outcome.mayBeMoved) {
    placing.say(
      { under: key },
      'Moving',
      `${key} is not created, as its call of movedFrom rests on a value that is not known. Call it right after starting the resource`,
    )
  }
  for (const [key, [current]] of view.instances()) {
    const old = current?.was?.at(-1)
    if (current === undefined || old === undefined) continue
    if (view.findings.moves.get(old) === key) placing.say(current, 'Moving', `${key} is being moved from ${old}`)
    else if (evaluation.resources.get(key)?.lifecycle?.movedFrom.length)
      placing.say(
        current,
        'Moved',
        `${key} has been moved from ${old}, and this XR no longer needs the call of movedFrom`,
      )
  }
}
