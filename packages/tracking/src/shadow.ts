import { Label } from './label.ts'
import type { Source } from './source.ts'
import type { Tracked } from './tracked.ts'

export type Key = string | number | symbol

/** Text of which only the ends are known, as with `subnet-${zone}`. */
export interface KeyPattern {
  matches(key: string): boolean
  equals(other: KeyPattern): boolean
}

/**
 * An API object whose members are computed. Values go in and out with their labels.
 *
 * A survey calls `get`, `contents` and `items`, so they must change nothing that a script or a response can show. In
 * place of `set`, `delete` and `call` it calls the `doubt` methods. Skipped code that needs one which is absent freezes
 * the pass.
 */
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
  /** Whether `set` or `delete` runs for this key, or with none for any key, rests on `label`. */
  doubtWrite?(key: string | undefined, label: Label): void
  /** Whether `call` runs rests on `label`. */
  doubtCall?(label: Label): void
  /** Where any key gives a member: the keys in use. */
  keys?(): string[]
  /** Whether keys that are not in use, and fit the pattern, come into use rests on `label`. */
  doubtNewKeys?(pattern: KeyPattern, label: Label): void
  /** A call returns the object itself. Otherwise it returns new data. */
  readonly returnsItself?: boolean
  /** A call with `(key, ...rest)` is a call of that member of this other object with `(...rest)`. */
  readonly callsMemberOf?: () => object
  /** Its members are resources or lookups, so a key that is not known hides which of them the script wants. */
  readonly keysDecide?: boolean
  /** What is assigned to it is copied, as to an output. */
  readonly copies?: boolean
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
  /** The labels of members, by key. One counts only while the member still has that value. */
  slots: Map<unknown, Tracked> | undefined
  /** The labels of the keys of a Map, or the members of a Set. */
  keys: Map<unknown, Label> | undefined
  /** What decided which members there are. */
  shape = Label.NONE
  /** What decided whether certain members are there. Unlike `shape`, it leaves reads of the others alone. */
  membership = Label.NONE
  /** The observed field that this object is. */
  origin: Source | undefined
  host: Host | undefined
  /** The members whose setters copy what they get into an output. */
  copiesMembers: ReadonlySet<string> | undefined
  /** Replaces what a read of a member gives. */
  intercept: ((key: Key, value: unknown) => unknown) | undefined
  /** In an output, unwritten paths below it that skipped code would have written. */
  skipped: Skipped[] | undefined
  /** It is a copy of this observed field, whose owner may yet report members that it lacks. */
  copyOf: Source | undefined
  /** What a promise resolved to. */
  outcome: Outcome | undefined
  /** The list, Map or Set that this iterator runs over. */
  iterates: object | undefined
  /** What its getters lead to, besides its members. */
  leadsTo: (() => object[]) | undefined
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
  /** Gives the resolved value its label back. */
  restore(value: unknown): unknown
}

export interface Skipped {
  /** Empty for any member at all. */
  readonly path: readonly string[]
  readonly label: Label
}

export function skippedBelow(skipped: readonly Skipped[] | undefined, key: Key): Skipped[] | undefined {
  const below = skipped?.filter(({ path }) => path.length === 0 || path[0] === String(key))
  return below?.length ? below.map(({ path, label }) => ({ path: path.slice(1), label })) : undefined
}

export function skippedLabel(skipped: readonly Skipped[] | undefined): Label {
  return skipped?.reduce((all, { label }) => all.join(label), Label.NONE) ?? Label.NONE
}

export function slotKey(key: Key): string | symbol {
  return typeof key === 'number' ? String(key) : key
}
