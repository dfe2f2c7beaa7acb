import { type FunctionRequest, type FunctionResponse, LazyStruct, lazy } from '@crossweave/proto'
import { annotationOf, type Identity, identify, idOf } from './identity.ts'
import { dependentKey, isUsage, readUsage, STEP_ANNOTATION, type Usage } from './usage.ts'

/** Crossplane's webhook sets this on a resource whose deletion it refused, and nothing ever removes it. */
export const DELETION_ATTEMPT = 'usage.crossplane.io/deletion-attempt-with-policy'

/** An observed Usage whose key has our form. */
export interface LiveUsage extends Usage {
  key: string
  name: string
  byKey: string
  object: LazyStruct
}

/** The observed resources of one call, sorted into Usages and the rest. */
export class Inventory {
  /** Observed resources other than Usages, by key. */
  readonly live = new Map<string, Identity>()
  readonly usages = new Map<string, LiveUsage>()
  readonly otherUsages = new Map<string, Identity & { object: LazyStruct }>()
  readonly xr: Identity | undefined
  readonly xrNamespace: string | undefined
  readonly #request: FunctionRequest
  readonly #response: FunctionResponse
  readonly #namespaces = new Map<string, string | undefined>()
  readonly #refused = new Map<string, boolean>()
  #keys: Map<string, string> | undefined

  constructor(request: FunctionRequest, response: FunctionResponse, identities?: ReadonlyMap<string, Identity>) {
    this.#request = request
    this.#response = response
    const xr = request.observed.composite?.resource
    this.xr = xr && identify(xr)
    this.xrNamespace = xr?.stringAt('metadata', 'namespace') || undefined

    for (const [key, { resource: object }] of request.observed.resources) {
      const identity = identities?.get(key) ?? identify(object, () => this.desired(key))
      if (!identity) continue
      if (!isUsage(identity)) {
        this.live.set(key, identity)
        continue
      }
      identity.namespace ??= this.xrNamespace
      const usage = readUsage(object, identity)
      const byKey = usage && dependentKey(key, usage.of)
      if (usage && byKey) this.usages.set(key, Object.assign(usage, { key, name: identity.name, byKey, object }))
      else this.otherUsages.set(key, { ...identity, object })
    }
  }

  observed(key: string): LazyStruct | undefined {
    return this.#request.observed.resources.get(key)?.resource
  }

  desired(key: string): LazyStruct | undefined {
    const entry = this.#response.desired.resources.get(key)
    return entry && lazy(entry.resource)
  }

  /** Remembered, as many resources may use one, and reading what a script has just composed means encoding it. */
  desiredNamespace(key: string): string | undefined {
    if (!this.#namespaces.has(key)) this.#namespaces.set(key, this.desired(key)?.stringAt('metadata', 'namespace'))
    return this.#namespaces.get(key)
  }

  /** Whether a Usage has ever refused the resource's deletion. */
  wasRefused(key: string): boolean {
    if (!this.#refused.has(key)) this.#refused.set(key, !!annotationOf(this.observed(key), DELETION_ATTEMPT))
    return this.#refused.get(key) === true
  }

  /** The key under which an object is observed. */
  keyOf(identity: Identity): string | undefined {
    this.#keys ??= new Map([...this.live].map(([key, live]) => [idOf(live), key]))
    return this.#keys.get(idOf(identity))
  }

  /** A Usage does not say whether its dependent is in its namespace or cluster-scoped. */
  keyOfDependent(by: Identity): string | undefined {
    return this.keyOf(by) ?? this.keyOf({ ...by, namespace: undefined })
  }

  /** Whether the object is the XR, its claim or an owner. Protecting one of these would make the XR undeletable. */
  isAboveXr(identity: Identity): boolean {
    if (this.xr && idOf(this.xr) === idOf(identity)) return true
    const xr = this.#request.observed.composite?.resource
    const above = [...(xr?.listAt('metadata', 'ownerReferences') ?? []), xr?.structAt('spec', 'claimRef')]
    return above.some(
      (ref) =>
        ref instanceof LazyStruct && ref.stringAt('kind') === identity.kind && ref.stringAt('name') === identity.name,
    )
  }
}

export const stepOf = (usage: LiveUsage): number => Number(annotationOf(usage.object, STEP_ANNOTATION)) || 1
