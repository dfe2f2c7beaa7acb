import { types } from 'node:util'
import { isCompiled } from '../compiled.ts'
import type { Candidate, Spot } from '../doubts.ts'
import { Framed } from '../framed.ts'
import { Label } from '../label.ts'
import { doubtWhole } from '../marks.ts'
import { REASONS, type Reason, unlistedForm } from '../reasons.ts'
import { Handle, isObject, isUnknown, Missing, raw, Tracked } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { ApiObject } from './api.ts'
import { Callable, Data, Made, Uncertain } from './made.ts'
import { RealFunction, RealObject, Unwritten } from './real.ts'
import { computed, METHODS, type Rule } from './rules.ts'
import { Texts } from './text.ts'
import { ANY, type Arguments, Cell, type Name, Pattern, Thing, things, type Value, type Values } from './values.ts'

// In steps, of which a small resource takes about a hundred.
const BUDGET = { strict: 2_000_000, nested: 4000, edges: 4000 }
// Text that still grows after so many walks grows in a loop.
const MAX_EXACT_WALKS = 6
const MAX_WALKS = 100

const OVER_BUDGET = Symbol('over budget')

/**
 * Finds all that a region could change, whichever way its tests go, without running it.
 *
 * The region is walked over sets of values, with no regard to order, until no set grows. A walk starts from the real
 * variables and objects, so aliases are found for what they are. Whatever could be written then gets the test's label.
 * Anything that the walk cannot follow freezes the pass.
 *
 * A test of known fields is surveyed too, briefly and with no freeze, so that what it left alone gets its edge.
 */
export class Survey {
  /** The syntax that is being walked. */
  spot: Spot | undefined
  /** The module whose functions are followed. It is that of the first code to be walked. */
  module: unknown
  readonly texts = new Texts()
  readonly #memo = new Map<unknown, Map<unknown, unknown>>()
  readonly #marks = new Map<unknown, Map<unknown, (label: Label) => void>>()
  readonly #candidates = new Map<Candidate, Spot | undefined>()
  #walked = new Map<unknown, Set<unknown>>()
  #walks = 0
  #influences = 0
  #mustRepeat = false
  #budget: number

  private constructor(
    readonly t: Tracker,
    readonly label: Label,
    /** A survey of the region around this one has covered it, and this one only adds its label. */
    private readonly isNested: boolean,
  ) {
    this.#budget = !label.unsure ? BUDGET.edges : isNested ? BUDGET.nested : BUDGET.strict
  }

