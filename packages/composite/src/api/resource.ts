import type { ObservedConditions } from './conditions.ts'
import type { ApiVersion, KindName, KindOf, Loose, LooseKind } from './kinds.ts'
import type { Desired, DesiredHeader, Observed } from './metadata.ts'
import type { RequiredMembers } from './required.ts'

export interface ResourceOptions {
  namespace?: string
  /** The object's `metadata.name`. Crossplane makes one up if there is none. */
  name?: string
}

/** What every composed resource has, whatever its kind. */
export interface ResourceMembers<Kind = Loose> extends DesiredHeader {
  /** Starts the resource afresh as this kind. The first two arguments may come in either order. */
  <A extends ApiVersion, B extends KindName<A>>(
    apiVersion?: A,
    kind?: B,
    options?: ResourceOptions | string,
    name?: string,
  ): Resource<A, B>
  /** The resource's key in `this.resources`. For the object's name, see `metadata.name`. */
  readonly name: string
  /** The whole object as the cluster has it. What is missing is unknown. */
  readonly observed: Observed<Kind>
  /** The whole object as it will be applied. */
  get desired(): Desired<Kind>
  set desired(manifest: Crossweave.Fields<Desired<Kind>>)
  /** The `crossplane.io/external-name` written here, or else the observed one. Unknown until there is either. */
  get externalName(): string
  set externalName(value: Crossweave.Settable<string>)
  /** Observed conditions, by type. */
  readonly conditions: ObservedConditions
  /** Observed connection details, as text. What is missing is unknown. */
  readonly connection: Readonly<Record<string, string>>
  /** Observed connection details, as bytes. What is missing is unknown. */
  readonly connectionBytes: Readonly<Record<string, Buffer>>
  /** Whether Crossplane is told that the resource is ready. Set it to override `autoReady`. */
  ready: boolean | undefined
  /** Work out `ready` from the observed object. Defaults to the composite's `autoReady`. */
  autoReady: boolean | undefined
  /** Protect what this resource depends on with Usages. Defaults to the composite's `usages`. */
  usages: boolean | undefined
  /** Fail the step if this resource is live and is given an unknown value. Defaults to the composite's setting. */
  unknownsFatal: boolean | undefined
  /** Once applied, nothing deletes or replaces this resource, or its XR, until `false` has been applied. */
  protect: boolean | undefined
  /** An object that is live under one of these keys is this resource. Call it right after starting the resource. */
  movedFrom(...keys: string[]): void
  /** These fields, such as `'spec.replicas'`, are written at creation and then left to others. */
  ignoreChanges(...paths: string[]): void
  /** A change to one of these fields makes a new object first, and deletes the old one last. */
  replaceOn(...paths: string[]): void
  /** Holds this resource back until `dependency` is ready or, given `field`, has that field. */
  addDependency(dependency: ResourceMembers | RequiredMembers, field?: Loose): void
  /** Takes `ready` from the observed condition of this type, Ready by default. */
  setReadyCondition(type?: string): void
}

/** A composed resource. Name its kind, as in `Resource<'ec2.aws.m.upbound.io/v1beta1', 'VPC'>`, to type its fields. */
export type Resource<A extends string = string, B extends string = string> = string extends A | B
  ? ResourceMembers & LooseKind
  : ResourceMembers<KindOf<A, B>> & KindOf<A, B>

/** Composed resources by key, those of earlier steps included. Any key gives a resource: call it to compose it. */
export interface Resources extends Iterable<[key: string, resource: Resource]> {
  [key: string]: Resource
}
