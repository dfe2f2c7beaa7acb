import { isOwnKey } from '@crossweave/graph'
import {
  type Condition,
  type FunctionResponse,
  type JsonObject,
  Ready,
  Status,
  toJson,
  type WritableObject,
} from '@crossweave/proto'
import { labelOf, raw } from '@crossweave/tracking'
import { bytesOf } from '../members/connection.ts'
import { targetOf } from '../members/events.ts'
import { describeType } from '../members/hosts.ts'
import { isUnresolved, type Pass } from '../pass.ts'
import { StepError } from '../run/find-class.ts'
import { fillHoles, isMap } from './keep.ts'
import type { Outcome } from './outcome.ts'
import { type RenderOptions, render } from './render.ts'

/** The parts of an XR's status that Crossplane writes. */
const HOST_STATUS = new Set([
  'conditions',
  'connectionDetails',
  'claimConditionTypes',
  'crossplane',
  'observedGeneration',
])
const REPORTING: RenderOptions = { accept: (_label, usable) => usable }

/** Writes the XR's status, connection details and readiness. What is unknown keeps its last value. */
export function settleComposite(pass: Pass, response: FunctionResponse, outcome: Outcome, isDraft: boolean): void {
  const earlier = pass.request.desired.composite
  let json: JsonObject | undefined
  if (pass.opened.desired !== undefined) {
    const rendered = render(pass.t, pass.opened.desired, REPORTING)
    outcome.carry([], rendered)
    json = fillHoles(rendered.json, rendered.holes, (path) => {
      if (path.length > 1) return path[0] === 'status' ? toJson(pass.xr.at(...path)) : undefined
      return path.length === 0
        ? { status: lastStatus(pass) ?? {} }
        : path[0] === 'status'
          ? lastStatus(pass)
          : undefined
    })
  }
  const last = isDraft ? lastStatus(pass) : undefined
  if (last !== undefined) json = withMissing(json ?? earlier?.resource.toJSON() ?? {}, { status: last })

  const stated = pass.composite === undefined ? undefined : pass.member('ready')
  let ready = isUnresolved(pass.t, labelOf(stated))
    ? Ready.FALSE
    : raw(stated) == null
      ? Ready.UNSPECIFIED
      : raw(stated)
        ? Ready.TRUE
        : Ready.FALSE
  // The host counts only the resources that are desired.
  if (isDraft || outcome.held.length > 0) ready = Ready.FALSE
  const connectionDetails = connectionDetailsOf(pass, outcome, isDraft)
  if (json === undefined && connectionDetails === undefined && ready === (earlier?.ready ?? Ready.UNSPECIFIED)) return
  const resource = json !== undefined && Object.keys(json).length > 0 ? json : json ? undefined : earlier?.resource
  response.desired.composite = { resource, connectionDetails: connectionDetails ?? earlier?.connectionDetails, ready }
}

/** The context, without what is unknown. */
export function settleContext(pass: Pass, outcome: Outcome): WritableObject {
  const before = pass.request.context?.toObject() ?? {}
  if (pass.opened.context === undefined) return before
  const rendered = render(pass.t, pass.opened.context)
  outcome.carry(['context'], rendered)
  const own = Object.entries(before).filter(([key]) => isOwnKey(key))
  return { ...fillHoles(rendered.json, rendered.holes, () => undefined), ...Object.fromEntries(own) }
}

export function outputOf(pass: Pass): JsonObject | undefined {
  if (pass.opened.output === undefined) return undefined
  const { json, holes } = render(pass.t, pass.opened.output, REPORTING)
  return fillHoles(json, holes, () => undefined)
}

export function ttlOf(pass: Pass): number | undefined {
  const ttl = pass.member('ttl')
  if (pass.composite === undefined || !labelOf(ttl).onlyGuessed) return 60
  const seconds = raw(ttl)
  if (seconds == null) return undefined
  if (typeof seconds === 'number' && seconds >= 0 && Number.isFinite(seconds)) return seconds
  throw new StepError(
    `this.ttl must be a number of seconds, and not ${typeof seconds === 'number' ? seconds : describeType(seconds)}`,
  )
}

export function conditionsOf(pass: Pass): Condition[] {
  return [...pass.conditions].map(([type, { status, reason, message, claim }]) => ({
    type,
    status: status === undefined ? Status.UNKNOWN : status ? Status.TRUE : Status.FALSE,
    reason: reason ?? '',
    message,
    target: claim === undefined ? undefined : targetOf(claim),
  }))
}

function connectionDetailsOf(pass: Pass, outcome: Outcome, isDraft: boolean): Map<string, Uint8Array> | undefined {
  const { connection, t, request } = pass
  const published = request.observed.composite?.connectionDetails ?? new Map<string, Uint8Array>()
  if (!connection.isOpen && !(isDraft && published.size > 0)) return undefined
  const details = new Map(isDraft || isUnresolved(t, connection.shape) ? published : [])
  for (const [key, detail] of connection.details) {
    const label = labelOf(detail)
    const bytes = isUnresolved(t, label) ? (published.get(key) ?? connection.published.get(key)) : bytesOf(detail)
    if (bytes !== undefined) details.set(key, bytes)
    outcome.addWaits(undefined, ['connection', key], label)
    outcome.carryUnknown(['connection', key], label)
  }
  outcome.addWaits(undefined, ['connection'], connection.shape)
  return details
}

function lastStatus({ xr }: Pass): JsonObject | undefined {
  const fields = Object.entries(xr.structAt('status')?.toJSON() ?? {}).filter(([key]) => !HOST_STATUS.has(key))
  return fields.length === 0 ? undefined : Object.fromEntries(fields)
}

function withMissing(json: JsonObject, last: JsonObject): JsonObject {
  const merged = Object.entries(last).map(([key, before]) => {
    const now = Object.hasOwn(json, key) ? json[key] : before
    if (Array.isArray(now) && Array.isArray(before) && now.length < before.length) return [key, before]
    return [key, isMap(now) && isMap(before) ? withMissing(now, before) : now]
  })
  return { ...json, ...Object.fromEntries(merged) }
}
