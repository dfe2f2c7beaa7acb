import type { Surroundings } from '@crossweave/pipeline'
import type { Manifest } from '@crossweave/pipeline/files'
import type { LiveXr } from '@crossweave/pipeline/review'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { Situation } from './situations.ts'

export interface CompareInputs extends Surroundings {
  /** Both with their scripts bundled. */
  old: Manifest
  new: Manifest
  /** Without it no XRs are made, and only the examples and the live ones are compared. */
  xrd?: Manifest
  /** XRs or claims. */
  examples?: readonly Manifest[]
  /** What resources report, by key, in place of made-up values. */
  reports?: readonly Manifest[]
  /** A cluster's XRs, which are compared in the state that they are in. */
  live?: readonly LiveXr[]
  /** @default 1 */
  seed?: number
  /** Plays these on each example, and tries nothing else. */
  events?: readonly Situation[]
}

/** One thing in which the two disagree. Its secrets are hidden. */
export interface Difference {
  /** With `switch`, `before` is the live value, and `after` what the new Composition makes of it. */
  when: 'settled' | 'switch'
  /** `resource` is a whole one, and `outcome` whether the pipeline fails or ever settles. */
  part: 'outcome' | 'resource' | 'field' | 'status' | 'condition' | 'connection' | 'readiness'
  /** The resource's key. */
  resource?: string
  /** The resource's kind. */
  kind?: string
  path: FieldPath
  /** Under the old Composition. Absent if it has no such thing. */
  before?: JsonValue
  /** Under the new one. */
  after?: JsonValue
}

export interface Counterexample {
  /** The smallest XR or claim that shows it, with other text for an example's secrets. Absent for a cluster's. */
  xr?: JsonObject
  /** The `[namespace/]name` of a cluster's XR. */
  live?: string
  /** What happens once the XR has settled, before the two are compared. */
  events: Situation[]
  differences: Difference[]
}

/** Something that was seen and that fails nothing. */
export interface Remark {
  about: 'timing' | 'usage' | 'varying' | 'note'
  /** Remarks with one id say the same, if of other keys. */
  id: string
  text: string
}

export interface Comparison {
  /** `inconclusive` if no XR could be compared, one from the cluster could not, or a stand-in could not run for one. */
  verdict: 'same' | 'different' | 'inconclusive'
  seed: number
  /** How many distinct XRs were tried, and how many of those were a cluster's. */
  xrs: number
  liveXrs: number
  histories: number
  /** The histories in which there was something to compare. */
  compared: number
  counterexamples: Counterexample[]
  /** How many more were seen than are given. */
  omitted: number
  /** What happens sooner or later than it did, such as a resource that now waits. */
  timing: string[]
  addedUsages: string[]
  /** The fields that were not compared, as the old Composition gives them another value in each run. */
  varying: string[]
  /** Why the other histories could not be compared, the commonest first. */
  uncompared: { reason: string; count: number }[]
  neverVaried: string[]
  notes: string[]
}
