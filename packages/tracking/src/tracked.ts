import { Label } from './label.ts'
import type { Skipped } from './shadow.ts'
import type { Source } from './source.ts'

/** How far a tracked value can be trusted. Each level is worse than the one before. */
export enum Doubt {
  None,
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
 * A value with its provenance. Known ones live only in variables of compiled code: objects hold the plain value, with
 * the provenance beside them in a shadow. Unknown ones are stored as they are, so that no copy can lose the doubt.
 */
export class Tracked {
  // Private, so that native code which copies or serialises an unknown finds nothing in it.
  readonly #value: unknown
  readonly #label: Label
  readonly #doubt: Doubt

  constructor(value: unknown, label: Label, doubt: Doubt = label.waiting ? Doubt.Guessed : Doubt.None) {
    this.#value = value
    this.#label = label
    this.#doubt = doubt
  }

  get value(): unknown {
    return this.#value
  }

  get label(): Label {
    return this.#label
  }

  get doubt(): Doubt {
    return this.#doubt
  }

  with(label: Label): Tracked {
    const joined = this.label.join(label)
    return joined === this.label ? this : this.relabel(joined)
  }

  protected relabel(label: Label): Tracked {
    return new Tracked(this.#value, label, this.doubt === Doubt.None ? undefined : this.doubt)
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
    super(undefined, label, Doubt.Missing)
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

/** A guessed value in an output that may be used all the same. Copies of it are ordinary guesses. */
export class Usable extends Tracked {}

/** An unwritten path of an output: `undefined` to tests and copies, and created when written through. */
export class Handle extends Tracked {
  constructor(
    readonly parent: object,
    readonly key: string | number,
    label = Label.NONE,
  ) {
    super(undefined, label)
  }

  /** The container at this path, once something has been written through it. */
  override get value(): unknown {
    const parent = raw(this.parent) as Record<string | number, unknown> | undefined
    const value = parent !== undefined && Object.hasOwn(parent, this.key) ? raw(parent[this.key]) : undefined
    return isObject(value) ? value : undefined
  }

  /** What bears on a write through it. */
  get writeLabel(): Label {
    return this.label
  }

  protected override relabel(label: Label): Tracked {
    return new Handle(this.parent, this.key, label)
  }
}

/** An unwritten path at or above one that a skipped branch writes. Reading it is a guess, but writing to it is not. */
export class SkippedHandle extends Handle {
  readonly #writeLabel: Label

  constructor(
    parent: object,
    key: string | number,
    label: Label,
    readonly skipped: readonly Skipped[],
  ) {
    super(
      parent,
      key,
      skipped.reduce((all, skip) => all.join(skip.label), label),
    )
    this.#writeLabel = label
  }

  override get writeLabel(): Label {
    return this.#writeLabel
  }

  protected override relabel(label: Label): Tracked {
    return new SkippedHandle(this.parent, this.key, this.#writeLabel.join(label.without(this.label)), this.skipped)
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
export function isUnknown(value: unknown): value is Tracked & { doubt: Doubt.Missing | Doubt.Derived | Doubt.Opaque } {
  return isTracked(value) && value.doubt >= Doubt.Missing
}

/** The form in which an object may hold a value. */
export function storable(value: unknown): unknown {
  return isTracked(value) && !value.label.waiting ? value.value : value
}

export function opaque(label: Label): Tracked {
  return new Tracked(undefined, label, Doubt.Opaque)
}

/** The result of an operation on `from` that had no value to work on. */
export function derived(from: Tracked, label = Label.NONE): Tracked {
  const testable = from.doubt !== Doubt.Opaque && from.value == null
  return new Tracked(undefined, from.label.join(label), testable ? Doubt.Derived : Doubt.Opaque)
}

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function'
}
