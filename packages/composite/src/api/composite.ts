import type { Conditions, Events } from './conditions.ts'
import type { ApiVersion, CompositeOf, CompositeShape, KindName, Loose, LooseObject } from './kinds.ts'
import type { CompositeMetadata } from './metadata.ts'
import type { RequiredObject, RequiredSchemas, Requirements, ResolveAllOptions, ResolveOptions } from './required.ts'
import type { Resource, ResourceOptions, Resources } from './resource.ts'

/** Writes to the function's log. */
export interface ScriptLogger {
  debug(...values: unknown[]): void
  info(...values: unknown[]): void
  warn(...values: unknown[]): void
  warning(...values: unknown[]): void
  error(...values: unknown[]): void
}

/** What the calling Crossplane says it can do. */
export interface Capabilities {
  /** False before Crossplane v2.2, which says nothing either way. */
  readonly advertised: boolean
  readonly requireds: boolean
  readonly credentials: boolean
  readonly conditions: boolean
  readonly schemas: boolean
}

export type ConnectionValue = string | number | boolean | Uint8Array | null | undefined

/** The XR's connection details. */
export type Connection = Record<string, ConnectionValue> & {
  /** The details that are published now. */
  readonly observed: Readonly<Record<string, string>>
}

/** The Secret that a modern XR's connection details are composed into. */
export interface ConnectionSecret {
  name?: string
  namespace?: string
  /** The Secret's key in `this.resources`. */
  resourceName?: string
}

export interface GenerateOptions {
  /** 32 by default. */
  length?: number
  /** The characters to draw from. ASCII letters and digits by default. */
  characters?: string
  /** Any JSON data. When it changes, so does the value. */
  rotateOn?: unknown
  /** Where the Secret goes. A cluster-scoped XR must say. */
  namespace?: string
}

/** A generated value. `secretRef` has a namespace only under a cluster-scoped XR. */
export type GeneratedSecret = string & { readonly secretRef: { name: string; namespace: string; key: string } }

/** What a script sees as `this`. */
export interface Composite<Shape extends CompositeShape = CompositeShape> {
  readonly apiVersion: string
  readonly kind: string
  readonly metadata: CompositeMetadata
  /** The XR's spec. A field that was left out is `undefined`, never unknown. */
  readonly spec: Shape['spec']
  /** The XR's desired status. For what the cluster has now, read `observed.status`. */
  get status(): Shape['status']
  set status(value: Crossweave.Input<Shape['status']>)
  /** The whole XR as the cluster has it. */
  readonly observed: { apiVersion: string; kind: string; metadata: CompositeMetadata } & Shape
  /** The XR in desired state. Crossplane applies only its status. */
  desired: LooseObject

  /** Composed resources, as in `this.resources.vpc('ec2.aws.m.upbound.io/v1beta1', 'VPC')`. */
  readonly resources: Resources
  /** Composes the resource with this key, as `this.resources[key](apiVersion, kind, options)` does. */
  resource<A extends ApiVersion, B extends KindName<A>>(
    key: string,
    apiVersion: A,
    kind: B,
    options?: ResourceOptions,
  ): Resource<A, B>

  /** Lookups in the cluster, as in `this.requireds.settings('v1', 'ConfigMap', { namespace, name })`. */
  readonly requireds: Requirements
  /** The object whose change started a WatchOperation. */
  readonly watched: RequiredObject
  /** OpenAPI schemas from the cluster, as in `this.schemas.vpc('ec2.aws.m.upbound.io/v1beta1', 'VPC')`. */
  readonly schemas: RequiredSchemas
  /** Resolves a reference or selector against the cluster. The value is unknown until the object is found. */
  resolve<A extends ApiVersion, B extends KindName<A>>(
    key: string,
    apiVersion: A,
    kind: B,
    options: ResolveOptions<RequiredObject<A, B>>,
  ): string
  /** Resolves a list of references, or every match of a selector. The list is unknown until the objects are found. */
  resolveAll<A extends ApiVersion, B extends KindName<A>>(
    key: string,
    apiVersion: A,
    kind: B,
    options: ResolveAllOptions<RequiredObject<A, B>>,
  ): string[]
  /** A random secret that is made once for this XR, and kept in a Secret. It is unknown until it is stored. */
  generate(name: string, options?: GenerateOptions): GeneratedSecret
  /** The step's credentials: the data of each Secret, by the name the step gives it. */
  readonly credentials: Readonly<Record<string, Readonly<Record<string, string>>>>
  readonly capabilities: Capabilities

  /** The XR's conditions, as in `this.conditions.DatabaseReady('Available', 'It accepts connections', true)`. */
  readonly conditions: Conditions
  readonly events: Events
  /** Another name for `events`. */
  readonly results: Events
  /** The XR's connection details. A value that is partly unknown is never published. */
  get connection(): Connection
  set connection(details: Record<string, ConnectionValue>)
  get connectionSecret(): ConnectionSecret
  set connectionSecret(secret: ConnectionSecret | null | undefined)

  /** Overrides the XR's readiness, which otherwise follows its resources. */
  ready: boolean | undefined
  /** Seconds until Crossplane runs the pipeline again, if nothing changes sooner. */
  ttl: number
  /** Data that the pipeline's steps pass on to each other. */
  context: LooseObject
  /** The environment, which lives in the context. */
  environment: Loose
  /** The `parameters` of the step's input. */
  readonly parameters: Loose
  /** The step's output, which only an Operation keeps. */
  output: Loose
  readonly logger: ScriptLogger
  /** The RunFunctionRequest, in the shape of protobuf JSON. */
  readonly request: LooseObject
  /** The RunFunctionResponse, in the shape of protobuf JSON. */
  readonly response: LooseObject

  /** Work out each resource's readiness from its observed object. On by default. */
  autoReady: boolean
  /** Emit Usages from this step, so that no usages step is needed. Off by default. */
  usages: boolean
  /** Fail the step when a live resource is given an unknown value, instead of keeping the old one. Off by default. */
  unknownsFatal: boolean
  /** Remove nothing in a pass that branched on an unknown value. On by default. */
  postponeDeletions: boolean
}

/** An instance of `BaseComposite`, for the XR of this `apiVersion` and `kind`. */
export type BaseCompositeInstance<A extends string = string, B extends string = string> = Composite<CompositeOf<A, B>>

export interface BaseCompositeConstructor {
  /** Name the XR, as in `extends BaseComposite<'example.org/v1', 'Network'>`, to type `this.spec` and `this.status`. */
  new <A extends ApiVersion = string, B extends KindName<A> = string>(): BaseCompositeInstance<A, B>
}
