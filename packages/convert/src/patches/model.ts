// The two dialects of patches in one form.
import type { JsonObject } from '@crossweave/proto'
import type { FieldPath } from '@crossweave/resource'
import type { ConnectionDetail, Dialect, ReadinessCheck, Side, Transform } from '@crossweave/stand-ins/patches'
import type { Statement } from '../code/syntax.ts'
import type { Step } from '../front-end.ts'

export interface Merge {
  keep: boolean
  append: boolean
  /** Go makes null of two empty lists. */
  dropEmpty?: boolean
}

export interface Patch {
  /** Where it is in the step's input. */
  at: FieldPath
  from: Side
  to: Side
  sources: FieldPath[]
  /** Only a Combine patch has one. */
  format?: string
  transforms: Transform[]
  target: FieldPath
  hasWildcard: boolean
  isRequired: boolean
  merge?: Merge
  /** Resources mode merges a second time, with the live resource. */
  liveMerge?: Merge
  comments: string[]
}

export interface PatchSet {
  name: string
  patches: Patch[]
  comments: string[]
}

/** One place where a resource names a patch set. */
export interface SetUse {
  set: PatchSet
  comments: string[]
}

export interface Entry {
  at: FieldPath
  key: string
  /** With none, it patches the resource of an earlier step. */
  base: JsonObject | undefined
  /** In order, with those of its sets in their places. */
  patches: { patch: Patch; use?: SetUse }[]
  checks: ReadinessCheck[]
  details: ConnectionDetail[]
  comments: string[]
}

export interface Model {
  entries: Entry[]
  environmentPatches: Patch[]
  /** Resources mode: what the environment holds unless an EnvironmentConfig says otherwise. */
  defaultData?: JsonObject
  /** The function: the connection Secret of a modern XR. */
  secret?: { name?: string; namespace?: string; patches: Patch[] }
}

/** What all the parts of one script's conversion share. */
export interface Context {
  step: Step
  dialect: Dialect
  /** Whether a patch that fails, or lacks what it requires, stops the whole reconcile. */
  failsAll?: boolean
  /** What goes above the class. */
  declarations: Statement[]
}

/** Whether writing one path can change what is at the other. */
export function overlap(a: FieldPath, b: FieldPath): boolean {
  return a.every((step, index) => index >= b.length || step === b[index] || step === '*' || b[index] === '*')
}
