import { isOwnKey } from '@crossweave/graph'
import { type JsonObject, LazyStruct, Ready, toJson, type WritableObject } from '@crossweave/proto'
import { isObject } from '@crossweave/resource'
import type { Deciding } from './deciding.ts'
import { fillHoles } from './keep.ts'

/** The parts of an XR's status that Crossplane writes. */
const HOST_STATUS = new Set([
  'conditions',
  'connectionDetails',
  'claimConditionTypes',
  'crossplane',
  'observedGeneration',
])

/** Writes the XR's status, connection details and readiness. What is uncertain keeps its last value. */
export function decideComposite(deciding: Deciding, isUndecided: boolean): void {
  const { request, response, evaluation, outcome } = deciding
  const earlier = request.desired.composite
  const json = statusOf(deciding, isUndecided)
  // The host counts only the resources that are desired.
  const ready = isUndecided || outcome.held.length > 0 ? Ready.FALSE : evaluation.ready
  const connectionDetails = connectionDetailsOf(deciding)
  if (json === undefined && connectionDetails === undefined && ready === (earlier?.ready ?? Ready.UNSPECIFIED)) return
  const resource = json !== undefined && Object.keys(json).length > 0 ? json : json ? undefined : earlier?.resource
  response.desired.composite = { resource, connectionDetails: connectionDetails ?? earlier?.connectionDetails, ready }
}

/** The context, without what is uncertain. */
export function decideContext({ request, evaluation: { context }, outcome }: Deciding): WritableObject {
  const before = request.context?.toObject() ?? {}
  if (context === undefined) return before
  outcome.carried.push(...context.carried)
  outcome.addHoles(undefined, ['context'], context.holes)
  const own = Object.entries(before).filter(([key]) => isOwnKey(key))
  return { ...fillHoles(context.json, context.holes, () => undefined), ...Object.fromEntries(own) }
}

function statusOf(
  { request, evaluation: { composite }, outcome }: Deciding,
  isUndecided: boolean,
): JsonObject | undefined {
  const xr = request.observed.composite?.resource ?? LazyStruct.EMPTY
  let json: JsonObject | undefined
  if (composite !== undefined) {
    outcome.carried.push(...composite.carried)
    outcome.addHoles(undefined, [], composite.holes)
    json = fillHoles(composite.json, composite.holes, (path) => {
      if (path.length === 0) return { status: lastStatus(xr) ?? {} }
      if (path[0] !== 'status') return undefined
      return path.length === 1 ? lastStatus(xr) : toJson(xr.at(...path))
    })
  }
  const last = isUndecided ? lastStatus(xr) : undefined
  return last === undefined
    ? json
    : withMissing(json ?? request.desired.composite?.resource.toJSON() ?? {}, { status: last })
}

function connectionDetailsOf({ request, evaluation, draft, outcome }: Deciding): Map<string, Uint8Array> | undefined {
  const { connection } = evaluation
  const published = request.observed.composite?.connectionDetails ?? new Map<string, Uint8Array>()
  if (connection !== undefined) {
    outcome.carried.push(...connection.carried)
    outcome.addHoles(undefined, ['connection'], connection.holes)
  }
  const written = connection?.details ?? request.desired.composite?.connectionDetails ?? new Map<string, Uint8Array>()
  if (draft.isFrozen) return new Map([...(written.size > 0 ? (connection?.published ?? []) : []), ...published])
  if (connection === undefined && !(draft.removesNothing && published.size > 0)) return undefined

  const keepsAll = draft.removesNothing || connection?.holes.some(({ keep }) => keep.length === 0)
  const details = new Map([...(keepsAll ? published : []), ...written])
  for (const { keep } of connection?.holes ?? []) {
    const bytes = published.get(String(keep[0])) ?? connection?.published.get(String(keep[0]))
    if (bytes !== undefined && keep.length > 0) details.set(String(keep[0]), bytes)
  }
  for (const key of details.keys()) if (!written.has(key)) outcome.carryKept(['connection', key], draft.causes())
  return details
}

function lastStatus(xr: LazyStruct): JsonObject | undefined {
  const fields = Object.entries(xr.structAt('status')?.toJSON() ?? {}).filter(([key]) => !HOST_STATUS.has(key))
  return fields.length === 0 ? undefined : Object.fromEntries(fields)
}

function withMissing(json: JsonObject, last: JsonObject): JsonObject {
  const merged = Object.entries(last).map(([key, before]) => {
    const now = Object.hasOwn(json, key) ? json[key] : before
    if (Array.isArray(now) && Array.isArray(before) && now.length < before.length) return [key, before]
    return [key, isObject(now) && isObject(before) ? withMissing(now, before) : now]
  })
  return { ...json, ...Object.fromEntries(merged) }
}
