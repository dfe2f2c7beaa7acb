import type { Carried, Edge, Freeze, Graph, Held, Read, Wait } from '@crossweave/graph'
import type { Condition, FunctionResponse, JsonObject, Ready, Result } from '@crossweave/proto'
import type { Path } from './reads.ts'

/** What a script wrote, and how far each part can be trusted. It is plain data: `evaluate` makes it, `decide` uses it. */
export interface Evaluation {
  /** What earlier steps published. */
  earlier: Graph
  /** Every key that the script or an earlier step came to, composed or not. */
  resources: Map<string, EvaluatedResource>
  edges: Edge[]
  causes: Cause[]
  /** The missing fields that the script tested, in its order. */
  tested: Read[]
  /** Where each stated readiness that is not sure came from, for later steps. */
  readiness: Carried[]
  /** These are absent when the script left them as they came. */
  composite?: Output
  context?: Output
  connection?: ConnectionOutput
  output?: Output
  /** The XR's readiness, as stated. */
  ready: Ready
  autoReady: boolean
  usages: boolean
  ttlSeconds: number | undefined
  results: Result[]
  conditions: Condition[]
  requirements: FunctionResponse['requirements']
  /** The host will call again, with answers to some of `requirements`. */
  awaitsHost: boolean
  /** Some resource has a `lifecycle`, or says whether to `protect` it. */
  hasLifecycle: boolean
  /** Secret text that the script was given, to keep out of messages. */
  secrets: ReadonlySet<string>
}

/** Why a pass may not do all that its script says. */
export type Cause =
  /** A test went on without this field. These come in the script's order. */
  | { kind: 'guess'; wait: Wait }
  /** Code whose effects cannot be told rests on a guess. */
  | { kind: 'freeze'; freeze: Freeze }
  /** An error or a fatal event that a guess led to. It comes with a freeze. */
  | {
      kind: 'error'
      message: string /** No survey has seen what the script would have gone on to write. */
      midway: boolean
    }
  /** Resources rest on a fact that is expected to change: a condition that is not True, or a list of keys. */
  | { kind: 'unsteady'; read: Read }

export interface EvaluatedResource {
  key: string
  isComposed: boolean
  /** Absent when it is not composed, or when what an earlier step desired stands untouched. */
  output: Output | undefined
  /** The script started it afresh or removed it, so what earlier steps said of it no longer holds. */
  replaced: boolean
  heldEarlier: boolean
  /** The guesses that decide whether it is composed. */
  guessed: readonly Wait[]
  /** When it is not composed: the fields that keep code from running which would compose it. */
  skippedBy: readonly Wait[]
  /** What it was told to wait for, with `addDependency`. */
  blockers: readonly Wait[]
  ready: Ready
  /** Unless it is stated, its readiness goes by its observed state. */
  autoReady: boolean
  /** Its own setting, if it has one that is certain. */
  usages: boolean | undefined
  unknownsFatal: boolean
  /** The script may be relying on the external name that is live. */
  keepsExternalName: boolean
  /** These are only for a resource that is not live. The preview has text in place of each unknown. */
  type?: Omit<Held, 'resource'>
  preview?: JsonObject
  /** What the script set `protect` to, if that is certain. */
  protect?: boolean
  lifecycle?: Lifecycle
}

/** How a live resource is to change. `at` is where a call is in the script. */
export interface Lifecycle {
  movedFrom: readonly { key: string; at: string }[]
  ignoreChanges: readonly Path[]
  replaceOn: readonly { path: Path; at: string }[]
  /** No guess bears on these calls, or on whether the resource is composed. */
  isCertain: boolean
  /** Code that is not run for now would call `movedFrom`. */
  mayMove: boolean
  /** The script decides its readiness, and so has to be asked about a replacement. */
  statesReadiness: boolean
  /** With `replaceOn`: the resource with no value of the live object in it. */
  written: JsonObject | undefined
}

/** An object that a script wrote into. */
export interface Output {
  /** It has the values that guesses picked. Those that are made from a missing field are left out. */
  json: JsonObject
  /** Written fields that are uncertain. */
  holes: readonly Hole[]
  /** Unwritten fields that skipped code would write. */
  skipped: readonly Hole[]
  /** Fields that rest on an unsteady fact. They lose nothing. */
  guards: readonly Guard[]
  /** Where its values came from, as far as later steps need to know. */
  carried: readonly Carried[]
}

export interface Doubt {
  /** The fields that the value is made from. */
  readonly missing: readonly Wait[]
  /** The fields that decided which value was taken. */
  readonly guessed: readonly Wait[]
}

export interface Hole extends Doubt {
  /** The path to publish. It stops above any key that is itself a value from another object. */
  readonly path: Path
  /** What keeps its live value: the field or, inside a list, that list. */
  readonly keep: Path
}

export interface Guard {
  /** These are as for a hole. */
  readonly path: Path
  readonly keep: Path
  /** The facts that it rests on. */
  readonly reads: readonly Read[]
  /**
   * Any change could be a loss, so a live value stays. That holds for text made from an object that may gain keys, and
   * for what rests on the readiness of a resource that is not live, and so has reported nothing.
   */
  readonly keepsValue: boolean
}

export interface ConnectionOutput {
  /** The details that are certain. */
  details: Map<string, Uint8Array>
  /** Each has a key for its `keep`, or none when the keys themselves are uncertain. */
  holes: Hole[]
  /** What is published now, by Crossplane or in the XR's own Secret. */
  published: ReadonlyMap<string, Uint8Array>
  carried: Carried[]
}
