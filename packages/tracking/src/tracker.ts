import { Label } from './label.ts'
import type { Realm } from './realm.ts'
import { type Outcome, Shadow } from './shadow.ts'
import type { Source } from './source.ts'
import { Doubt, isObject, Missing, storable, Tracked } from './tracked.ts'

/** The state of one run of a script. Compiled code passes it to every operation. */
export class Tracker {
  /** The fields that decided that the running code runs. */
  control = Label.NONE
  /** Missing fields that a branch, loop or callback went on without. Any of them makes the pass a draft. */
  readonly guesses = new Set<Source>()
  /** Missing fields that a test saw as `undefined` because their owner was settled at the time. */
  readonly assumptions = new Set<Source>()
  /** Known values that make the pass a draft unless the script passes them to `known`. */
  readonly provisional = new Set<Tracked>()
  /** Errors that a guess led to, in code that had written to outputs. What it wrote may be only half of what it would. */
  readonly interruptions: { error: unknown; cause: Label }[] = []
  readonly shadows = new Map<object, Shadow>()

  // Functions return plain values, since native code may be the caller. Provenance travels in these registers.
  returned: Tracked | undefined
  incoming: Tracked | undefined
  yielded: Tracked | undefined
  outcome: Outcome | undefined
  /** Collects what callbacks return while native code is running. */
  ambient: Label | undefined
  /** What decided how often the last call ran its callback. */
  steered = Label.NONE
  guessedInCall = Label.NONE
  /** Guesses that skipped code whose writes are not in sight. They bear on the result of each call under way. */
  unseen = Label.NONE
  /** Missing fields that kept a call from running, or from running as it would have. */
  risk = Label.NONE
  /** How many writes outputs have had. */
  writes = 0
  /** The error under way, and what decided that the code which threw it ran. */
  failure: { error: unknown; control: Label } | undefined
  thrown: { value: unknown; label: Label; at: Error } | undefined
  guessedIterations = 0
  guessedTests = 0
  /** A branch that rests on another object calls code whose writes are not in sight. */
  hasUnseenBranch = false
  /** The last error that a guess led to. */
  rescued: { error: unknown; cause: Label } | undefined
  /** Set once the outputs have been read: the error for any later assignment. */
  closed: string | undefined

  constructor(
    readonly realm: Realm,
    /** Whatever the run belongs to, for models to find. */
    readonly run?: unknown,
  ) {}

  shadowOf(value: unknown): Shadow | undefined {
    return isObject(value) ? this.shadows.get(value) : undefined
  }

  /** The shadow of `object`, ready to be changed. */
  ownShadow(object: object): Shadow {
    let shadow = this.shadows.get(object)
    if (shadow === undefined || shadow.shared) {
      shadow = new Shadow(shadow?.tree, shadow?.implicit)
      this.shadows.set(object, shadow)
    }
    return shadow
  }

  reshape(object: object, label: Label): void {
    if (label === Label.NONE) return
    const shadow = this.ownShadow(object)
    if (shadow.host === undefined) shadow.shape = shadow.shape.join(label)
    else if (shadow.host.written !== undefined) this.reshape(shadow.host.written(), label)
    else if (shadow.host.reshape !== undefined) shadow.host.reshape(label)
    else this.guess(label)
  }

  /** Hands a value to a caller that may or may not be compiled. */
  give(value: unknown): unknown {
    if (!(value instanceof Tracked)) {
      this.returned = undefined
      return value
    }
    this.returned = value
    if (this.ambient !== undefined) this.ambient = this.ambient.join(value.label)
    return storable(value)
  }

  /** The other half of `give`. The register must have been cleared before the call. */
  take(value: unknown): unknown {
    const returned = this.returned
    if (returned === undefined) return value
    this.returned = undefined
    return Object.is(returned.value, value) ? returned : value
  }

  /** In a setter, gives the assigned value its provenance back. */
  received(value: unknown): unknown {
    return this.incoming !== undefined && Object.is(this.incoming.value, value) ? this.incoming : value
  }

  /** What a test sees: the value, as known if all that it lacks will never come. */
  settle(value: Tracked): Tracked {
    if (value.doubt !== Doubt.Missing && value.doubt !== Doubt.Derived) return value
    const missing = waitedFor(value.label)
    if (!missing.every((source) => source.owner.isSettled(source.path))) return value
    for (const source of missing) this.assumptions.add(source)
    return new Tracked(value.value, value.label.resolved('assumed'))
  }

  /** Notes that code was run or skipped without knowing what `label` waits for. */
  guess(label: Label): void {
    if (!label.waiting) return
    this.guessedInCall = this.guessedInCall.join(label)
    this.risk = this.risk.join(label)
    for (const source of waitedFor(label)) this.guesses.add(source)
  }

  hint(value: unknown, usedAs: Source['usedAs']): void {
    if (value instanceof Missing) value.source.usedAs ??= usedAs
  }

  /** Whether `label` waits only for what the running branch has already guessed. */
  isOwnGuess(label: Label): boolean {
    const guessed = this.control.influences
    return label.influences.every((influence) => influence.state !== 'waiting' || guessed.includes(influence))
  }

  close(reason: string): void {
    this.closed = reason
    // A large table soon moves to the old generation, from where it would keep the whole run alive.
    this.shadows.clear()
  }

  typeError(message: string): Error {
    return new this.realm.global.TypeError(message)
  }
}

function waitedFor(label: Label): Source[] {
  return label.influences.filter(({ state }) => state === 'waiting').map(({ source }) => source)
}
