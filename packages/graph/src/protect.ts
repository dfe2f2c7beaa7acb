import { type FunctionRequest, type FunctionResponse, Ready, Severity } from '@crossweave/proto'
import { compare, findCondition, firstFew } from '@crossweave/resource'
import { type Arc, breakCycles } from './break-cycles.ts'
import { findComposedUsages } from './composed-usages.ts'
import { DelayedDeletions } from './delay-deletion.ts'
import { idOf } from './identity.ts'
import type { LiveUsage } from './inventory.ts'
import { judgeLeftovers, type Leftover } from './leftovers.ts'
import { type Link, linkEdges } from './links.ts'
import { deleteNestedXrsInForeground } from './nested-xrs.ts'
import type { ProtectOptions } from './options.ts'
import { type Planned, pairId, planUsages } from './plan.ts'
import { type Protection, startProtection } from './protection.ts'
import { wouldReplay } from './replay.ts'
import { holdsSettings } from './required.ts'
import { runAgainSoon, runAgainSoonIfThrottled } from './ttl.ts'
import { explainUnreadyUsages, isStarting } from './unready-usages.ts'
import { type Usage, writeUsage } from './usage.ts'

/**
 * Adds the Usages of `options.edges` to `response.desired`, and delays the deletion of what is dropped until nothing
 * uses it. Call it last, once the response has its resources, context and requirements.
 *
 * It only ever adds to desired state, and lets go of something only on the host's word, so every response is safe to
 * apply, whether or not its requirements have been answered.
 */
export function protect(request: FunctionRequest, response: FunctionResponse, options: ProtectOptions): void {
  const protection = startProtection(request, response, options)
  const { inventory, steps } = protection
  const composed = findComposedUsages(protection)
  const covered = new Set(composed.map(({ byKey, of }) => pairId(byKey ?? '', of)))
  const links = linkEdges(protection)
  const open = covered.size === 0 ? links : links.filter(({ byKey, of }) => !of || !covered.has(pairId(byKey, of)))
  const protectedAlready = composed.map(({ of }) => of)
  const planned = planUsages(protection, open, protectedAlready).filter(({ key }) => !protection.isWanted(key))

  const plannedKeys = new Set(inventory.usages.size > 0 ? planned.map(({ key }) => key) : [])
  const unplanned = [...inventory.usages.values()]
    .filter((usage) => !plannedKeys.has(usage.key) && !protection.isWanted(usage.key) && protection.isOurs(usage))
    .sort((a, b) => compare(a.key, b.key))
  const leftovers = judgeLeftovers(protection, unplanned, links)
  awaitSuccessors(leftovers, planned)
  const cyclic = findCyclic(protection, composed, open, planned, leftovers)

  const deletions = new DelayedDeletions(protection)
  const dependents = new Set<string>()
  const unready: LiveUsage[] = []
  for (const { key, byKey, ofKey, of } of composed) {
    if (byKey === undefined) continue
    if (protection.protects(byKey, ofKey === undefined ? of : { resource: ofKey })) dependents.add(byKey)
    const live = inventory.usages.get(key)
    if (!live) continue
    deletions.blockedBy(ofKey, `${byKey} uses it`, true)
    if (!isReadyUsage(live)) unready.push(live)
  }
  for (const { key, link, usage, live } of planned) {
    if (!cyclic.has(link)) {
      const ready = isReadyUsage(live)
      // An XR that only gains Usages stays Ready, or whatever tests its readiness would act on that.
      emit(protection, key, usage, ready || (wasReady(request) && isStarting(live)))
      if (!ready) runAgainSoon(response)
      dependents.add(link.byKey)
      if (live && !ready) unready.push(live)
      if (!protection.isWanted(link.ofKey ?? link.byKey)) deletions.blockedBy(link.ofKey, `${link.byKey} uses it`, true)
    } else if (live) {
      leftovers.push({ usage: live, byKey: link.byKey, ofKey: link.ofKey, stays: undefined })
    }
  }
  const kept = leftovers.filter((leftover) => retire(protection, leftover, cyclic.has(leftover), deletions))
  const delayed = [...kept.map(({ usage }) => usage.key), ...deletions.apply()]
  for (const { byKey } of kept) if (byKey !== undefined) dependents.add(byKey)
  deleteNestedXrsInForeground(protection, dependents)
  explainUnreadyUsages(protection, unready)

  if (options.draft || options.held?.length) {
    response.desired.composite = { ...response.desired.composite, ready: Ready.FALSE }
  }
  if (!wasReady(request)) runAgainSoonIfThrottled(request, response)
  if (!options.final) steps.record(delayed)
}

