import { LazyStruct } from '@crossweave/proto'
import { conditionStatus, statusAmong } from './conditions.ts'
import { apiGroup } from './object.ts'
import { CROSSPLANE } from './readiness/crossplane.ts'
import { GATEWAY_API } from './readiness/gateway.ts'
import { KUBERNETES } from './readiness/kubernetes.ts'
import { hasStatus, isOutdated, NO_STATUS, type Rule, structsAt } from './readiness/rule.ts'
import { allowsField } from './readiness/schema.ts'

// In this file, `schema` is the OpenAPI schema of the object's kind. Only a kind that `hasUnknownReadiness` needs one.

const HEAD = ['kind', 'status']
const REPORT = ['conditions', 'observedGeneration']
/** A managed resource, an XR or a claim has one of these in its spec. */
const CROSSPLANE_FIELDS = [
  'forProvider',
  'managementPolicies',
  'crossplane',
  'compositionRef',
  'compositionUpdatePolicy',
]
/** The time on the conditions that a CRD gives its new objects as defaults. */
const NO_TIME = '1970-01-01T00:00:00Z'

// Keyed by kind first, so that for most managed resources the apiVersion is never decoded.
const RULES = new Map<string, Map<string, Rule>>()
for (const [group, kinds] of Object.entries({ ...KUBERNETES, ...CROSSPLANE, ...GATEWAY_API })) {
  for (const [kind, rule] of Object.entries(kinds)) RULES.set(kind, (RULES.get(kind) ?? new Map()).set(group, rule))
}

/** Whether a live object is ready for use: by the rule for its kind, or else by its `Ready` condition. */
export function isReady(observed: LazyStruct, schema?: LazyStruct): boolean {
  const head = observed.pick(HEAD)
  const kind = typeof head[0] === 'string' ? head[0] : ''
  const status = head[1] instanceof LazyStruct ? head[1] : undefined
  const rule = ruleOf(observed, kind)
  if (rule) return rule.isReady(observed) && !isOutdated(observed, status) && !isTerminating(observed)

  const [conditions, seen] = status?.pick(REPORT) ?? []
  const ready = statusAmong(conditions, 'Ready')
  // A cloud resource stays usable while its provider works on a change, or fails to.
  if (ready !== undefined)
    return ready === 'True' && (seen === undefined || !isOutdated(observed, status) || isCrossplanes(observed))
  return (isProviderConfig(observed, kind) || hasNoStatus(observed, schema)) && !isTerminating(observed)
}

/** Whether a live object has said if it is ready. One that has lost its status, as in a restore, has not. */
export function reportsReadiness(observed: LazyStruct): boolean {
  return hasReadinessRule(observed) ? !awaitsStatus(observed) : conditionStatus(observed, 'Ready') !== undefined
}

/** Whether a live object's kind may have a status, and no controller has written it: it is new, or was restored. */
export function awaitsStatus(observed: LazyStruct, schema?: LazyStruct): boolean {
  const rule = ruleOf(observed)
  if (rule) return !rule.isReported(observed) && !reportsConditions(observed)
  return !hasStatus(observed) && !hasNoStatus(observed, schema)
}

/** Whether a controller has given a live object any condition. */
export function reportsConditions(observed: LazyStruct): boolean {
  const conditions = [
    ...structsAt(observed, 'status', 'conditions'),
    ...(ruleOf(observed)?.conditions?.(observed) ?? []),
  ]
  return conditions.some((condition) => condition.stringAt('lastTransitionTime') !== NO_TIME)
}

/** Whether an object's kind is known to be whole without a status. */
export function hasNoStatus(observed: LazyStruct, schema?: LazyStruct): boolean {
  const rule = ruleOf(observed)
  return rule ? rule === NO_STATUS : !allowsField(schema, 'status') && !hasStatus(observed)
}

/** Whether the object is of a kind of Kubernetes, Crossplane or the Gateway API, each of which has its own rule. */
export function hasReadinessRule(observed: LazyStruct): boolean {
  return ruleOf(observed) !== undefined
}

/** Whether a live object has no Ready condition, and nothing shows that it will get one or that it needs none. */
export function hasUnknownReadiness(observed: LazyStruct, schema?: LazyStruct): boolean {
  if (conditionStatus(observed, 'Ready') !== undefined || hasReadinessRule(observed)) return false
  const isExpected =
    isCrossplanes(observed) || hasCrossplaneFields(schema?.structAt('properties', 'spec', 'properties'))
  return !isExpected && !isProviderConfig(observed) && !hasNoStatus(observed, schema)
}

/** Whether a kind with this schema could have a Ready condition. With no schema, it could. */
export function allowsConditions(schema: LazyStruct | undefined): boolean {
  return allowsField(schema, 'status', 'conditions')
}

function ruleOf(observed: LazyStruct, kind = observed.stringAt('kind') ?? ''): Rule | undefined {
  return RULES.get(kind)?.get(apiGroup(observed.stringAt('apiVersion') ?? ''))
}

function isTerminating(observed: LazyStruct): boolean {
  return Boolean(observed.stringAt('metadata', 'deletionTimestamp'))
}

function isCrossplanes(observed: LazyStruct): boolean {
  return hasCrossplaneFields(observed.structAt('spec')) || observed.at('status', 'atProvider') !== undefined
}

function hasCrossplaneFields(spec: LazyStruct | undefined): boolean {
  return spec?.pick(CROSSPLANE_FIELDS).some((value) => value !== undefined) ?? false
}

/** Some clouds have managed resources with such names, such as the IdentityProviderConfig of EKS. */
function isProviderConfig(observed: LazyStruct, kind = observed.stringAt('kind') ?? ''): boolean {
  return kind.endsWith('ProviderConfig') && !isCrossplanes(observed)
}
