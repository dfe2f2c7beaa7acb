import { Label } from '../label.ts'
import { doubtCandidates } from '../marks.ts'
import { REASONS } from '../reasons.ts'
import type { Survey } from './survey.ts'
import {
  ANY,
  type Arguments,
  Cell,
  fits,
  type Name,
  Pattern,
  Thing,
  things,
  type Value,
  type Values,
} from './values.ts'

/** Values by key. Those that were stored under a pattern could be under any key that fits it. */
export class Members {
  readonly #keys: Cell
  readonly #cells = new Map<Value, Cell>()

  constructor(private readonly survey: Survey) {
    this.#keys = new Cell(survey)
  }

  get(name: Name): Values {
    return this.keys().flatMap((key) => (fits(name, key) ? (this.#cells.get(key)?.read() ?? []) : []))
  }

  add(key: Name, values: Values): void {
    const cell = this.#cells.get(key) ?? new Cell(this.survey)
    this.#cells.set(key, cell)
    this.#keys.add([key])
    cell.add(values)
  }

  keys(): Values {
    return this.#keys.read()
  }
}

/** An object, list, Set or Map that skipped code would create. One stands for all that an expression creates. */
export class Made extends Thing {
  protected readonly members: Members
  readonly #mapKeys: Cell

  constructor(
    protected readonly survey: Survey,
    /** A tuple is a list whose items are told apart by position, until it is changed. */
    private readonly kind: 'object' | 'tuple' | 'list' | 'map',
  ) {
    super()
    this.members = new Members(survey)
    this.#mapKeys = new Cell(survey)
  }

  override get isList(): boolean {
    return this.kind === 'list' || this.kind === 'tuple'
  }

  get(key: Name): Values {
    if (this.kind !== 'object' && (key === 'length' || key === 'size')) return [ANY]
    const method = this.members.keys().includes(key) ? [] : this.survey.method(key)
    // The items of a list move, so their positions are not kept apart.
    return method.length > 0 && this.kind !== 'object' ? method : [...this.members.get(this.#name(key)), ...method]
  }

  set(key: Name, values: Values): void {
    if (key === '__proto__') this.survey.refuseForm('__proto__')
    this.members.add(typeof key === 'string' && /^\d+$/.test(key) ? this.#name(key) : key, values)
  }

  keys(): Values {
    return this.kind === 'map' ? this.#mapKeys.read() : this.isList ? [ANY] : this.members.keys()
  }

  elements(): Values {
    return this.members.get(ANY)
  }

  override items(): Values {
    return this.kind === 'map' ? [this.survey.pair(this, this.keys(), this.elements())] : this.elements()
  }

  change(values: Values): void {
    this.members.add(ANY, this.kind === 'tuple' ? [...values, ...this.elements()] : values)
    if (this.kind === 'map') this.#mapKeys.add(values)
  }

  look(): void {
    this.survey.look(this.#all())
  }

  escape(): void {
    this.survey.escape(this.#all())
  }

  lend(): void {
    this.survey.lend(this.#all())
  }

  override awaited(): Values {
    return this.members.keys().includes('then') ? this.survey.refuseForm('a thenable') : [this]
  }

  #name(key: Name): Name {
    return this.kind === 'object' || this.kind === 'tuple' ? key : ANY
  }

  #all(): Values {
    return [...this.members.get(ANY), ...this.#mapKeys.read()]
  }
}

/** Data of any shape, such as an unknown or the result of `JSON.parse`. Its members are itself, and what is put in it. */
export class Data extends Made {
  override readonly isShapeless = true

  constructor(survey: Survey) {
    super(survey, 'list')
  }

  override get(key: Name): Values {
    if (key === 'constructor' || key === '__proto__') this.survey.refuseForm(key)
    return key === 'length' ? [ANY] : this.elements()
  }

  /** It may be a built-in object such as a Buffer, with a method that is not on the list. */
  override call(self: Values, args: Arguments): Values {
    const isGivenObject = things(args.all).some((arg) => !(arg instanceof Data))
    return isGivenObject ? this.survey.refuseCall(REASONS.uncompiledCall, self, args) : [this]
  }

  override elements(): Values {
    return [this, ...this.members.get(ANY)]
  }
}

/** An uncertain value from before the region. Besides data, it could be any candidate of the fields in `picked`. */
export class Uncertain extends Data {
  constructor(
    survey: Survey,
    private readonly picked: Label,
  ) {
    super(survey)
  }

  override set(_key: Name, values: Values): void {
    this.change(values)
  }

  override change(values: Values): void {
    super.change(values)
    const { survey, picked } = this
    survey.escape(values)
    if (survey.isFirst(this, 'change') && survey.isStrict) {
      // At once, because the rest of the region must not take the candidates for certain.
      doubtCandidates(survey.t, picked, picked.join(survey.label))
      survey.repeat()
    }
  }

  /** It could be a resource, or one of its methods. */
  override call(_self: Values, args: Arguments): Values {
    this.change(args.all)
    return [this]
  }

  override escape(): void {
    super.escape()
    if (this.picked !== Label.NONE) this.survey.addCandidate(this.picked)
  }
}

/** A function: skipped code may call it or pass it on, and do nothing else with it. */
export abstract class Callable extends Thing {
  constructor(protected readonly survey: Survey) {
    super()
  }

  get(key: Name): Values {
    return key instanceof Pattern || key === 'prototype' ? this.refuse() : [ANY, ...this.survey.method(key)]
  }

  set(): void {
    this.refuse()
  }

  keys(): Values {
    return []
  }

  elements(): Values {
    return []
  }

  change(): void {}

  look(): void {}

  escape(): void {
    this.survey.refuseChoice()
  }

  lend(): void {}

  override construct(): Values {
    return this.refuse()
  }

  protected refuse(): Values {
    return this.survey.refuseForm('a function as an object')
  }
}
