import type { Manifest, Place } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { Names } from './code/names.ts'
import type { Script } from './code/syntax.ts'
import type { Type } from './code/types.ts'

/** Makes a script of one step. What it cannot convert exactly, it throws as an `InputError` with its place. */
export type FrontEnd = (step: Step) => Script

export interface Step {
  name: string
  input: JsonObject
  /** The YAML of `input`, from which its paths start. */
  source: Source
  /** The whole XR: see `xrField`. */
  xr: Type
  /** What the Composition's `compositeTypeRef` says. */
  xrKind: { apiVersion: string | undefined; kind: string | undefined }
  /** Whether the XRD is known. If not, the XR's `spec` and `status` may hold anything. */
  hasXrd: boolean
  /** Whether Crossplane publishes the XR's connection details itself. */
  isLegacy: boolean
  /** Whether no earlier step can have composed a resource or written the XR's status. */
  isFirst: boolean
  /** Whether no later step can read or change what this one composes, but for its readiness. */
  isLast: boolean
  /** Whether function-auto-ready runs after it. */
  hasAutoReady: boolean
  /** The objects that the user gave for steps to ask for, such as EnvironmentConfigs. */
  required: readonly Manifest[]
  /** The script's outermost scope. */
  names: Names
  /** Tells the user of something that they should look at, such as a field that the XRD lacks. */
  note(message: string, place?: Place): void
}

export interface Source {
  placeOf(path: FieldPath): Place
  /** The place of a line of the text at `path`, counted from 1. */
  placeInText(path: FieldPath, line: number): Place
  /** The comments above and beside the field or item at `path`, as lines with no `#`. */
  commentsAt(path: FieldPath): string[]
  /** The same, and those inside it. Between them, the two give each comment once. */
  commentsIn(path: FieldPath): string[]
}
