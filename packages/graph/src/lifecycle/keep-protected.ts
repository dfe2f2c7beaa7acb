import { type FunctionRequest, type FunctionResponse, type LazyStruct, Ready } from '@crossweave/proto'
import { lastApplied, summarize } from '@crossweave/resource'
import { annotationOf, formatIdentity, isSameKind, parseIdentity } from '../identity.ts'
import { DELETION_ATTEMPT, Inventory } from '../inventory.ts'
import { isGone } from '../lookups.ts'
import type { Change } from '../model.ts'
import { mergeChanges, reportChanges } from './changes.ts'
import { addGuards, type GuardOptions, guardKey } from './guards.ts'
import { type Kept, type Marks, readMarks, withMarks } from './marks.ts'

export interface KeepOptions extends GuardOptions {
  /** What this step's script set `protect` to. */
  stated?: ReadonlyMap<string, boolean>
  earlierChanges?: readonly Change[]
  changes?: readonly Change[]
}

export interface Keeping {
  /** What is desired only as it was last applied. */
  kept: Map<string, Kept>
  changes: Change[]
}

/**
 * Enforces `protect`, which is a mark on the live object and needs no script: keeps the object desired as its kind,
 * guards it, and says on the XR what was refused. Each step does so afresh, once its response has its resources.
 */
export function keepProtected(request: FunctionRequest, response: FunctionResponse, options: KeepOptions): Keeping {
  const { resources } = response.desired
  const inventory = new Inventory(request, response)
  const changes = [...(options.changes ?? [])]
  const kept = new Map<string, Kept>()
  const names = new Map<string, string>()

  for (const key of [...new Set([...resources.keys(), ...inventory.live.keys()])].sort()) {
    const entry = resources.get(key)
    const desired = inventory.desired(key)
    const live = inventory.observed(key)
    const before = readMarks(live, key)
    let marks = readMarks(desired, key)
    if (marks.guard) {
      resources.delete(key)
      continue
    }
    const stated = options.stated?.get(key) ?? readMarks(request.desired.resources.get(key)?.resource, key).protect
    const protect = stated ?? before.protect
    const name = (marks.place ?? before.place)?.key ?? key
    const composed = marks.kept === 'dropped' ? undefined : desired
    const isLost = live !== undefined && (composed === undefined || !isSameKind(composed, live))
    const awaits = isLost && !protect ? guardsLeft(request, response, inventory, key, before) : []
    const isRefused = isLost && (protect || before.protect || awaits.length > 0)
    if (isRefused)
      marks = { ...before, place: marks.place ?? before.place, awaits, kept: composed ? 'unchanged' : 'dropped' }
    if (isRefused || protect || before.protect) {
      const resource = withMarks(isRefused ? lastApplied(live) : desired, { ...marks, protect })
      resources.set(key, { ...entry, resource, ready: entry ? entry.ready : Ready.TRUE })
    }
    if (marks.kept) kept.set(key, marks.kept)
    if (!protect) continue
    names.set(key, name)
    if (isRefused) changes.push({ resource: key, reason: 'Protected', message: explain(name, composed) })
    else if (annotationOf(live, DELETION_ATTEMPT))
      changes.push({
        resource: key,
        reason: 'DeletionRefused',
        message: `A deletion of ${name} was refused. To allow it, ${release(name)}`,
      })
  }

  const [first] = names.keys()
  if (first !== undefined && annotationOf(request.observed.composite?.resource, DELETION_ATTEMPT)) {
    const message = `A deletion of the XR was refused. To allow it, set protect = false on ${summarize([...names.values()])}`
    changes.push({ resource: first, reason: 'DeletionRefused', message })
  }
  addGuards(request, response, inventory, [...names.keys()], options)
  const { earlierChanges = [] } = options
  const merged = mergeChanges(earlierChanges, changes, kept)
  reportChanges(request, response, merged, earlierChanges.length > 0)
  return { kept, changes: merged }
}

/** How a message ends that refuses something for `protect`. */
export const release = (key: string): string => `write this.resources[${JSON.stringify(key)}].protect = false`

/** A dropped guard is no longer observed, yet refuses deletions until it has really gone. */
function guardsLeft(
  request: FunctionRequest,
  response: FunctionResponse,
  inventory: Inventory,
  key: string,
  before: Marks,
): string[] {
  const guard = inventory.otherUsages.get(guardKey(key))
  if (guard) return [formatIdentity(guard)]
  const awaited = before.protect === false ? (before.awaits ?? []) : []
  return awaited.filter((text) => {
    const identity = parseIdentity(text)
    return identity && !isGone(request, response, identity)
  })
}

function explain(key: string, otherKind: LazyStruct | undefined): string {
  return otherKind === undefined
    ? `${key} is no longer composed, but is protected, so it is kept. To delete it, ${release(key)}`
    : `${key} is protected, so it stays as it is and does not become a ${otherKind.stringAt('kind')} of ${otherKind.stringAt('apiVersion')}. To allow that, ${release(key)}`
}
