import { contentsLabel } from './contents.ts'
import { Doubts } from './doubts.ts'
import { type Attempt, type Flow, START } from './flow.ts'
import { Inputs } from './inputs.ts'
import { Label } from './label.ts'
import type { Model } from './models/registry.ts'
import type { Realm } from './realm.ts'
import { REASONS } from './reasons.ts'
import { type Outcome, Shadow } from './shadow.ts'
import type { Source } from './source.ts'
import type { Reveal } from './survey/values.ts'
import { Tasks } from './tasks.ts'
import { isObject, isTracked, isUnknown, labelOf, Missing, raw, Standing, storable, Tracked } from './tracked.ts'

/** A call of code that sees only plain values. */
export interface NativeCall {
  /** It is not a built-in, so there is no telling what it does with what it gets. */
  readonly isForeign: boolean
  /** Collects the labels of what compiled code hands to it. */
  given: Label
}

/** A value that was thrown. */
export interface Thrown {
  readonly value: unknown
  readonly label: Label
  /** What decided that the code which threw it ran. */
  readonly control: Label
  /** Where a `throw` of the script threw it, as a value that is no Error has no stack. */
  readonly at: Error | undefined
}

// A loop such as `while (i !== count)` never ends on a guess.
const MAX_GUESSED_TESTS = 50_000

const REVEALED = Symbol('revealed')

/** The state of one run of a script. Compiled code passes it to every operation. */
export class Tracker {
  readonly shadows = new Map<object, Shadow>()
  readonly doubts = new Doubts()
  readonly tasks = new Tasks()
  readonly inputs = new Inputs()

  #flow = START
  #native: NativeCall | undefined
  // Functions, setters and generators pass plain values, since native code may be at the other end. The label goes here.
  #returned: Tracked | undefined
  #offered: Tracked | undefined
  #outcome: Outcome | undefined
  #thrown: Thrown | undefined
  #probe: { reveal?: Reveal } | undefined
  #writes = 0
  #surveys = 0
  #guessedTests = 0
  #hasMarks = false
  #closed: string | undefined

  constructor(
    readonly realm: Realm,
    /** Models of functions that need to know which run calls them. */
    readonly models: ReadonlyMap<object, Model> = new Map(),
  ) {}

  get flow(): Flow {
    return this.#flow
  }

  /** The fields that decided that the running code runs. */
  get control(): Label {
    const { control, attempt } = this.#flow
    return attempt === undefined ? control : control.join(attempt.risk)
  }

  restore(flow: Flow): void {
    this.#flow = flow
  }

