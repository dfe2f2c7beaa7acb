import { Severity, Status } from '@crossweave/proto'
import { findCondition, firstFew } from '@crossweave/resource'
import { describe } from './identity.ts'
import type { LiveUsage } from './inventory.ts'
import type { Protection } from './protection.ts'
import { groupKind } from './updatable-kinds.ts'

const CONDITION = 'UsagesReady'
const REASON = 'UsageNotReady'
const LEAD =
  'A Usage is not Ready, and cannot be deleted, until Crossplane may update what it protects. Grant the verb in a ' +
  'ClusterRole with the label rbac.crossplane.io/aggregate-to-crossplane: "true"'

/** Every Usage starts unready. One of a kind that a default installation can update gets longer, for a busy host. */
const GRACE_MS = { doubtful: 10_000, updatable: 60_000 }

/** Says on the XR which Usages do not become Ready. Crossplane says so only in events on the Usage itself. */
export function explainUnreadyUsages(protection: Protection, unready: readonly LiveUsage[]): void {
  const { request, response } = protection
  const stuck = unready.filter((usage) => isStuck(protection, usage))
  const lineOf = ({ of }: LiveUsage) => `${describe(of)} needs "update" on ${groupKind(of)}`
  // An earlier step has made the event for its own.
  const own = stuck.filter(({ key }) => !protection.isWanted(key))
  protection.report(Severity.WARNING, REASON, LEAD, own.map(lineOf))

  const xr = request.observed.composite?.resource
  if (stuck.length > 0) {
    const message = `${LEAD}: ${firstFew([...new Set(stuck.map(lineOf))].sort(), 5).join('; ')}`
    response.conditions.push({ type: CONDITION, status: Status.FALSE, reason: REASON, message })
  } else if (xr && findCondition(xr, CONDITION)) {
    // A condition stays on the XR until it is overwritten.
    response.conditions.push({ type: CONDITION, status: Status.TRUE, reason: 'Available' })
  }
}

/** Whether a Usage has yet to be created, or has not had its time to become Ready. */
export function isStarting(usage: LiveUsage | undefined): boolean {
  return usage === undefined || ageOf(usage) <= GRACE_MS.updatable
}

function isStuck({ inventory, isUpdatable }: Protection, usage: LiveUsage): boolean {
  const { of } = usage
  const ofKey = inventory.keyOf(of)
  // The label shows that the update went through.
  if (ofKey !== undefined && inventory.observed(ofKey)?.at('metadata', 'labels', 'crossplane.io/in-use')) return false
  const age = ageOf(usage)
  if (ofKey !== undefined || isUpdatable(of)) return age > GRACE_MS.updatable
  return Number.isNaN(age) || age > GRACE_MS.doubtful
}

function ageOf({ object }: LiveUsage): number {
  return Date.now() - Date.parse(object.stringAt('metadata', 'creationTimestamp') ?? '')
}
