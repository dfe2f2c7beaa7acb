import { Severity } from '@crossweave/proto'
import { append } from './collections.ts'
import { groupOf, type Identity, idOf } from './identity.ts'
import type { Inventory, LiveUsage } from './inventory.ts'
import { describeLink, type Link } from './links.ts'
import { place, usesV2 } from './placement.ts'
import type { Protection } from './protection.ts'
import { writeReason } from './reasons.ts'
import { mayReplay } from './replay.ts'
import { type Candidate, limitRequired } from './required.ts'
import { type Placement, type Usage, usageKey } from './usage.ts'

/** The Usage for a link. `key` is empty until one is chosen. */
export interface Planned {
  key: string
  link: Link
  usage: Usage
  live: LiveUsage | undefined
}

/**
 * A Usage for each link whose ends both exist. One that is observed keeps its key and kind, so it is not replaced.
 * `protectedAlready` are the objects of the Usages that the user or an earlier step composed.
 */
export function planUsages(protection: Protection, links: readonly Link[], protectedAlready: Identity[]): Planned[] {
  const { inventory, options } = protection
  const v2 = usesV2(protection.request, inventory, options)
  const findLive = liveUsageFinder(protection)
  const candidates: Candidate[] = []
  for (const link of links) {
    const { by, of, byKey, ofKey } = link
    if (!by || !of || !protection.isWanted(byKey)) continue
    const live = findLive(link, by, of)
    // A new Usage would come too late for what is deleted in this very reconcile.
    if (ofKey !== undefined && !protection.isWanted(ofKey) && !(live && protection.isOurs(live))) continue
    candidates.push({ link, by, of, live })
  }

  const planned: Planned[] = []
  const unprotected: string[] = []
  for (const { link, by, of, live } of limitRequired(protection, candidates, protectedAlready)) {
    const placement: Placement | string = live ?? place(by, of, inventory.xrNamespace, v2)
    if (typeof placement === 'string') {
      unprotected.push(`${describeLink(link)}, but ${placement}`)
      continue
    }
    const { apiVersion, kind, namespace } = placement
    const replayDeletion = options.replayDeletion !== false && mayReplay(inventory, link.ofKey)
    // A draft may have skipped the very reads that the reason lists.
    const reason = (options.draft && live?.reason) || writeReason(link)
    const usage = { apiVersion, kind, namespace, by, of, reason, replayDeletion }
    planned.push({ key: live?.key ?? '', link, usage, live })
  }

  for (const { link } of chooseKeys(protection, planned))
    unprotected.push(`${describeLink(link)}, but its key is taken`)
  protection.report(Severity.WARNING, 'UnprotectedDependency', 'No Usage can protect these dependencies', unprotected)
  return planned.filter(({ key }) => key)
}

function liveUsageFinder({ inventory, isWanted }: Protection) {
  if (inventory.usages.size + inventory.otherUsages.size === 0) return () => undefined
  const byDependent = new Map<string, LiveUsage[]>()
  const pairOf = (byKey: string, of: Identity) => `${byKey}\0${of.name}`
  for (const usage of inventory.usages.values()) append(byDependent, pairOf(usage.byKey, usage.of), usage)

  return (link: Link, by: Identity, of: Identity): LiveUsage | undefined => {
    const { byKey } = link
    const namespace = inventory.xrNamespace ?? by.namespace ?? of.namespace
    let found: LiveUsage | undefined
    for (const live of byDependent.get(pairOf(byKey, of)) ?? []) {
      if (live.namespace !== namespace || live.of.kind !== of.kind) continue
      if (live.of.apiVersion !== of.apiVersion && groupOf(live.of.apiVersion) !== groupOf(of.apiVersion)) continue
      // function-pythonic leaves out the empty namespace of a cluster-scoped `of`. Such a Usage is mended in place.
      const mendable = !of.namespace && live.key === usageKey(byKey, of, undefined) && !inventory.keyOf(live.of)
      if ((live.of.namespace === of.namespace || mendable) && (!found || live.key < found.key)) found = live
    }
    if (found || inventory.otherUsages.size === 0) return found

    // So is one that somebody edited until it no longer names this pair.
    const key = usageKey(byKey, of, keyNamespace(inventory, link))
    const edited = inventory.otherUsages.get(key)
    if (!edited || edited.namespace !== namespace || isWanted(key)) return undefined
    return { ...edited, key, byKey, by, of, replayDeletion: true }
  }
}

/** Gives a key to each new Usage, and returns those for which none is free. */
function chooseKeys({ request, response, inventory }: Protection, planned: readonly Planned[]): Planned[] {
  const fresh = planned.filter(({ key }) => !key)
  const rivals = new Map<string, Planned[]>()
  for (const plan of fresh) {
    append(rivals, usageKey(plan.link.byKey, plan.usage.of, keyNamespace(inventory, plan.link)), plan)
  }

  const chosen = new Set<string>()
  const isFree = (key: string) =>
    !chosen.has(key) && !request.observed.resources.has(key) && !response.desired.resources.has(key)
  const qualifiedKey = ({ link, usage: { of } }: Planned) =>
    [keyNamespace(inventory, link), of.namespace].map((name) => usageKey(link.byKey, of, name, true)).find(isFree)
  for (const [plain, plans] of rivals) {
    for (const plan of plans) {
      plan.key = plans.length === 1 && isFree(plain) ? plain : (qualifiedKey(plan) ?? '')
      chosen.add(plan.key)
    }
  }
  return fresh.filter(({ key }) => !key)
}

/** The namespace that the composition wrote, or the observed one of a required resource. */
function keyNamespace(inventory: Inventory, { ofKey, of }: Link): string | undefined {
  return ofKey === undefined ? of?.namespace : inventory.desiredNamespace(ofKey)
}

/** The same for two Usages of the same pair. */
export const pairId = (byKey: string, of: Identity): string => `${byKey}\0${idOf(of)}`