  /** What runs from here on does so because of the fields in `label`. */
  steer(label: Label): void {
    if (label === Label.NONE) return
    const control = this.#flow.control.join(label.asControl())
    if (control !== this.#flow.control) this.#flow = { control, attempt: this.#flow.attempt }
  }

  /** The part of `label` that no test on the way here has looked at, and so no survey has covered. */
  uncovered(label: Label): Label {
    return label.asControl().without(this.#flow.control)
  }

  /**
   * The one way to run anything that may be the script's code: a function, a getter, a setter, an iterator, or native
   * code that calls back. It is steered by `label`, and whatever it tests ends with it.
   */
  enter<T>(run: () => T, label = Label.NONE, native?: NativeCall): T {
    const flow = this.#flow
    const outer = this.#native
    this.#native = native
    this.#returned = this.#outcome = undefined
    this.steer(label)
    try {
      return run()
    } catch (error) {
      this.noteThrow(error)
      throw error
    } finally {
      this.#flow = flow
      this.#native = outer
    }
  }

  /** Runs code that was put off, such as a timer's callback, under the flow that it was started in. */
  enterLater<T>(flow: Flow, run: () => T): T {
    return this.enter(() => {
      this.#flow = { control: flow.control, attempt: undefined }
      return run()
    })
  }

  /** Hands a value to a caller that may or may not be compiled. */
  give(value: unknown): unknown {
    this.#returned = isTracked(value) ? value : undefined
    const native = this.#native
    if (native !== undefined) {
      // An API object tells what is read of it through its traps.
      const label = this.shadowOf(raw(value))?.host ? labelOf(value) : contentsLabel(this, value)
      native.given = native.given.join(label)
      if (native.isForeign) this.doubts.freeze(this.uncovered(label), REASONS.uncompiledRead)
    }
    return storable(value)
  }

  /** As `give`, to a caller that is certainly not compiled, and may be running outside any call of the script's. */
  handOver(value: unknown): unknown {
    const settled = value instanceof Missing ? this.settle(value) : value
    const give = () => this.give(settled)
    const given =
      this.#native === undefined ? this.enter(give, Label.NONE, { isForeign: true, given: Label.NONE }) : give()
    return isUnknown(given) ? undefined : raw(given)
  }

  /** The other half of `give`, for a value that came out of `enter`. */
  take(value: unknown): unknown {
    const returned = this.#returned
    if (returned === undefined) return value
    this.#returned = undefined
    return Object.is(returned.value, value) ? returned : value
  }

  /** As `give`, to a setter or through an async generator, where other values may be returned in between. */
  offer(value: unknown): unknown {
    this.#offered = isTracked(value) ? value : undefined
    return storable(value)
  }

  /** The other half of `offer`. */
  claim(value: unknown): unknown {
    return this.#offered !== undefined && Object.is(this.#offered.value, value) ? this.#offered : value
  }

  /** An async function is about to return its promise, which its caller ties to `outcome`. */
  promise(outcome: Outcome | undefined): void {
    this.#outcome = outcome
  }

  takeOutcome(): Outcome | undefined {
    const outcome = this.#outcome
    this.#outcome = undefined
    return outcome
  }

  noteThrow(value: unknown, label = Label.NONE, at?: Error): Thrown {
    const earlier = this.thrown(value)
    this.#thrown = {
      value,
      label: label.join(earlier?.label ?? Label.NONE),
      control: this.control.join(earlier?.control ?? Label.NONE),
      at: at ?? earlier?.at,
    }
    return this.#thrown
  }

  thrown(value: unknown): Thrown | undefined {
    return this.#thrown !== undefined && this.#thrown.value === value ? this.#thrown : undefined
  }

  /** What a test sees: the value, as known if all that it lacks will never come. */
  settle(value: Tracked): Tracked {
    if (value.standing !== Standing.Missing && value.standing !== Standing.Derived) {
      return value.label.partial ? new Tracked(value.value, value.label.hardened()) : value
    }
    const missing = value.label.only('waiting').influences
    if (!missing.every(({ source }) => source.isSettled)) return value
    const label = value.label.map(({ source, state, control }) => {
      if (state !== 'waiting') return source.label(state, control)
      if (source.owner.mayUnsettle) this.doubts.assumptions.add(source)
      return source.label(source.owner.mayUnsettle ? 'assumed' : 'lacking', control)
    })
    return new Tracked(value.value, label.hardened())
  }

  /** Notes that code was run or skipped without knowing what `label` waits for. */
  guess(label: Label): void {
    if (!label.unsure) return
    this.risk(label)
    this.doubts.addGuesses(label)
  }

  /** Counts a test of an unknown, and says how many there have been. */
  countGuess(): number {
    if (++this.#guessedTests > MAX_GUESSED_TESTS) throw new RangeError('a loop does not end on its guess')
    return this.#guessedTests
  }

  /** Notes that the running code might throw if the fields in `label` were otherwise. To a `try`, that is a test. */
  risk(label: Label): void {
    if (!label.unsure) return
    const control = label.asControl()
    this.tasks.risked(control)
    for (let attempt = this.#flow.attempt; attempt !== undefined; attempt = attempt.entry.attempt) {
      this.#doubtAttempt(attempt, control)
    }
  }

  hint(value: unknown, usedAs: Source['usedAs']): void {
    if (value instanceof Missing) value.source.usedAs ??= usedAs
  }

  /** Whether `label` waits only for what the running branch has already guessed. */
  isOwnGuess(label: Label): boolean {
    return !label.without(this.control).waiting
  }

  /** Runs a survey's walk. What it reads is not read by the script. */
  survey(walk: () => void): void {
    this.#surveys++
    try {
      this.enter(walk)
    } finally {
      this.#surveys--
    }
  }

  get isSurveying(): boolean {
    return this.#surveys > 0
  }

  /** Whether the function that is being called must reveal itself to a survey, instead of running. */
  get isProbing(): boolean {
    return this.#probe !== undefined
  }

  /** Gets a compiled function's code and variables without running it. Only the function itself can reach them. */
  probe(callee: object): Reveal | undefined {
    const probe: { reveal?: Reveal } = {}
    this.#probe = probe
    try {
      // An async function gives what it throws as a promise.
      Reflect.apply(callee as () => Promise<never> | undefined, undefined, [])?.catch(() => {})
    } catch {
      // Every compiled function starts with `reveal`, which throws, and a class cannot be called.
    } finally {
      this.#probe = undefined
    }
    return probe.reveal
  }

  reveal(reveal: Reveal): never {
    if (this.#probe !== undefined) this.#probe.reveal = reveal
    throw REVEALED
  }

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

  /** Notes that the fields in `label` decide which members `object` has, and what they are. */
  reshape(object: object, label: Label): void {
    if (label === Label.NONE) return
    const shadow = this.ownShadow(object)
    const { host } = shadow
    if (host?.doubtWrite !== undefined && !host.keysDecide) {
      host.doubtWrite(undefined, label)
    } else if (host !== undefined) {
      this.doubts.freeze(label, REASONS.anyKey)
    } else {
      shadow.shape = shadow.shape.join(label)
      if (!label.unsure) return
      this.noteMark()
      if (ArrayBuffer.isView(object)) this.doubts.freeze(label, REASONS.bytes)
      // The members that a partial object has are its own for good.
      this.doubts.addCandidate(label.softened(), object)
    }
  }

  /** Something unsure or secret has been put in or on an object. Until then, reads need not look for such things. */
  noteMark(): void {
    this.#hasMarks = true
  }

  get hasMarks(): boolean {
    return this.#hasMarks
  }

  /** An output is about to be written to. */
  noteWrite(): void {
    this.requireOpen()
    this.#writes++
  }

  get writes(): number {
    return this.#writes
  }

  requireOpen(): void {
    if (this.#closed !== undefined) throw new Error(this.#closed)
  }

  get isClosed(): boolean {
    return this.#closed !== undefined
  }

  /** Ends the run. `reason` is the error for any later assignment. */
  close(reason: string): void {
    this.#closed = reason
    // A large table soon moves to the old generation, from where it would keep the whole run alive.
    this.shadows.clear()
  }

  typeError(message: string): Error {
    const error = new this.realm.global.TypeError(message)
    // On its way up, it leaves the loops and blocks whose tests led to it.
    this.noteThrow(error)
    return error
  }

  #doubtAttempt(attempt: Attempt, control: Label): void {
    const added = control.without(attempt.risk)
    if (!added.unsure) return
    // One survey for a waiting field covers all that could happen in the `try`.
    const isSurveyed = attempt.risk.waiting
    attempt.risk = attempt.risk.join(added).join(attempt.entry.attempt?.risk ?? Label.NONE)
    this.guess(added)
    if (isSurveyed) return
    this.enter(() => {
      this.#flow = { control: attempt.entry.control, attempt: attempt.entry.attempt }
      attempt.region?.(added)
    })
  }
}
