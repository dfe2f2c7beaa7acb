import type { LazyStruct } from '@crossweave/proto'
import { byConditions, each, isOutdated, NO_STATUS, never, type Rule, type Rules, structsAt } from './rule.ts'

/** Whether `report`, a status or one parent's part of it, has `needed` True for this generation, and `unless` not False. */
function confirms(object: LazyStruct, report: LazyStruct | undefined, needed: string, unless?: string): boolean {
  const conditions = report ? structsAt(report, 'conditions') : []
  const find = (type: string) => conditions.find((condition) => condition.stringAt('type') === type)
  if (unless !== undefined && find(unless)?.stringAt('status') === 'False') return false
  return find(needed)?.stringAt('status') === 'True' && !isOutdated(object, find(needed))
}

/** A controller that has been replaced leaves its report behind, which is told by its generation. */
function accepts(object: LazyStruct, all: LazyStruct[]): boolean {
  const parentOf = (report: LazyStruct) =>
    (report.structAt('parentRef') ?? report.structAt('ancestorRef'))
      ?.pick(['kind', 'namespace', 'name', 'sectionName'])
      .join('/')
  const isCurrent = (report: LazyStruct) => !structsAt(report, 'conditions').some((one) => isOutdated(object, one))
  const answered = new Set(all.filter(isCurrent).map(parentOf))
  const reports = all.filter((report) => isCurrent(report) || !answered.has(parentOf(report)))
  return reports.length > 0 && reports.every((report) => confirms(object, report, 'Accepted', 'ResolvedRefs'))
}

/** A parent that does not exist reports nothing, and one that was taken out of the spec may leave its report behind. */
function isAttached(route: LazyStruct): boolean {
  const reports = structsAt(route, 'status', 'parents')
  const parents = structsAt(route, 'spec', 'parentRefs')
  if (parents.length === 0) return accepts(route, reports)
  const defaults = { kind: 'Gateway', namespace: route.stringAt('metadata', 'namespace'), name: undefined }
  const isAbout = (parent: LazyStruct, report: LazyStruct) =>
    Object.entries(defaults).every(
      ([field, usual]) => (parent.get(field) ?? usual) === (report.at('parentRef', field) ?? usual),
    ) &&
    // A report that names no listener is about them all.
    ['sectionName', 'port'].every((field) => {
      const [wanted, reported] = [parent.get(field), report.at('parentRef', field)]
      return wanted === undefined || reported === undefined || wanted === reported
    })
  const reportsOn = (parent: LazyStruct) => reports.filter((report) => isAbout(parent, report))
  return parents.every((parent) => accepts(route, reportsOn(parent)))
}

function reportedIn(list: string, isReady: Rule['isReady']): Rule {
  const conditions = (object: LazyStruct) =>
    structsAt(object, 'status', list).flatMap((report) => structsAt(report, 'conditions'))
  return { isReady, isReported: never, conditions }
}

const ACCEPTED = byConditions((object) => confirms(object, object.structAt('status'), 'Accepted'))
const PROGRAMMED = byConditions((object) => confirms(object, object.structAt('status'), 'Programmed', 'Accepted'))
const ROUTE = reportedIn('parents', isAttached)
const POLICY = reportedIn('ancestors', (policy) => accepts(policy, structsAt(policy, 'status', 'ancestors')))

export const GATEWAY_API: Rules = {
  'gateway.networking.k8s.io': {
    ...each(PROGRAMMED, 'Gateway', 'ListenerSet'),
    ...each(ROUTE, 'GRPCRoute', 'HTTPRoute', 'TCPRoute', 'TLSRoute', 'UDPRoute'),
    ...each(POLICY, 'BackendLBPolicy', 'BackendTLSPolicy'),
    GatewayClass: ACCEPTED,
    ReferenceGrant: NO_STATUS,
  },
  'gateway.networking.x-k8s.io': {
    XBackend: ROUTE,
    XBackendTrafficPolicy: POLICY,
    XListenerSet: PROGRAMMED,
    XMesh: ACCEPTED,
  },
}
