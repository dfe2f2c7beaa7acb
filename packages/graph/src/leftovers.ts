import { type LazyStruct, Ready, toJson } from '@crossweave/proto'
import { findCondition, isReady, parseFieldPath } from '@crossweave/resource'
import { append } from './collections.ts'
import type { LiveUsage } from './inventory.ts'
import type { Link } from './links.ts'
import { isGone } from './lookups.ts'
import type { Wait } from './model.ts'
import type { Protection } from './protection.ts'
import { readReason } from './reasons.ts'

/** An observed Usage that no current pair of live resources calls for. */
export interface Leftover {
  usage: LiveUsage
  /** The key of each end that is still observed. */
  byKey: string | undefined
  ofKey: string | undefined
  /** Why it stays, as a clause about the dependent. Without one it may go. */
  stays: string | undefined
}

export function judgeLeftovers(
  protection: Protection,
  usages: readonly LiveUsage[],
  links: readonly Link[],
): Leftover[] {
  if (usages.length === 0) return []
  const { inventory, options } = protection
  const held = new Set(options.held?.map(({ resource }) => resource))
  const linksOf = new Map<string, Link[]>()
  for (const link of links) append(linksOf, link.byKey, link)
  const waitsOf = new Map<string | undefined, Wait[]>()
  for (const wait of options.waits ?? []) append(waitsOf, wait.by, wait)
  const waitingOf = new Map<string, string[]>()

  function whyItStays(usage: LiveUsage, byKey: string | undefined, ofKey: string | undefined): string | undefined {
    if (options.draft) return 'may still need it, as long as a script branches on an unknown value'
    const ofDropped = ofKey !== undefined && !protection.isWanted(ofKey)
    const key = byKey ?? usage.byKey
    const comingBack = !inventory.live.has(key) && (protection.isWanted(key) || held.has(key))
    const ownLinks = linksOf.get(key) ?? []

    if (byKey === undefined) {
      const stillUsed = !ofDropped || ownLinks.some((link) => link.ofKey === ofKey)
      if (comingBack && stillUsed) return 'is being created again'
      // A dropped resource is no longer observed while it terminates.
      return isGone(protection.request, protection.response, usage.by) ? undefined : 'is being deleted'
    }
    if (options.kept?.has(byKey)) return 'is kept as it was'
    if (!protection.isWanted(byKey)) return 'is being deleted'
    if (!protection.protects(byKey, ofKey === undefined ? usage.of : { resource: ofKey })) return undefined

    const waits = waitsOf.get(byKey) ?? []
    if (ofKey === undefined && (waits.length > 0 || ownLinks.some((link) => !link.of))) return 'waits for its source'
    const waiting = waitingOf.get(byKey) ?? waitingFields(protection, waits, ownLinks)
    waitingOf.set(byKey, waiting)
    if (keepsOldValue(usage, waiting)) return 'keeps a value from it'
    if (ofDropped && hasChangePending(protection, usage, byKey)) return 'is being updated'
    if (isUnsettled(protection, usage, byKey)) return 'is not ready'
    // A dropped source is exempt: it may be dropped for being broken.
    if (ofKey !== undefined && !ofDropped && isUnsettled(protection, usage, ofKey)) return 'may still need it'
    return undefined
  }

  return usages.map((usage) => {
    const byKey = inventory.keyOfDependent(usage.by)
    const ofKey = inventory.keyOf(usage.of)
    return { usage, byKey, ofKey, stays: whyItStays(usage, byKey, ofKey) }
  })
}

/** The fields that read an unknown value, and so still hold the one they had. */
function waitingFields({ inventory }: Protection, waits: readonly Wait[], links: readonly Link[]): string[] {
  const waiting = waits.flatMap(({ to }) => to ?? [])
  for (const { ofKey, fields } of links) {
    if (ofKey === undefined) continue
    const source = inventory.observed(ofKey)
    const settled = source && isReady(source)
    for (const { to, from } of fields) if (!settled && valueAt(source, from) === undefined) waiting.push(to)
  }
  return [...new Set(waiting.map(outsideLists))]
}

function keepsOldValue(usage: LiveUsage, waiting: readonly string[]): boolean {
  const old = readReason(usage.reason).fields.map(({ to }) => outsideLists(to))
  return waiting.some((a) => old.some((b) => a.startsWith(b) || b.startsWith(a)))
}

/** An unknown inside a list keeps the whole list as it was. The dot makes a prefix end at a whole name. */
const outsideLists = (path: string) => `${path.replace(/\[.*/s, '')}.`

/** Whether a field that used the source has a new value which the cluster has not accepted yet. */
function hasChangePending({ inventory }: Protection, usage: LiveUsage, byKey: string): boolean {
  return readReason(usage.reason).fields.some(({ to }) => {
    const desired = valueAt(inventory.desired(byKey), to)
    const observed = valueAt(inventory.observed(byKey), to)
    return typeof desired === 'string' && typeof observed === 'string' && desired !== observed
  })
}

/** A kind that reports a status but never a Ready condition counts as settled, or its Usages would never go. */
function isUnsettled({ inventory, response }: Protection, usage: LiveUsage, key: string): boolean {
  const observed = inventory.observed(key)
  if (!observed || isReady(observed)) return false
  if (findCondition(observed, 'Ready')) return true
  // An inferred edge vanishes with the status that showed it. A declared one does not, so its end was meant.
  if (!readReason(usage.reason).inferred) return false
  if (response.desired.resources.get(key)?.ready === Ready.TRUE) return false
  return !observed.structAt('status')?.keys().length || observed.at('spec', 'forProvider') !== undefined
}

function valueAt(object: LazyStruct | undefined, path: string) {
  try {
    return toJson(object?.at(...parseFieldPath(path)))
  } catch {
    // A reason is free text, which anyone may have edited.
    return undefined
  }
}
