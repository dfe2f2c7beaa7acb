import type { Wait } from '@crossweave/graph'
import type { FieldChange } from '../changes.ts'
import type { StatusCondition } from '../host/conditions.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'

export interface DiffEntry {
  /** The script's key. An object that is not in service has one such as `db~2`. */
  key: string
  kind: string
  name?: string
  usage: boolean
  /** It is the Secret of a generated value. Its fields are not listed. */
  generated?: true
  /** Of a Usage: the resource that uses and the one that is used, by key, or else by kind and name. */
  by?: string
  of?: string
}

export interface ConditionChange {
  type: string
  before?: StatusCondition
  /** Absent when no step sets it any more. Crossplane then leaves it on the XR as it is. */
  after?: StatusCondition
}

/** What happens to the XR itself. */
export interface CompositeChanges {
  kind: string
  name: string
  status: FieldChange[]
  /** Without Crossplane's own. */
  conditions: ConditionChange[]
  /**
   * Present if readiness changes. `after` is in the next reconcile, and `eventually` once new resources are up, if that
   * can be foreseen. `reason` says why it is not Ready.
   */
  ready?: { before: boolean; after: boolean; eventually?: boolean; reason?: string }
  /** A key that is no longer published stays in the Secret, and is not updated again. */
  connection: FieldChange[]
}

export interface Replaced extends DiffEntry {
  /** When the new object is made. If `later`, its values are not known yet, and `fields` is empty. */
  when: 'now' | 'later' | 'begun'
  /** The paths of `replaceOn` that differ. */
  causes: string[]
  /** How the new object differs from the old. */
  fields: FieldChange[]
  /** The resources that move over to the new object, with the fields that they fill from it. */
  dependents: { key: string; fields: string[]; replaced: boolean }[]
}

/** A resource that goes and one that comes look alike, so the key may have been renamed. */
export interface Suggestion {
  key: string
  from: string
  /** What to add to the script. */
  call: string
  /** The fields in which the two differ. */
  differences: string[]
}

/** What a Composition and an XR would do to observed state. Secret values are masked. */
export interface Diff {
  /** `later`: it is composed once others are up. Its values are not known yet, and `fields` is empty. */
  created: (DiffEntry & { fields: FieldChange[]; later?: true })[]
  moved: (DiffEntry & { from: string })[]
  /** `unsure`: the object has no `managedFields`, so a field shown as removed may be one that its provider wrote. */
  changed: (DiffEntry & {
    fields: FieldChange[]
    unsure: boolean
    /** The fields that change in a later reconcile, to values that are not known yet. */
    later?: string[]
  })[]
  replaced: Replaced[]
  /**
   * `now` is in the next reconcile, and `later` once what must go or come first has. `postponed` is kept for as long as
   * a value is unknown. `abandoned` is left behind unmanaged, because its key now has another kind or, in Resources mode, another name or no entry. `replaced` goes
   * once its replacement has taken over.
   */
  deleted: (DiffEntry & {
    when: 'now' | 'later' | 'postponed' | 'abandoned' | 'replaced'
    /** The key under which an object of the same name is made afresh. */
    recreatedAs?: string
    /** It is a Usage whose two resources both stay. */
    unprotects?: true
  })[]
  held: (DiffEntry & { waits: Wait[] })[]
  protected: DiffEntry[]
  released: DiffEntry[]
  /** What stays as it is, because it is protected. */
  refused: (DiffEntry & { message: string })[]
  unchanged: DiffEntry[]
  suggestions: Suggestion[]
  events: PipelineEvent[]
  /** Absent if the XR has no status to compare with. */
  composite?: CompositeChanges
  /** What follows in each nested XR, by key. */
  children: Record<string, Diff>
  /** What could not be compared, and what to give so that it can. */
  notes: string[]
  /** Composed objects that the observed resources lack. What happens to them is not known. */
  missing?: string[]
  /** A reconcile would fail, or the API server would refuse a resource. An event says why. */
  fails?: true
}

export function emptyDiff(): Diff {
  const lists = { created: [], changed: [], moved: [], replaced: [], deleted: [], protected: [], released: [] }
  return { ...lists, refused: [], held: [], unchanged: [], suggestions: [], events: [], children: {}, notes: [] }
}
