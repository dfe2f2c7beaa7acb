import { Label } from './label.ts'
import { type Skipped, skippedBelow, skippedLabel } from './shadow.ts'
import type { Source } from './source.ts'
import type { Tracker } from './tracker.ts'

/** How far a tracked value can be trusted. Each level is worse than the one before. */
export enum Standing {
  Known,
  /** A real value, reached by going on as if a missing field were `undefined`. */
  Guessed,
  /** The missing field itself. */
  Missing,
  /** Computed from a missing field. The value is what `undefined` would have given, and is good for tests only. */
  Derived,
  /** Computed from a missing field by code that was not run. */
  Opaque,
}

/**
 * A value with its label. Certain ones live only in variables of compiled code: objects hold the plain value, with the
 * label beside it in a shadow. Uncertain ones are stored as they are, so that no copy can lose the label.
 */
export class Tracked {
  // Private, so that native code which copies or serialises an unknown finds nothing in it.
  readonly #value: unknown
  readonly #label: Label
  readonly #standing: Standing

  constructor(value: unknown, label: Label, standing?: Standing) {
    this.#value = value
    // Only a container or text can be a copy of a partial object. Anything else, such as a count, rests on what it lacks.
    this.#label = label.partial && typeof value !== 'string' && !isObject(value) ? label.hardened() : label
    this.#standing = standing ?? (this.#label.waiting ? Standing.Guessed : Standing.Known)
  }

  get value(): unknown {
    return this.#value
  }

  get label(): Label {
    return this.#label
  }

  get standing(): Standing {
    return this.#standing
  }

  with(label: Label): Tracked {
    const joined = this.label.join(label)
    return joined === this.label ? this : this.relabel(joined)
  }

  protected relabel(label: Label): Tracked {
    return new Tracked(this.#value, label, this.standing === Standing.Known ? undefined : this.standing)
  }

  // Code that was not compiled can reach an unknown inside an object. It must never get text or a number out of it.
  [Symbol.toPrimitive](): never {
    return escaped(this)
  }

  toString(): never {
    return escaped(this)
  }

  toJSON(): never {
    return escaped(this)
  }

  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return '<unknown>'
  }
}

/** A field that its owner has not reported. */
export class Missing extends Tracked {
  readonly #source: Source

  constructor(source: Source, label = source.label('waiting')) {
    super(undefined, label, Standing.Missing)
    this.#source = source
  }

  get source(): Source {
    return this.#source
  }

  child(key: string | number): Missing {
    const child = this.source.child(key)
    return new Missing(child, child.label('waiting').join(this.label.without(this.source.label('waiting'))))
  }

  protected override relabel(label: Label): Tracked {
    return new Missing(this.source, label)
  }
}

/** A guessed value in a report, such as the XR's status, where it applies. Copies of it are ordinary guesses. */
export class Reportable extends Tracked {}

/** A `null` that the script wrote itself. It leaves a field out, while one from data is kept. */
export class Omitted extends Tracked {
  constructor(label = Label.NONE) {
    super(null, label)
  }

  protected override relabel(label: Label): Tracked {
    return new Omitted(label)
  }
}

export const NULL = new Omitted()

/** A field of an input that has no value. It knows its place, for the error if text is made of it. */
abstract class Empty extends Tracked {
  // Private, as in the parent class.
  readonly #parent: object
  readonly #key: string | number

  constructor(value: null | undefined, parent: object, key: string | number, label: Label) {
    super(value, label)
    this.#parent = parent
    this.#key = key
  }

  get parent(): object {
    return this.#parent
  }

  get key(): string | number {
    return this.#key
  }
}

/** The `undefined` of a field that an input lacks. */
export class Absent extends Empty {
  constructor(parent: object, key: string | number, label = Label.NONE) {
    super(undefined, parent, key, label)
  }

  protected override relabel(label: Label): Tracked {
    return new Absent(this.parent, this.key, label)
  }
}

/** A `null` in an input. What `?.` finds below it is absent. */
export class Nulled extends Empty {
  constructor(parent: object, key: string | number, label = Label.NONE) {
    super(null, parent, key, label)
  }

  protected override relabel(label: Label): Tracked {
    return new Nulled(this.parent, this.key, label)
  }
}

