import type { LooseObject } from './kinds.ts'

export interface OwnerReference {
  apiVersion: string
  kind: string
  name: string
  uid: string
  controller?: boolean
  blockOwnerDeletion?: boolean
}

/** The metadata of an object in the cluster. */
export interface ObservedMetadata {
  name: string
  /** Absent on a cluster-scoped object. */
  namespace: string
  generateName: string
  uid: string
  resourceVersion: string
  generation: number
  creationTimestamp: string
  deletionTimestamp: string
  deletionGracePeriodSeconds: number
  labels: Record<string, string>
  annotations: Record<string, string>
  finalizers: string[]
  ownerReferences: OwnerReference[]
  managedFields: LooseObject[]
}

type Always = 'name' | 'namespace' | 'uid' | 'labels'

/** The XR's metadata. It is an input, so what is missing is `undefined` and never unknown. */
export interface CompositeMetadata extends Pick<ObservedMetadata, Always>, Partial<Omit<ObservedMetadata, Always>> {}

/** The metadata of a composed resource. */
export interface DesiredMetadata {
  /** The name written here, or else the observed one. Unknown until there is either. */
  get name(): string
  set name(value: Crossweave.Settable<string>)
  /** A namespaced XR forces its own namespace on what it composes. */
  get namespace(): string
  set namespace(value: Crossweave.Settable<string>)
  /** The start of the name that Crossplane makes up when none is written. */
  get generateName(): string
  set generateName(value: Crossweave.Settable<string>)
  get labels(): Crossweave.Dictionary<string>
  set labels(value: Crossweave.Input<Crossweave.Dictionary<string>>)
  get annotations(): Crossweave.Dictionary<string>
  set annotations(value: Crossweave.Input<Crossweave.Dictionary<string>>)
  get finalizers(): Crossweave.List<string>
  set finalizers(value: Crossweave.Input<string[]>)
  get ownerReferences(): Crossweave.List<OwnerReference>
  set ownerReferences(value: Crossweave.Input<OwnerReference[]>)
}

/** A whole object as the cluster has it. */
export type Observed<Kind> = { apiVersion: string; kind: string; metadata: ObservedMetadata } & AsRead<Kind>

export interface DesiredHeader {
  apiVersion: string
  kind: string
  get metadata(): DesiredMetadata
  set metadata(value: Crossweave.Input<DesiredMetadata>)
}

/** A whole object as it will be applied. */
export type Desired<Kind> = DesiredHeader & Kind

/** A key that observed `data` lacks is unknown, and so is never `undefined` to a script. */
export type AsRead<Kind> = Kind extends { data: Crossweave.Dictionary<string> }
  ? Kind & { data: Record<string, string> }
  : Kind
