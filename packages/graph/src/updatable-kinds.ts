import { type FunctionRequest, type FunctionResponse, LazyList, LazyStruct } from '@crossweave/proto'
import { EXTRA_RESOURCES_KEY, UPDATABLE_KINDS_KEY } from './context-keys.ts'
import { groupOf } from './identity.ts'
import type { Edge } from './model.ts'
import { isComposite } from './nested-xrs.ts'
import { setContextKey } from './repeat.ts'

// Crossplane labels what a Usage protects, and takes the label off before it lets the Usage go. Without `update` on
// the kind, the Usage is never Ready and can never be deleted. A default installation has that verb for what its Helm
// chart lists, and for the kinds of providers and XRDs, which its RBAC manager adds.

type Type = { apiVersion: string; kind: string }

const CHART_KINDS = new Set([
  'ConfigMap',
  'Secret',
  'Service',
  'ServiceAccount',
  'Deployment.apps',
  'Lease.coordination.k8s.io',
  'CustomResourceDefinition.apiextensions.k8s.io',
  'MutatingWebhookConfiguration.admissionregistration.k8s.io',
  'ValidatingWebhookConfiguration.admissionregistration.k8s.io',
])

/** Crossplane's own groups, and those of most providers. Upbound's Spaces API is no provider's. */
const PACKAGE_GROUP = /\.crossplane\.io$|(?<!\bspaces)\.upbound\.io$/

/** `Kind.group`, as kubectl takes it. */
export function groupKind({ apiVersion, kind }: Type): string {
  const group = groupOf(apiVersion)
  return group ? `${kind}.${group}` : kind
}

/** Whether a default installation lets Crossplane update the kind, as far as its name and one of its objects show. */
export function isUpdatableByDefault(type: Type, object?: LazyStruct): boolean {
  if (CHART_KINDS.has(groupKind(type)) || PACKAGE_GROUP.test(groupOf(type.apiVersion))) return true
  if (/^(Cluster)?ProviderConfig$/.test(type.kind)) return true
  return object !== undefined && (isManaged(object) || isComposite(object))
}

const isManaged = (object: LazyStruct) =>
  (object.structAt('spec', 'forProvider') ?? object.structAt('status', 'atProvider')) !== undefined

/** `isUpdatableByDefault`, going by every object in the request and by what earlier steps noted. */
export function updatableKinds(request: FunctionRequest): (type: Type) => boolean {
  let shown: Set<string> | undefined
  return (type) => {
    if (isUpdatableByDefault(type)) return true
    shown ??= new Set([...notedKinds(request), ...kindsShownBy(objectsIn(request))])
    return shown.has(groupKind(type))
  }
}

/** A later step does not get this step's required resources, so it is told which of them showed an updatable kind. */
export function noteUpdatableKinds(request: FunctionRequest, response: FunctionResponse, edges: readonly Edge[]): void {
  const unclear = edges.flatMap(({ of }) => ('resource' in of || isUpdatableByDefault(of) ? [] : [of]))
  const kinds = unclear.filter(updatableKinds(request)).map(groupKind)
  if (kinds.length === 0) return
  setContextKey(response, UPDATABLE_KINDS_KEY, [...new Set([...notedKinds(request), ...kinds])].sort())
}

const notedKinds = ({ context }: FunctionRequest) => [...(context?.listAt(UPDATABLE_KINDS_KEY) ?? [])].map(String)

function objectsIn({ observed, requiredResources, extraResources, context }: FunctionRequest): LazyStruct[] {
  const entries = [observed.composite ?? [], ...observed.resources.values()]
  const required = [...requiredResources.values(), ...extraResources.values()]
  const fetchedEarlier = (context?.structAt(EXTRA_RESOURCES_KEY)?.entries() ?? [])
    .flatMap(([, items]) => (items instanceof LazyList ? [...items] : []))
    .filter((item) => item instanceof LazyStruct)
  return [...[...entries, ...required].flat().map(({ resource }) => resource), ...fetchedEarlier]
}

function kindsShownBy(objects: readonly LazyStruct[]): Set<string> {
  const kinds = new Set<string>()
  for (const object of objects) {
    const type = { apiVersion: object.stringAt('apiVersion') ?? '', kind: object.stringAt('kind') ?? '' }
    const name = groupKind(type)
    if (!kinds.has(name) && isUpdatableByDefault(type, object)) kinds.add(name)
  }
  return kinds
}
