import { EXTRA_RESOURCES_KEY, isUsage, REQUIREMENT_PREFIX, type Target } from '@crossweave/graph'
import { type FunctionRequest, LazyList, LazyStruct } from '@crossweave/proto'
import { apiGroup } from '@crossweave/resource'

/** Something that a composed resource might use. */
export interface Candidate {
  target: Target
  group: string
  kind: string
  name: string
  namespace: string | undefined
  /** As observed or, before it exists, as desired. */
  object: LazyStruct
}

/** The composed and required resources of a request, indexed on first use. */
export class Catalog {
  readonly xrNamespace: string | undefined
  /** Every kind among them. Most requests need no more than this. */
  readonly kinds: readonly string[]
  readonly #request: FunctionRequest
  readonly #required: LazyStruct[]
  #all: Candidate[] | undefined
  #byName: Map<string, Candidate[]> | undefined

  constructor(request: FunctionRequest) {
    this.#request = request
    this.xrNamespace = request.observed.composite?.resource.stringAt('metadata', 'namespace')
    this.#required = requiredObjects(request)
    const { observed, desired } = request
    const kinds = new Set(this.#required.map((object) => object.stringAt('kind')))
    for (const { resource } of observed.resources.values()) kinds.add(resource.stringAt('kind'))
    for (const [key, { resource }] of desired.resources)
      if (!observed.resources.has(key)) kinds.add(resource.stringAt('kind'))
    this.kinds = [...kinds].filter((kind) => kind !== undefined)
  }

  get all(): readonly Candidate[] {
    this.#all ??= this.#list()
    return this.#all
  }

  named(name: string): readonly Candidate[] {
    this.#byName ??= indexBy(this.all, (candidate) => [candidate.name])
    return this.#byName.get(name) ?? []
  }

  #list(): Candidate[] {
    const { observed, desired } = this.#request
    const composed: Candidate[] = []
    const add = (key: string, object: LazyStruct, namespace?: string) => {
      const candidate = describe(object, { resource: key }, namespace)
      if (candidate) composed.push(candidate)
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

function describe(object: LazyStruct, target?: Target, defaultNamespace?: string): Candidate | undefined {
  const apiVersion = object.stringAt('apiVersion')
  const kind = object.stringAt('kind')
  if (!apiVersion || !kind || isUsage({ apiVersion, kind })) return undefined
  const metadata = object.structAt('metadata')
  const name = metadata?.stringAt('name')
  if (!name) return undefined
  const namespace = metadata?.stringAt('namespace') || defaultNamespace
  target ??= { apiVersion, kind, name, ...(namespace && { namespace }) }
  return { target, group: apiGroup(apiVersion), kind, name, namespace, object }
}

function requiredObjects({ requiredResources, extraResources, context }: FunctionRequest): LazyStruct[] {
  const answered = [...requiredResources, ...extraResources]
    .filter(([name]) => !name.startsWith(REQUIREMENT_PREFIX))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, items]) => items.map(({ resource }) => resource))
  const fetchedEarlier = (context?.structAt(EXTRA_RESOURCES_KEY)?.entries() ?? [])
    .flatMap(([, items]) => (items instanceof LazyList ? [...items] : []))
    .filter((item) => item instanceof LazyStruct)
  return [...answered, ...fetchedEarlier]
}
