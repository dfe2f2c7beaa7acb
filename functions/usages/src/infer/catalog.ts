import { EXTRA_RESOURCES_KEY, type Identity, isUsage, REQUIREMENT_PREFIX, type Target } from '@crossweave/graph'
import { type FunctionRequest, LazyList, LazyStruct } from '@crossweave/proto'
import { apiGroup, byKey } from '@crossweave/resource'
import { isManaged } from './api-groups.ts'
import { DEFINITION } from './kubernetes-fields.ts'
import { isKubernetesObject, MANIFEST } from './wrappers.ts'

/** Something that a composed resource might use. */
export interface Candidate {
  target: Target
  group: string
  kind: string
  name: string
  namespace: string | undefined
  /** As observed or, before it exists, as desired. */
  object: LazyStruct
  /** As the composition wrote it. A required or dropped resource has none. */
  desired?: LazyStruct
  /** For a manifest, the Object that holds it. That is what a Usage protects. */
  wrapper?: Candidate
}

/** The composed and required resources of a request, indexed on first use. */
export class Catalog {
  readonly xrNamespace: string | undefined
  /** Every kind among them. Most requests need no more than this. */
  readonly kinds: readonly string[]
  readonly #request: FunctionRequest
  readonly #required: LazyStruct[]
  readonly #identities: ReadonlyMap<string, Identity>
  #all: Candidate[] | undefined
  #manifests: Candidate[] | undefined
  #byName: Map<string, Candidate[]> | undefined
  #definitions: Map<string, Candidate[]> | undefined

  constructor(request: FunctionRequest, identities: ReadonlyMap<string, Identity>) {
    this.#request = request
    this.#identities = identities
    this.xrNamespace = request.observed.composite?.resource.stringAt('metadata', 'namespace')
    this.#required = requiredObjects(request)
    const { observed, desired } = request
    const kinds = new Set<string | undefined>()
    for (const { kind } of identities.values()) kinds.add(kind)
    for (const object of this.#required) kinds.add(object.stringAt('kind'))
    for (const [key, { resource }] of desired.resources)
      if (!observed.resources.has(key)) kinds.add(resource.stringAt('kind'))
    this.kinds = [...kinds].filter((kind) => kind !== undefined)
  }

  observedKind(key: string): string {
    return this.#identities.get(key)?.kind ?? ''
  }

  get all(): readonly Candidate[] {
    this.#all ??= this.#list()
    return this.#all
  }

  /** What the Objects among them wrap. */
  get manifests(): readonly Candidate[] {
    this.#manifests ??= this.kinds.includes('Object') ? this.all.flatMap((one) => manifestOf(one) ?? []) : []
    return this.#manifests
  }

  /** Resources and manifests. */
  named(name: string): readonly Candidate[] {
    this.#byName ??= indexBy([...this.all, ...this.manifests], (candidate) => [candidate.name])
    return this.#byName.get(name) ?? []
  }

  /** The CustomResourceDefinitions of a kind, among resources and manifests. */
  definitionsOf(group: string, kind: string): readonly Candidate[] {
    this.#definitions ??= indexBy(
      [...this.all, ...this.manifests].filter((candidate) => candidate.kind === DEFINITION.kind),
      ({ object }) => [`${object.stringAt('spec', 'group')}/${object.stringAt('spec', 'names', 'kind')}`],
    )
    return this.#definitions.get(`${group}/${kind}`) ?? []
  }

  #list(): Candidate[] {
    const { observed, desired } = this.#request
    const composed: Candidate[] = []
    const add = (key: string, object: LazyStruct, namespace?: string) => {
      const candidate = describe(object, { resource: key }, { namespace })
      if (!candidate) return
      candidate.desired = desired.resources.get(key)?.resource
      composed.push(candidate)
    }
    for (const [key, { resource }] of observed.resources) add(key, resource)
    // What is about to be created already makes its name ambiguous.
    for (const [key, entry] of desired.resources) {
      if (!observed.resources.has(key)) add(key, entry.resource, this.xrNamespace)
    }

    const required = this.#required.flatMap((object) => describe(object) ?? [])
    if (required.length === 0) return composed
    const unique = new Map([...required, ...composed].map((c) => [`${c.group}/${c.kind}/${c.namespace}/${c.name}`, c]))
    return [...unique.values()]
  }
}

export function indexBy<T>(items: readonly T[], keysOf: (item: T) => Iterable<string>): Map<string, T[]> {
  const index = new Map<string, T[]>()
  for (const item of items) {
    for (const key of keysOf(item)) {
      const known = index.get(key)
      if (known) known.push(item)
      else index.set(key, [item])
    }
  }
  return index
}

export const keyOf = ({ target }: Candidate): string | undefined => ('resource' in target ? target.resource : undefined)

export const protectedAs = (candidate: Candidate): Candidate => candidate.wrapper ?? candidate

/** A managed resource that reports nothing: it is new, or its status was lost, as in a restore from backup. */
export const isSilent = ({ object }: Candidate): boolean =>
  !object.structAt('status', 'atProvider')?.bytes.length && isManaged(object)

export function isUsageObject(object: LazyStruct): boolean {
  const kind = object.stringAt('kind')
  return kind?.endsWith('Usage') === true && isUsage({ apiVersion: object.stringAt('apiVersion'), kind })
}

function manifestOf(wrapper: Candidate): Candidate | undefined {
  const { kind, object, desired, target, name } = wrapper
  const manifest = isKubernetesObject(kind, object) ? (desired ?? object).structAt(...MANIFEST) : undefined
  // provider-kubernetes gives a manifest without a name that of its Object, and gives it no namespace.
  const candidate = manifest && describe(manifest, target, { name })
  return candidate && { ...candidate, wrapper }
}

function describe(
  object: LazyStruct,
  target?: Target,
  defaults: { name?: string; namespace?: string } = {},
): Candidate | undefined {
  const apiVersion = object.stringAt('apiVersion')
  const kind = object.stringAt('kind')
  if (!apiVersion || !kind || isUsage({ apiVersion, kind })) return undefined
  const metadata = object.structAt('metadata')
  const name = metadata?.stringAt('name') || defaults.name
  if (!name) return undefined
  const namespace = metadata?.stringAt('namespace') || defaults.namespace
  target ??= { apiVersion, kind, name, ...(namespace && { namespace }) }
  return { target, group: apiGroup(apiVersion), kind, name, namespace, object, desired: undefined }
}

function requiredObjects({ requiredResources, extraResources, context }: FunctionRequest): LazyStruct[] {
  const answered = [...requiredResources, ...extraResources]
    .filter(([name]) => !name.startsWith(REQUIREMENT_PREFIX))
    .sort(byKey)
    .flatMap(([, items]) => items.map(({ resource }) => resource))
  const fetchedEarlier = (context?.structAt(EXTRA_RESOURCES_KEY)?.entries() ?? [])
    .flatMap(([, items]) => (items instanceof LazyList ? [...items] : []))
    .filter((item) => item instanceof LazyStruct)
  return [...answered, ...fetchedEarlier]
}