/** An unwritten path of an output: `undefined` to tests and copies, and created when written through. */
export class Handle extends Tracked {
  readonly #t: Tracker

  constructor(
    t: Tracker,
    readonly parent: object,
    readonly key: string | number,
    label = Label.NONE,
  ) {
    super(undefined, label)
    this.#t = t
  }

  /** The container at this path, once something has been written through it. */
  override get value(): unknown {
    const parent = raw(this.parent) as Record<string | number, unknown> | undefined
    const value = parent !== undefined && Object.hasOwn(parent, this.key) ? raw(parent[this.key]) : undefined
    return isObject(value) ? value : undefined
  }

  /** What bears on a read of it. That includes what has happened to its path since the script got it. */
  override get label(): Label {
    if (!this.#t.hasMarks) return this.writeLabel
    const { label, skipped } = this.#marks()
    return this.writeLabel.join(label).join(skippedLabel(skipped).hardened())
  }

  /** What bears on a write through it. Skipped writes to the same path do not. */
  get writeLabel(): Label {
    return super.label
  }

  /** Once it is written: what makes the container at its path, or one above, uncertain as a whole. */
  get heldLabel(): Label {
    return this.#t.hasMarks ? this.#marks().label : Label.NONE
  }

  override with(label: Label): Tracked {
    const joined = this.writeLabel.join(label)
    return joined === this.writeLabel ? this : new Handle(this.#t, this.parent, this.key, joined)
  }

  #marks(): { label: Label; skipped?: Skipped[] | undefined } {
    const { parent, key } = this
    const above = parent instanceof Handle ? parent.#marks() : { label: Label.NONE }
    const container = raw(parent) as Record<string | number, unknown> | undefined
    if (container === undefined) return { label: above.label, skipped: skippedBelow(above.skipped, key) }
    const shadow = this.#t.shadows.get(container)
    const isWritten = Object.hasOwn(container, key)
    const own = labelOf(isWritten ? container[key] : undefined)
      .join(labelOf(shadow?.slots?.get(String(key))))
      .join(shadow?.shape ?? Label.NONE)
    const label = above.label.join(!own.unsure ? Label.NONE : isWritten ? own.softened() : own.hardened())
    return isWritten ? { label } : { label, skipped: skippedBelow(shadow?.skipped, key) }
  }
}

/** Thrown at code that was not compiled when it tries to convert an unknown. */
export class UnknownEscaped extends Error {
  /** What has escaped since it was last reset. The error alone would not do, as a library may swallow it. */
  static label = Label.NONE
  override name = 'UnknownEscaped'

  constructor(readonly label: Label) {
    super('a value that is not known yet reached code that cannot wait for it')
  }
}

function escaped(value: Tracked): never {
  UnknownEscaped.label = UnknownEscaped.label.join(value.label)
  throw new UnknownEscaped(value.label)
}

/** Resources are callable proxies, for which `instanceof` alone is slow. */
export function isTracked(value: unknown): value is Tracked {
  return typeof value === 'object' && value instanceof Tracked
}

export function raw(value: unknown): unknown {
  return isTracked(value) ? value.value : value
}

export function labelOf(value: unknown): Label {
  return isTracked(value) ? value.label : Label.NONE
}

export function marked(value: unknown, label: Label): unknown {
  if (label === Label.NONE) return value
  return isTracked(value) ? value.with(label) : new Tracked(value, label)
}

/** Whether there is no real value to go on with, not even a guessed one. */
export function isUnknown(
  value: unknown,
): value is Tracked & { standing: Standing.Missing | Standing.Derived | Standing.Opaque } {
  return isTracked(value) && value.standing >= Standing.Missing
}

/** The form in which an object may hold a value. */
export function storable(value: unknown): unknown {
  return isTracked(value) && !value.label.waiting ? value.value : value
}

export function opaque(label: Label): Tracked {
  return new Tracked(undefined, label, Standing.Opaque)
}

/** The result of an operation on `from` that had no value to work on. */
export function derived(from: Tracked, label = Label.NONE): Tracked {
  const testable = from.standing !== Standing.Opaque && from.value == null
  return new Tracked(undefined, from.label.join(label), testable ? Standing.Derived : Standing.Opaque)
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function'
}
