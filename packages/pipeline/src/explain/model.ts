import type { ObjectKey } from '@crossweave/resource'

export type State = 'Ready' | 'NotReady' | 'Deleting' | 'Gone' | 'Held' | 'Unreadable'

/** What most needs a person comes first. From `reference` on, a cause may follow from another, or pass by itself. */
export const REASONS = [
  'paused',
  'protected',
  'usage',
  'pipeline',
  'invalid',
  'provider',
  'requirement',
  'lacking',
  'cycle',
  'unmarked',
  'reference',
  'unattended',
  'unreadable',
  'unready',
  'finalizer',
  'condition',
  'pending',
] as const

export type Reason = (typeof REASONS)[number]

export interface Cause {
  reason: Reason
  /** Where the trouble is. */
  object: ObjectKey
  /** The keys that lead there from the XR. */
  path: string[]
  /** What is the matter with the object, as a clause that follows its name. */
  summary: string
  /** The cluster's own words, masked. */
  message?: string
  advice?: string
  /** The keys of the resources that wait for it, directly or not. */
  holdsUp: string[]
  /** False if the XR would be Ready, or gone, in spite of it. */
  blocking: boolean
}

export interface ExplainedObject extends Partial<ObjectKey> {
  /** Its key in the XR above. */
  key?: string
  state: State
  /** What it waits for, or is used by. */
  note?: string
  usage?: true
  children: ExplainedObject[]
}

/** Why a live XR or claim is not Ready, or not gone. The first cause is the root cause. */
export interface Explanation {
  subject: ExplainedObject
  causes: Cause[]
}
