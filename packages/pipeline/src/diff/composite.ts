import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, lazy, RESERVED_CONDITION_TYPES } from '@crossweave/proto'
import { getField, type KubeObject, keyOf } from '@crossweave/resource'
import { applyDefaults } from '@crossweave/schemas'
import { type FieldChange, fieldChanges } from '../changes.ts'
import { conditionsOf, type StatusCondition, withoutTime } from '../host/conditions.ts'
import type { Connection } from '../host/connection.ts'
import type { Reconciled } from '../host/reconcile.ts'
import type { Inputs } from '../host/scene.ts'
import { objectAt, objectsAt, without } from '../json.ts'
import { conditionOf, nameOf } from '../live/standing.ts'
import { isServerSide } from '../schemas/admission.ts'
import { catalogOf } from '../schemas/catalog.ts'
import { MASK } from '../secrets/hide.ts'
import type { Mask } from '../secrets/mask.ts'
import { COMPOSED_MANAGER, lastAppliedTo } from './fields.ts'
import type { CompositeChanges, ConditionChange } from './model.ts'

/** The fields of an XR's status that Crossplane keeps for itself. */
const HOST_FIELDS = ['conditions', 'claimConditionTypes', 'connectionDetails', 'crossplane', 'lastHandledReconcileAt']

/** The second wrote the status of XRs in Resources mode. */
const STATUS_MANAGERS = ['apiextensions.crossplane.io/composite', 'crossplane']

export interface CompositeFacts {
  live: KubeObject
  reconciled: Reconciled
  /** As `writtenStatus` gives it. */
  status: JsonObject
  /** The Ready condition once new resources are up, if that can be foreseen. */
  eventually: StatusCondition | undefined
  /** The types of the conditions that the steps returned. */
  returned: ReadonlySet<string>
  /** The steps' inputs as text. */
  inputs: string
  /** Absent if the XR publishes no connection details, or its Secret is not known. */
  connection?: { before: Connection; after: Connection }
}

export function compareComposite(facts: CompositeFacts, mask: Mask): CompositeChanges {
  const { live, status, connection } = facts
  const ready = readinessOf(facts, mask)
  return {
    kind: live.kind,
    name: nameOf(keyOf(live)),
    status: mask.status(statusChanges(live, status), objectAt(live, 'status'), status),
    conditions: conditionChanges(facts, mask),
    ...(ready && { ready }),
    connection: connection ? connectionChanges(connection.before, connection.after) : [],
  }
}

/** Only what the pipeline wrote before can be removed. A null is a value like any other, where the XRD lets it be stored. */
export function statusChanges(live: KubeObject, status: JsonObject): FieldChange[] {
  return fieldChanges(appliedStatus(live), status, ['status']).flatMap((change) => {
    const before = change.before ?? getField(live, change.path)
    return isDeepStrictEqual(before, change.after) ? [] : { ...change, ...(before !== undefined && { before }) }
  })
}

/** The status that the pipeline wrote, as the API server would store it. */
export function writtenStatus({ states, xr }: Reconciled, inputs: Inputs): JsonObject {
  const status = lazy(states.at(-1)?.desired.composite?.resource).structAt('status')?.toJSON() ?? {}
  const schema = catalogOf(inputs).definitionOf(xr)?.schema.properties?.get('status')
  if (schema) applyDefaults(status, schema, { dropNulls: !isServerSide(inputs.composition) })
  return without(status, ...HOST_FIELDS)
}

export function appliedStatus(live: KubeObject): JsonObject {
  const status = without(objectAt(live, 'status'), ...HOST_FIELDS)
  const managers = objectsAt(live, 'metadata.managedFields')
  const isOurs = ({ manager }: JsonObject) => STATUS_MANAGERS.includes(String(manager))
  if (!managers.some((entry) => isOurs(entry) && getField(entry, ['fieldsV1', 'f:status']))) return status
  // `lastApplied` reads what the manager of composed resources owns, so the status is put to it as one's.
  const managedFields = managers.map((entry) => ({
    manager: isOurs(entry) ? COMPOSED_MANAGER : 'other',
    fieldsV1: objectAt(entry, 'fieldsV1'),
  }))
  return objectAt(lastAppliedTo({ metadata: { managedFields }, status }), 'status')
}

/** Apart from their times, and from `Responsive`, which older versions of Crossplane do not set. */
export function haveSameConditions(first: KubeObject, second: KubeObject): boolean {
  const [before, after] = [first, second].map((xr) =>
    conditionsOf(xr)
      .filter(({ type }) => type !== 'Responsive')
      .map(withoutTime),
  )
  return isDeepStrictEqual(before, after)
}

function conditionChanges({ live, reconciled, returned, inputs }: CompositeFacts, mask: Mask): ConditionChange[] {
  const shown = (condition: StatusCondition, hide = (message: string) => mask.text(message)) => ({
    ...condition,
    ...(condition.message && { message: hide(condition.message) }),
  })
  const shownLive = (condition: StatusCondition) => shown(condition, (message) => mask.liveText(message))
  const written = lazy(reconciled.states.at(-1)?.desired.composite?.resource).toJSON()
  return conditionsOf(reconciled.xr).flatMap((condition): ConditionChange[] => {
    const { type } = condition
    if (RESERVED_CONDITION_TYPES.includes(type)) return []
    const found = conditionOf(live, type)
    const [before, after] = [found && withoutTime(found), withoutTime(condition)]
    if (!before) return [{ type, after: shown(after) }]
    // A step that names the type, as a status hook does, sets it only at times.
    if (!returned.has(type))
      return conditionOf(written, type) || inputs.includes(type) ? [] : [{ type, before: shownLive(before) }]
    const isSame = (['status', 'reason', 'message'] as const).every(
      (field) => (before[field] ?? '') === (after[field] ?? ''),
    )
    return isSame ? [] : [{ type, before: shownLive(before), after: shown(after) }]
  })
}

function readinessOf({ live, reconciled, eventually }: CompositeFacts, mask: Mask): CompositeChanges['ready'] {
  const [old, next] = [live, reconciled.xr].map((xr) => conditionOf(xr, 'Ready'))
  const [before, after, inTheEnd] = [old, next, eventually].map((each) => each && each.status === 'True')
  if (before === undefined || after === undefined || (before === after && (!before || inTheEnd !== false)))
    return undefined
  const unready = inTheEnd === false ? eventually : after ? undefined : next
  // In Resources mode, a resource whose patch fails is unsynced, and that keeps the XR from being Ready.
  const synced = conditionOf(reconciled.xr, 'Synced')
  const unsynced = synced?.status === 'False' && synced.message ? mask.text(synced.message) : undefined
  const reason = unready && (unready.message ?? unsynced ?? 'a step sets the XR to not ready')
  return { before, after, ...(inTheEnd !== undefined && { eventually: inTheEnd }), ...(reason && { reason }) }
}

function connectionChanges(before: Connection, after: Connection): FieldChange[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().flatMap((key) => {
    const [was, is] = [before.get(key), after.get(key)]
    if (was && is && Buffer.compare(was, is) === 0) return []
    return { path: [key], ...(was && { before: MASK }), ...(is && { after: MASK }) }
  })
}
