import { LazyStruct } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'
import { listOf, Missing, marked, operations, raw, Tracked } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import type { Composed } from './composed.ts'
import { type Accessors, directory, objectOf, optionsOf, view } from './hosts.ts'
import type { Observed } from './observed.ts'
import { isReportable, publicText, scrub } from './public-text.ts'

/** What a script has said of one of the XR's conditions. */
export interface WrittenCondition {
  reason?: string
  message?: string
  status?: boolean
  claim?: boolean
}

const WRITABLE = ['reason', 'message', 'status', 'claim'] as const
const OBSERVED = ['status', 'reason', 'message', 'lastTransitionTime'] as const

/** The XR's conditions. What the script has not set reads as it was observed. */
export function conditionsHost(pass: Pass): object {
  const types = () => [...new Set([...typesOf(pass.xr), ...pass.conditions.keys()])].sort()
  return byType(pass, types, (type) => writableCondition(pass, scrub(pass, type)))
}

/** The conditions of a composed or required object. */
export function observedConditionsHost(pass: Pass, observed: Observed, composed?: Composed): object {
  const condition = (type: string) => {
    const get = (field: (typeof OBSERVED)[number]) => {
      const value = observedCondition(observed, type, field)
      if (type !== 'Ready' || composed === undefined) return value
      return composed.provisional(
        value,
        composed.observedReady || raw(observedCondition(observed, type, 'status')) === true,
      )
    }
    const members = {
      type: { get: () => type },
      ...Object.fromEntries(OBSERVED.map((field) => [field, { get: () => get(field) }])),
    }
    // A copy has the form that Kubernetes gives a condition.
    const contents = () => {
      const found = observed.resource && findCondition(observed.resource.resource, type)
      const fields = Object.entries(found ?? {}).filter(([, text]) => text !== undefined)
      return found ? marked(objectOf(pass, fields), get('status').label) : new Missing(observed.readiness)
    }
    return view(pass, members, { contents })
  }
  return byType(pass, () => typesOf(observed.resource?.resource), condition)
}

export function observedCondition(observed: Observed, type: string, field: (typeof OBSERVED)[number]): Tracked {
  const condition = observed.resource && findCondition(observed.resource.resource, type)
  // No Ready condition is an answer: the resource is not ready.
  if (condition === undefined && !(type === 'Ready' && field === 'status')) return new Missing(observed.readiness)
  const value = field === 'status' ? statusOf(condition?.status) : (condition?.[field] ?? '')
  return new Tracked(value, observed.readiness.label())
}

function byType(pass: Pass, types: () => string[], condition: (type: string) => object): object {
  return directory(pass, types, condition, { items: () => listOf(pass.t, types().map(condition)) })
}

function writableCondition(pass: Pass, type: string): object {
  const observed = findCondition(pass.xr, type)
  const update = (fields: Partial<Record<(typeof WRITABLE)[number], unknown>>) => {
    const written = pass.conditions.get(type) ?? {}
    pass.conditions.set(type, written)
    if ('reason' in fields) written.reason = publicText(pass, fields.reason) ?? observed?.reason
    if ('message' in fields) written.message = publicText(pass, fields.message)
    if ('claim' in fields) written.claim = raw(fields.claim) == null ? undefined : Boolean(raw(fields.claim))
    if (!('status' in fields)) return
    // Like the XR's status, it keeps its last value while it is unknown.
    const status = isReportable(pass, fields.status) ? raw(fields.status) : observed?.status
    written.status =
      typeof status === 'string' && /^(True|False|Unknown)$/.test(status)
        ? statusOf(status)
        : status == null
          ? undefined
          : Boolean(status)
  }
  const current = (): WrittenCondition =>
    pass.conditions.get(type) ?? { ...observed, status: statusOf(observed?.status) }
  const members: Accessors = {
    type: { get: () => type },
    lastTransitionTime: { get: () => observed?.lastTransitionTime },
  }
  for (const field of WRITABLE)
    members[field] = { get: () => current()[field], set: (value) => update({ [field]: value }) }
  const condition = view(pass, members, {
    contents() {
      const { status, reason, message } = current()
      const fields = { type, status: status === undefined ? 'Unknown' : status ? 'True' : 'False', reason, message }
      return objectOf(pass, Object.entries(fields))
    },
    call(args) {
      const [first] = args
      const isObject = typeof raw(first) === 'object' && raw(first) !== null
      const fields = isObject
        ? optionsOf(pass, first, WRITABLE)
        : Object.fromEntries(WRITABLE.map((field, index) => [field, args[index]]))
      const claim = raw(fields.claim)
      update({ ...fields, claim: typeof claim === 'object' && claim ? operations.get(pass.t, claim, 'claim') : claim })
      return condition
    },
  })
  return condition
}

function statusOf(status: string | undefined): boolean | undefined {
  return status === 'True' ? true : status === 'False' ? false : undefined
}

function typesOf(object: LazyStruct | undefined): string[] {
  const conditions = [...(object?.listAt('status', 'conditions') ?? [])]
  return conditions
    .flatMap((condition) => (condition instanceof LazyStruct ? (condition.stringAt('type') ?? []) : []))
    .sort()
}