/** Several dependents may share one Usage of their settings. When it passes to another, the old one goes last. */
function awaitSuccessors(leftovers: readonly Leftover[], planned: readonly Planned[]): void {
  if (leftovers.length === 0) return
  const shared = planned.filter(({ link, usage }) => link.ofKey === undefined && holdsSettings(usage.of))
  const pending = new Set(shared.map(({ usage }) => idOf(usage.of)))
  for (const { usage, live } of shared) if (isReadyUsage(live)) pending.delete(idOf(usage.of))
  for (const leftover of leftovers) {
    if (pending.has(idOf(leftover.usage.of))) leftover.stays ??= 'protects it until another Usage is Ready'
  }
}

/** Takes a leftover Usage one step towards its end. True if it is still desired. */
function retire(
  protection: Protection,
  { usage, ofKey, stays }: Leftover,
  cyclic: boolean,
  deletions: DelayedDeletions,
): boolean {
  const replays = wouldReplay(protection.inventory, usage, ofKey)
  const harmless = replays ? { ...usage, replayDeletion: false } : usage
  if (stays && !cyclic) {
    emit(protection, usage.key, harmless, true)
    deletions.blockedBy(ofKey, `${usage.byKey} ${stays}`, protection.options.draft)
    return true
  }
  // An earlier step that holds on to the Usage has the last word.
  const heldEarlier = protection.steps.delayed.has(usage.key) && protection.response.desired.resources.has(usage.key)
  if (!replays && !heldEarlier && deletions.release(ofKey, usage)) return false
  if (!heldEarlier) emit(protection, usage.key, harmless, true)
  if (replays) runAgainSoon(protection.response)
  deletions.blockedBy(ofKey, 'its Usages are being deleted')
  return true
}

/** The links and leftovers whose Usages would deadlock deletion. */
function findCyclic(protection: Protection, composed: Arc[], links: Link[], planned: Planned[], leftovers: Leftover[]) {
  const staying = leftovers.filter(({ stays }) => stays)
  // A draft drops nothing, so there it is the new Usage that gives way.
  const fixed: Arc[] = protection.options.draft
    ? [...staying, ...planned.flatMap((plan) => (plan.live ? plan.link : []))]
    : []
  const isFixed = new Set(fixed)
  const tiers = [links.filter((link) => !link.inferred), links.filter((link) => link.inferred), staying]
  const cyclic = breakCycles(
    [...composed, ...fixed],
    tiers.map((tier) => tier.filter((arc: Arc) => !isFixed.has(arc))),
  )
  const routes = new Set<readonly string[]>()
  for (const [arc, cycle] of cyclic) if (!('stays' in arc)) routes.add(cycle)
  protection.report(
    Severity.WARNING,
    'DependencyCycle',
    'Usages in a cycle would block deletion for ever, so these are not protected in full',
    [...routes].map((cycle) => firstFew([...cycle, ...cycle.slice(0, 1)], 50).join(' -> ')),
  )
  return cyclic
}

function emit({ response, inventory, steps }: Protection, key: string, usage: Usage, ready: boolean): void {
  const resource = writeUsage(usage, inventory.xrNamespace, steps.position)
  response.desired.resources.set(key, { resource, ready: ready ? Ready.TRUE : Ready.UNSPECIFIED })
}

function isReadyUsage(usage: LiveUsage | undefined): boolean {
  return usage !== undefined && findCondition(usage.object, 'Ready')?.status === 'True'
}

function wasReady({ observed }: FunctionRequest): boolean {
  const xr = observed.composite?.resource
  return !!xr && findCondition(xr, 'Ready')?.status === 'True'
}
