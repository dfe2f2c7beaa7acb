import { Label } from './label.ts'
import type { Source } from './source.ts'
import type { Tracked } from './tracked.ts'

export type Key = string | number | symbol

/** A member is `assigned`, the object there is `changed`, or it is `called` as a resource is. */
export type Touch = 'assigned' | 'changed' | 'called'

/** An API object whose members are computed. Values go in and out with their provenance. */
export interface Host {
  get(key: string, keyLabel: Label): unknown
  /** The plain data that stands for it in copies, loops and library calls. */
  contents(): unknown
  /** What `for…of` runs over, when that is not its contents. */
  items?(): unknown
  set?(key: string, value: unknown): void
  delete?(key: string): void
  has?(key: string): unknown
  call?(args: unknown[]): unknown
  /** Takes note of what decided which members it has. */
  reshape?(label: Label): void
  /** A branch, which may be skipped, writes to this path below it. An empty one stands for the object itself. */
  touch?(path: readonly (string | null)[], how: Touch): void
  /** The output that its members are written to. */
  written?(): object
  /** Its members are resources, so a key that is not known hides which of them the script wants. */
  readonly keysDecide?: boolean
  /** Why it cannot be a field's value. */
  readonly notData?: string
}

/** The rules of an output that a script writes into. */
export class Tree {
  /** Shared by every container of the tree that needs no shadow of its own. */
  readonly written: Shadow = new Shadow(this, false, true)
  readonly implied: Shadow = new Shadow(this, true, true)

  constructor(
    /** Unwritten paths read as handles. Otherwise they are `undefined`, and only an assignment can go through. */
    readonly grows: boolean,
    /** What is written in a guessed branch applies. */
    readonly reports: boolean,
  ) {}
}

/** What is known about an object besides its contents. */
export class Shadow {
  /** The provenance of members, by key. One counts only while the member still has that value. */
  slots: Map<unknown, Tracked> | undefined
  /** The provenance of the keys of a Map, or the members of a Set. */
  keys: Map<unknown, Label> | undefined
  /** What decided which members there are. */
  shape = Label.NONE
  /** What decided whether certain members are there. Unlike `shape`, it leaves reads of the others alone. */
  membership = Label.NONE
  /** The observed field that this object is. */
  origin: Source | undefined
  host: Host | undefined
  /** Replaces what a read of a member gives. */
  intercept: ((key: Key, value: unknown) => unknown) | undefined
  /** Reads members that it inherits as getters, where that is known to have no effects. */
  members: ((key: string) => unknown) | undefined
  /** In an output, paths below it that a branch might have written, had it not been skipped on a guess. */
  skipped: Skipped[] | undefined
  /** It is a copy of this observed field, whose owner may yet report members that it lacks. */
  copyOf: Source | undefined
  /** What a promise resolved to. */
  outcome: Outcome | undefined
  /** Its state is internal, as with a URL or a typed array, so `shape` bears on every read. */
  sealed = false

  constructor(
    readonly tree?: Tree,
    /** Created by writing through it, and left out if it ends up empty. */
    readonly implicit = false,
    readonly shared = false,
  ) {}
}

export interface Outcome {
  /** Gives the resolved value its provenance back. */
  restore(value: unknown): unknown
}

export interface Skipped {
  /** Empty for any member at all. */
  path: readonly string[]
  label: Label
}

export function skippedBelow(skipped: readonly Skipped[] | undefined, key: Key): Skipped[] | undefined {
  const below = skipped?.filter(({ path }) => path.length === 0 || path[0] === String(key))
  return below?.length ? below.map(({ path, label }) => ({ path: path.slice(1), label })) : undefined
}

export function slotKey(key: Key): string | symbol {
  return typeof key === 'number' ? String(key) : key
}
