import type { ObjectKey } from '@crossweave/resource'

/** A resource that events can happen to. */
export interface Actor {
  path: string
  /** Shared by the resources that come from one place in a Composition. */
  family: string
  /** It is an XR whose Composition runs. */
  isNested: boolean
  hasStatus: boolean
  hasConnection: boolean
  /** It is Ready once its Kubernetes object exists, whatever that reports later. */
  mayBeHollow: boolean
  /** The fields and connection details that it reports and some step reads. */
  fields: string[]
}

/** All that events can happen to, for one XR. */
export interface Cast {
  actors: Actor[]
  /** The required objects that a step would miss. */
  required: ObjectKey[]
  /** Those of them that have a status. */
  reporting: ObjectKey[]
  /** Some step's source mentions the time. */
  readsClock: boolean
}
