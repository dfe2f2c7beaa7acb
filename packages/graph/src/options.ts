import type { Identity } from './identity.ts'
import type { Kept } from './lifecycle/marks.ts'
import type { Edge, Held, Target, Wait } from './model.ts'

export interface ProtectOptions {
  /** Where several join one pair, those found in the same way as the first give the reason. */
  edges: readonly Edge[]
  /** While anything is held, the XR is not ready. */
  held?: readonly Held[]
  /** In a draft no Usage is dropped, and the XR is not ready. */
  draft?: boolean
  /** A field that waits still has its old value, so the Usage of where that came from stays. */
  waits?: readonly Wait[]
  /** Keys that are desired only because a draft kept them. */
  postponed?: readonly string[]
  /** Keys that are desired only as they were last applied. They go on using what they used. */
  kept?: ReadonlyMap<string, Kept>
  /** Dependents that get no Usage. By default, those that earlier steps named in the graph. */
  unprotected?: readonly string[]
  /** Which of the other pairs get a Usage. All do by default. */
  only?: (byKey: string, of: Target) => boolean
  /** The same as `usageVersion: 'v1'`. */
  crossplaneV1?: boolean
  /** The API of new Usages under an XR that is not namespaced. By default v2 where the request proves it. */
  usageVersion?: 'v1' | 'v2'
  /** Kinds of required resources to protect besides the default ones. Without `apiGroup`, that kind in any group. */
  requiredKinds?: readonly { apiGroup?: string; kind: string }[]
  /** Whether the XR's teardown repeats the deletions that a Usage refused. @default true */
  replayDeletion?: boolean
  /** What `identifyObserved` gave, if the caller needed it too. It spares a pass over the request. */
  identities?: ReadonlyMap<string, Identity>
  /** No later step composes or protects anything: look after every Usage, and leave the context alone. */
  final?: boolean
}
