import { CandidatePath } from '../doubts.ts'
import { Label } from '../label.ts'
import { doubtDeeply } from '../marks.ts'
import { REASONS } from '../reasons.ts'
import type { Host } from '../shadow.ts'
import type { Survey } from './survey.ts'
import { ANY, type Arguments, type Name, Pattern, Thing, things, type Values } from './values.ts'

/** An API object. It is read for real, and told of the writes and calls that may or may not happen. */
export class ApiObject extends Thing {
  // A host may make a new object for each read, and a survey ends only when it finds nothing new.
  readonly #answers = new Map<unknown, Values>()
  readonly #newKeys = new Map<Pattern, NewKeys>()
  #isWritten = false

  constructor(
    private readonly survey: Survey,
    private readonly object: object,
    private readonly host: Host,
  ) {
    super()
  }

  override get isList(): boolean {
    return things(this.#contents()).some((contents) => contents.isList)
  }

  get(key: Name): Values {
    const { survey, host } = this
    if (typeof key === 'symbol') return []
    const written = this.#isWritten && host.copies ? [ANY] : []
    if (!(key instanceof Pattern)) return [...this.#ask(key, () => host.get(key, Label.NONE)), ...written]
    if (host.keys === undefined) return [...survey.get(this.#contents(), [key]), survey.data(this)]
    return [...this.#keysLike(key).flatMap((name) => this.get(name)), this.#others(key)]
  }

  set(key: Name, values: Values): void {
    const { survey, host } = this
    if (host.set === undefined && host.delete === undefined) return
    if (host.doubtWrite === undefined) {
      survey.refuseForm('a member of the API that cannot be followed')
    } else if (key instanceof Pattern && host.keysDecide) {
      for (const name of this.#keysLike(key)) this.set(name, values)
      this.#others(key).call()
    } else {
      const name = typeof key === 'string' ? key : undefined
      survey.mark(host, name, (label) => host.doubtWrite?.(name, name === undefined ? label : label.hardened()))
    }
    survey.look(values)
    if (!this.#isWritten && this.#answers.size > 0) survey.repeat()
    this.#isWritten = true
  }

  keys(): Values {
    return [...this.survey.keys(this.#contents()), ...this.#more()]
  }

  elements(): Values {
    const { host } = this
    const items = host.items ? this.#ask(host.items, () => host.items?.()) : this.#contents()
    return [...this.survey.elements(items), ...this.#more()]
  }

  change(values: Values): void {
    this.set(ANY, values)
  }

  override call(_self: Values, args: Arguments): Values {
    const { survey, host } = this
    if (host.callsMemberOf !== undefined) {
      return survey.callMethod(survey.real(host.callsMemberOf()), args.at(0), args.from(1))
    }
    if (host.call === undefined) return []
    if (host.doubtCall === undefined) return survey.refuseCall(REASONS.unawaited, [], args)
    if (host.copies) survey.look(args.all)
    survey.mark(host, host.call, (label) => host.doubtCall?.(label.hardened()))
    return [host.returnsItself ? this : survey.data()]
  }

  /** What a call under `key` could call. To start any resource at all freezes, so those in use need no marks. */
  callees(key: Name): Values {
    return key === ANY && this.host.keysDecide ? [this.#others(ANY)] : this.get(key)
  }

  look(): void {}

  escape(): void {
    this.survey.addCandidate(this.object)
  }

  lend(): void {
    const { survey, host } = this
    if (!host.keysDecide && host.doubtWrite)
      survey.mark(host, 'lend', () => host.doubtWrite?.(undefined, survey.label.asGuard()))
    else if (host.set === undefined) survey.mark(host, 'lend', (label) => doubtDeeply(survey.t, [this.object], label))
  }

  #ask(question: unknown, ask: () => unknown): Values {
    const answer = this.#answers.get(question) ?? this.survey.attempt(ask)
    this.#answers.set(question, answer)
    return answer
  }

  #contents(): Values {
    return this.#ask(this.host.contents, () => this.host.contents())
  }

  /** Stands for the members that the region itself would add. Those are marked where they are added. */
  #more(): Values {
    return this.host.keys === undefined ? [] : [this.survey.data(this)]
  }

  /** In a round of a loop for a key that is yet to come, a resource's key is new too. */
  #keysLike(pattern: Pattern): string[] {
    const { survey, host } = this
    if (!survey.isStrict || (survey.label.partial && host.keysDecide)) return []
    const keys = host.keys?.() ?? []
    survey.spend(keys.length >> 4)
    return keys.filter((key) => pattern.matches(key))
  }

  #others(pattern: Pattern): NewKeys {
    const others = this.#newKeys.get(pattern) ?? new NewKeys(this.survey, this.host, pattern)
    this.#newKeys.set(pattern, others)
    return others
  }
}

/** The members of an API object under keys that are not in use and fit a pattern, and all that is inside those. */
class NewKeys extends Thing {
  override readonly isShapeless = true

  constructor(
    private readonly survey: Survey,
    private readonly host: Host,
    private readonly pattern: Pattern,
  ) {
    super()
  }

  get(): Values {
    return [this]
  }

  set(_key: Name, values: Values): void {
    this.change(values)
  }

  keys(): Values {
    return [ANY]
  }

  elements(): Values {
    return [this]
  }

  change(values: Values): void {
    this.survey.look(values)
    this.survey.mark(this, 'change', (label) => this.host.doubtNewKeys?.(this.pattern, label))
  }

  override call(_self?: Values, args?: Arguments): Values {
    const { survey, host, pattern } = this
    // Any resource at all could be started afresh, and saying so is more help than holding each of them.
    if (pattern === ANY && host.keysDecide && !survey.label.partial) survey.refuse(REASONS.anyKey)
    this.change(args?.all ?? [])
    return [this]
  }

  look(): void {}

  escape(): void {
    this.survey.addCandidate(new CandidatePath((label) => this.host.doubtNewKeys?.(this.pattern, label)))
  }

  lend(): void {}
}
