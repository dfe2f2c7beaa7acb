import { LazyStruct } from '@crossweave/proto'
import { findCondition } from '@crossweave/resource'
import { Label, labelOf, listOf, Missing, marked, objectOf, operations, raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { type Accessors, directory, optionsOf, view } from './hosts.ts'
import type { Observed } from './observed.ts'
import { isReportable, publicText, scrub } from './public-text.ts'
import { CONDITION_FIELDS, isFlapping, observedCondition, statusOf, unreadyLabel } from './readiness.ts'
import type { WrittenCondition } from './reports.ts'

const WRITABLE = ['reason', 'message', 'status', 'claim'] as const

/** The XR's conditions. What the script has not set reads as it was observed. */
export function conditionsHost(pass: Pass): object {
  const { reports } = pass
  const types = () => [...new Set([...typesOf(pass.xr), ...reports.conditions.keys()])].sort()
  return byType(
    pass,
    types,
    (type) => writableCondition(pass, scrub(pass, type)),
    () => reports.label,
  )
}

/** The conditions of a composed or required object. */
export function observedConditionsHost(pass: Pass, observed: Observed): object {
  const condition = (type: string) => {
    const get = (field: (typeof CONDITION_FIELDS)[number]) => observedCondition(observed, type, field)
    const members = {
      type: { get: () => type },
      ...Object.fromEntries(CONDITION_FIELDS.map((field) => [field, { get: () => get(field) }])),
    }
    // A copy has the form that Kubernetes gives a condition.
    const contents = () => {
      const found = observed.resource && findCondition(observed.resource.resource, type)
      const fields = Object.entries(found ?? {}).filter(([, text]) => text !== undefined)
      return found ? marked(objectOf(pass.t, fields), get('status').label) : new Missing(observed.readiness)
    }
    return view(pass, members, { contents })
  }
  const shape = () => (observed.resource === undefined || isFlapping(observed) ? unreadyLabel(observed) : Label.NONE)
  return byType(pass, () => typesOf(observed.resource?.resource), condition, shape)
}

function byType(pass: Pass, types: () => string[], condition: (type: string) => object, shape: () => Label): object {
  return directory(pass, types, condition, {
    shape,
    items: () => listOf(pass.t, types().map(condition), shape()),
    doubtNewKeys: (_pattern, label) => pass.reports.doubt(label),
  })
}

function writableCondition(pass: Pass, type: string): object {
  const { reports } = pass
  const observed = findCondition(pass.xr, type)
  const update = (fields: Partial<Record<(typeof WRITABLE)[number], unknown>>) => {
    const written = reports.conditions.get(type) ?? {}
    reports.conditions.set(type, written)
    for (const value of Object.values(fields)) reports.doubt(labelOf(value).join(pass.t.control))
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
    reports.conditions.get(type) ?? { ...observed, status: statusOf(observed?.status) }
  const members: Accessors = {
    type: { get: () => type },
    lastTransitionTime: { get: () => observed?.lastTransitionTime },
  }
  for (const field of WRITABLE)
    members[field] = { get: () => marked(current()[field], reports.label), set: (value) => update({ [field]: value }) }
  const condition = view(pass, members, {
    contents() {
      const { status, reason, message } = current()
      const fields = { type, status: status === undefined ? 'Unknown' : status ? 'True' : 'False', reason, message }
      return marked(objectOf(pass.t, Object.entries(fields)), reports.label)
    },
    copies: true,
    returnsItself: true,
    doubtCall: reports.doubt,
    doubtWrite: (_key, label) => reports.doubt(label),
    call(args) {
      const [first] = args
      const hasFields = typeof raw(first) === 'object' && raw(first) !== null
      const fields = hasFields
        ? optionsOf(pass, first, WRITABLE)
        : Object.fromEntries(WRITABLE.map((field, index) => [field, args[index]]))
      const claim = raw(fields.claim)
      update({ ...fields, claim: typeof claim === 'object' && claim ? operations.get(pass.t, claim, 'claim') : claim })
      return condition
    },
  })
  return condition
}

function typesOf(object: LazyStruct | undefined): string[] {
  const conditions = [...(object?.listAt('status', 'conditions') ?? [])]
  return conditions
    .flatMap((condition) => (condition instanceof LazyStruct ? (condition.stringAt('type') ?? []) : []))
    .sort()
}
