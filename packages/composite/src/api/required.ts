import type { ObservedConditions } from './conditions.ts'
import type { ApiVersion, KindName, KindOf, Loose, LooseKind, LooseObject } from './kinds.ts'
import type { AsRead, Observed, ObservedMetadata } from './metadata.ts'

/** What every required object has, whatever its kind. What is missing is unknown. */
export interface RequiredMembers<Kind = Loose> {
  /** The requirement's key in `this.requireds`. For the object's name, see `metadata.name`. */
  readonly name: string
  readonly apiVersion: string
  readonly kind: string
  readonly metadata: ObservedMetadata
  /** The whole object. */
  readonly observed: Observed<Kind>
  readonly externalName: string
  readonly conditions: ObservedConditions
  readonly connection: Readonly<Record<string, string>>
}

/** An object that the XR reads from the cluster but does not compose. */
export type RequiredObject<A extends string = string, B extends string = string> = string extends A | B
  ? RequiredMembers & LooseKind
  : RequiredMembers<KindOf<A, B>> & AsRead<KindOf<A, B>>

export interface RequirementOptions {
  /** Without one, labels match in every namespace. */
  namespace?: string
  name?: string
  labels?: Record<string, string | undefined>
}

/** A lookup in the cluster, and the list of objects it found. */
export interface Requirement<Item = RequiredObject> extends ReadonlyArray<Item> {
  /** Asks for objects of this kind. The first two arguments may come in either order. */
  <A extends ApiVersion, B extends KindName<A>>(
    apiVersion: A,
    kind: B,
    options?: RequirementOptions | string,
    name?: string,
    labels?: RequirementOptions['labels'],
  ): Requirement<RequiredObject<A, B>>
  /** The requirement's key in `this.requireds`. */
  readonly name: string
  apiVersion: string
  kind: string
  namespace: string | undefined
  matchName: string | undefined
  get matchLabels(): Crossweave.Dictionary<string>
  set matchLabels(labels: Crossweave.Input<Crossweave.Dictionary<string>>)
  /** Whether Crossplane has answered yet. */
  readonly fetched: boolean
}

export interface Requirements extends Iterable<[key: string, requirement: Requirement]> {
  [key: string]: Requirement
}

/** The OpenAPI v3 schema of a kind. Call it to ask for one. */
export interface RequiredSchema extends LooseObject {
  (apiVersion: string, kind: string): RequiredSchema
}

export interface RequiredSchemas {
  [key: string]: RequiredSchema
}

export interface ReferencePolicy {
  resolve?: string
  resolution?: string
}

/** Names one object, as a `...Ref` field does. */
export interface Reference {
  name?: string
  namespace?: string
  policy?: ReferencePolicy
}

/** Matches objects by label, as a `...Selector` field does. */
export interface Selector {
  matchLabels?: Record<string, string | undefined>
  matchControllerRef?: boolean
  namespace?: string
  policy?: ReferencePolicy
}

interface Resolution<Target> {
  selector?: Selector
  /** A field path, or a function of the object found. The default is its external name. */
  extract?: string | ((object: Target) => string)
}

export interface ResolveOptions<Target = RequiredObject> extends Resolution<Target> {
  /** A value that is already set, which wins unless the policy says to resolve `Always`. */
  value?: string
  ref?: Reference
}

export interface ResolveAllOptions<Target = RequiredObject> extends Resolution<Target> {
  /** Values that are already set, which win unless the policy says to resolve `Always`. */
  values?: readonly string[]
  refs?: readonly Reference[]
}