  /** Surveys what `walk` goes through, and says whether that could change anything. */
  static run(t: Tracker, label: Label, walk: (survey: Survey) => void): boolean {
    if (label === Label.NONE) return false
    const { control } = t.flow
    const survey = new Survey(t, label, control.waiting || (control.unsure && !label.waiting && !label.partial))
    if (!label.partial) t.risk(label)
    t.survey(() => survey.#walkUntilStill(walk))
    for (const [candidate, spot] of survey.#candidates) t.doubts.addCandidate(label, candidate, spot)
    for (const marks of survey.#marks.values()) for (const mark of marks.values()) mark(label)
    if (survey.#marks.size > 0 && label.partial) t.doubts.looped = t.doubts.looped.join(label)
    else if (survey.#marks.size > 0) t.guess(label)
    return survey.#marks.size > 0
  }

  /** Whether the result must be sound, and not only good enough for edges. */
  get isStrict(): boolean {
    return this.label.unsure
  }

  get isExact(): boolean {
    return this.#walks <= MAX_EXACT_WALKS
  }

  /** What a value of the running script could be. */
  real(value: unknown): Values {
    if (!(value instanceof Tracked)) return [isObject(value) ? this.#thing(value) : (value as Value)]
    if (value instanceof Framed) return [value.pattern]
    if (value instanceof Handle && value.value === undefined) {
      return [this.#unwrittenOf(value), ...this.uncertain(value.writeLabel)]
    }
    const others = this.uncertain(
      value.label,
      value instanceof Missing && value.label === value.source.label('waiting'),
    )
    if (!isUnknown(value)) return [...this.real(raw(value)), ...others]
    return others.length > 0 ? others : [this.data(Missing)]
  }

  /** What a value with this label could be besides what it is. */
  uncertain(label: Label, isObserved = false): Values {
    const picked = label.unsure ? this.t.uncovered(label) : label
    if (!picked.unsure) return []
    if (isObserved) return [this.once(Uncertain, '', () => new Uncertain(this, Label.NONE))]
    // Each read may give an equal label anew, and a survey ends only when it finds nothing new.
    const ids = picked.doubts().influences.map((influence) => this.once(Label, influence, () => this.#influences++))
    this.spend(ids.length)
    return [this.once(Uncertain, ids.sort().join(), () => new Uncertain(this, picked))]
  }

  /** Reads something for real. A read that throws gives nothing, as a run that throws changes nothing. */
  attempt(read: () => unknown): Values {
    let value: unknown
    try {
      value = read()
    } catch {
      return []
    }
    return this.real(value)
  }

  get(objects: Values, keys: Values): Values {
    const names = this.names(keys)
    const found = objects.flatMap((object) => names.flatMap((name) => this.#member(object, name)))
    this.spend(found.length + 1)
    return [...new Set(found)]
  }

  set(objects: Values, keys: Values, values: Values): void {
    const names = this.names(keys)
    this.spend(objects.length * names.length)
    for (const object of things(objects)) for (const name of names) object.set(name, values)
  }

  /** As a spread or `Object.assign` does. */
  copyMembers(sources: Values, targets: Values): void {
    for (const source of things(sources)) {
      for (const key of new Set(this.names(source.keys()))) this.set(targets, [key], source.get(key))
    }
  }

  call(callees: Values, self: Values, args: Arguments): Values {
    this.spend(callees.length)
    return [...new Set(things(callees).flatMap((callee) => callee.call(self, args)))]
  }

  callMethod(receivers: Values, keys: Values, args: Arguments): Values {
    const results = this.names(keys).flatMap((name) => {
      const exact = typeof name === 'string' && receivers.length > 0 ? computed(name, receivers, args) : undefined
      return exact ?? receivers.flatMap((receiver) => this.#callMember(receiver, name, args))
    })
    return [...new Set(results)]
  }

  construct(callees: Values, args: Arguments): Values {
    return things(callees).flatMap((callee) => callee.construct(args))
  }

  keys(objects: Values): Values {
    return objects.flatMap((object) => (object instanceof Thing ? object.keys() : this.#ofText(object)))
  }

  /** The keys of those of `objects` that could be Maps, which need not be text. */
  mapKeys(objects: Values): Values {
    return things(this.keys(objects))
  }

  elements(objects: Values): Values {
    return [
      ...new Set(objects.flatMap((object) => (object instanceof Thing ? object.elements() : this.#ofText(object)))),
    ]
  }

  items(objects: Values): Values {
    return [...new Set(objects.flatMap((object) => (object instanceof Thing ? object.items() : this.#ofText(object))))]
  }

  /** The items of those of `values` that could be lists. */
  opened(values: Values): Values {
    return things(values).flatMap((value) => (value.isList ? value.elements() : []))
  }

  change(objects: Values, values: Values): void {
    for (const object of things(objects)) object.change(values)
  }

  look(values: Values): void {
    if (this.isStrict) for (const value of things(values)) if (this.isFirstInWalk(value, 'look')) value.look()
  }

  escape(values: Values): void {
    if (this.isStrict) for (const value of things(values)) if (this.isFirstInWalk(value, 'escape')) value.escape()
  }

  lend(values: Values): void {
    if (this.isStrict) for (const value of things(values)) if (this.isFirstInWalk(value, 'lend')) value.lend()
  }

  await(values: Values): Values {
    if (this.isStrict && this.isFirst(this, 'await')) this.t.tasks.surveyedAwait(this.label, this.spot)
    return values.flatMap((value) => (value instanceof Thing ? value.awaited() : [value]))
  }

  /** A regular expression with the g or y flag remembers where it stopped, and `RegExp.$1` what any of them found. */
  usePatterns(values: Values): void {
    for (const value of things(values)) {
      const object = value instanceof RealObject ? value.object : undefined
      if (types.isRegExp(object) && (object.global || object.sticky))
        this.mark(object, ANY, (label) => doubtWhole(this.t, object, label))
    }
  }

  names(keys: Values): Name[] {
    this.look(keys)
    const nameOf = (key: Value) =>
      key instanceof Thing ? ANY : key instanceof Pattern || typeof key === 'symbol' ? key : String(key)
    return [...new Set(keys.map(nameOf))]
  }

  /** The built-in method of this name, whatever type it is read from. */
  method(name: Name): Values {
    if (name === 'constructor' || name === '__proto__') return this.refuseForm(name)
    const rule = typeof name === 'string' ? METHODS.get(name) : undefined
    return rule === undefined ? [] : [this.once(Method, name, () => new Method(this, rule))]
  }

  made(kind: 'object' | 'tuple' | 'list' | 'map', owner: unknown = this.spot): Made {
    return this.once(owner, kind, () => new Made(this, kind))
  }

  list(items: Values): Made {
    const list = this.made('list')
    list.change(items)
    return list
  }

  /** An entry such as `[key, value]`, whose two parts are kept apart. */
  pair(owner: unknown, keys: Values, values: Values): Made {
    const pair = this.once(owner, 'pair', () => new Made(this, 'tuple'))
    pair.set('0', keys)
    pair.set('1', values)
    return pair
  }

  data(owner: unknown = this.spot): Data {
    return this.once(owner, 'data', () => new Data(this))
  }

  unwritten(container: object, path: readonly string[], isOpen: boolean): Unwritten {
    return this.once(container, JSON.stringify([isOpen, ...path]), () => new Unwritten(this, container, path, isOpen))
  }

  cell(owner: unknown, name: unknown): Cell {
    return this.once(owner, name, () => new Cell(this))
  }

  once<T>(owner: unknown, name: unknown, create: () => T): T {
    const made = this.#memo.get(owner) ?? new Map<unknown, unknown>()
    this.#memo.set(owner, made)
    if (!made.has(name)) made.set(name, create())
    return made.get(name) as T
  }

  isFirst(owner: unknown, name: string): boolean {
    let isFirst = false
    this.once(owner, name, () => (isFirst = true))
    return isFirst
  }

  isFirstInWalk(owner: unknown, name: unknown): boolean {
    const done = this.#walked.get(name) ?? new Set()
    this.#walked.set(name, done)
    return done.size < done.add(owner).size
  }

  /** Puts off a mark until the walks are over, so that they do not take it for an earlier test's. */
  mark(owner: unknown, name: unknown, mark: (label: Label) => void): void {
    const marks = this.#marks.get(owner) ?? new Map()
    this.#marks.set(owner, marks.set(name, mark))
  }

  addCandidate(candidate: Candidate): void {
    if (!this.#candidates.has(candidate)) this.#candidates.set(candidate, this.spot)
  }

  /** Freezes the pass. The walk goes on, as a broken source is repaired in all but what the region is seen to write. */
  refuse(reason: Reason): Values {
    this.t.doubts.freeze(this.label, reason, this.spot)
    return [this.data()]
  }

  refuseForm(form: string): Values {
    return this.refuse(unlistedForm(form))
  }

  refuseChoice(): void {
    this.refuse(REASONS.choosesCode)
  }

  refuseCall(reason: Reason, self: Values, args: Arguments): Values {
    this.lend([...self, ...args.all])
    return this.refuse(reason)
  }

  isCompiled(callee: object): boolean {
    return this.once(isCompiled, callee, () => isCompiled(callee))
  }

  /** Something has grown that an earlier part of this walk has read. */
  repeat(): void {
    this.#mustRepeat = true
  }

  spend(steps: number): void {
    this.#budget -= steps
    if (this.#budget < 0) throw OVER_BUDGET
  }

  #walkUntilStill(walk: (survey: Survey) => void): void {
    try {
      do {
        if (++this.#walks > MAX_WALKS) throw OVER_BUDGET
        this.#mustRepeat = false
        this.#walked = new Map()
        walk(this)
      } while (this.#mustRepeat)
    } catch (error) {
      // A RangeError is the end of the stack.
      if (error !== OVER_BUDGET && !(types.isNativeError(error) && error.name === 'RangeError')) throw error
      this.#budget = Infinity
      if (!this.isNested) this.refuse(REASONS.tooLarge)
    }
  }

  #thing(object: object): Thing {
    return this.once(Thing, object, () => {
      const host = this.t.shadows.get(object)?.host
      if (host !== undefined) return new ApiObject(this, object, host)
      if (!types.isProxy(object)) return new (typeof object === 'function' ? RealFunction : RealObject)(this, object)
      this.refuse(REASONS.proxy)
      return new Data(this)
    })
  }

  #unwrittenOf(handle: Handle): Unwritten {
    const path = [String(handle.key)]
    let { parent } = handle
    for (; parent instanceof Handle && parent.value === undefined; parent = parent.parent)
      path.unshift(String(parent.key))
    return this.unwritten(raw(parent) as object, path, false)
  }

  #member(object: Value, name: Name): Values {
    if (object instanceof Thing) return object.get(name)
    if (object === undefined || object === null) return []
    const method = this.method(name)
    return method.length > 0 ? method : [ANY]
  }

  #ofText(value: Value): Values {
    return typeof value === 'string' || value instanceof Pattern ? [ANY] : []
  }

  #callMember(receiver: Value, name: Name, args: Arguments): Values {
    const isDirectory = receiver instanceof ApiObject || (receiver instanceof Thing && receiver.isShapeless)
    // The member could be any built-in method, and those are not among the values that a pattern finds.
    if (name instanceof Pattern && !isDirectory) this.refuseCall(REASONS.indirectCall, [receiver], args)
    const rule = typeof name === 'string' ? METHODS.get(name) : undefined
    return things(receiver instanceof ApiObject ? receiver.callees(name) : this.#member(receiver, name)).flatMap(
      (callee) =>
        callee.isShapeless && rule !== undefined ? rule(this, [receiver], args) : callee.call([receiver], args),
    )
  }
}

class Method extends Callable {
  constructor(
    survey: Survey,
    private readonly rule: Rule,
  ) {
    super(survey)
  }

  override call(self: Values, args: Arguments): Values {
    return this.rule(this.survey, self, args)
  }

  /** Most likely it is a field that is named like a method, such as `keys` or `filter`. */
  override escape(): void {}
}
