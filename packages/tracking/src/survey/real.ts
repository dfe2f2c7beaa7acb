import { types } from 'node:util'
import { Null, ownProperty, prototypeChain } from '../data.ts'
import { CandidatePath } from '../doubts.ts'
import type { Label } from '../label.ts'
import {
  doubtDeeply,
  doubtMember,
  doubtMembership,
  doubtOverrides,
  doubtPath,
  doubtWhole,
  hasInternalState,
} from '../marks.ts'
import { read } from '../read.ts'
import { REASONS } from '../reasons.ts'
import type { Shadow } from '../shadow.ts'
import { constructionRule, hasHarmlessGetters, isBuiltIn, isBuiltInPrototype, ruleOf } from './listed.ts'
import { Members } from './made.ts'
import type { Survey } from './survey.ts'
import { ANY, Arguments, type Name, Pattern, Thing, type Values } from './values.ts'

const CONVERSIONS = ['toJSON', 'toString', 'valueOf', Symbol.toPrimitive]
// These end a loop such as `node = node[key]` over an output, where every path exists.
const MAX_PATH = 16
const MAX_PATHS = 300

/** An object that exists. What the region would write to it is kept here, and marked on it when the survey ends. */
export class RealObject extends Thing {
  readonly #written: Members

  constructor(
    protected readonly survey: Survey,
    readonly object: object,
  ) {
    super()
    this.#written = new Members(survey)
  }

  override get isList(): boolean {
    return Array.isArray(this.object)
  }

  get(key: Name): Values {
    if (!(key instanceof Pattern)) return [...this.#member(key), ...this.#writtenAt(key)]
    const members = this.#names().flatMap((name) =>
      typeof name !== 'string' || key.matches(name) ? this.#member(name) : [],
    )
    const { survey, object } = this
    const unwritten = this.#shadow?.tree ? [survey.unwritten(object, [], true)] : []
    return [...members, ...unwritten, ...this.#others(), ...this.#written.get(key)]
  }

  set(key: Name, values: Values): void {
    const { survey, object } = this
    if (key instanceof Pattern || Array.isArray(object) || key === '__proto__') {
      if (key instanceof Pattern && !survey.isStrict && this.#shadow?.tree && !Array.isArray(object)) return
      this.change(values, key instanceof Pattern ? key : ANY, key instanceof Pattern)
      return
    }
    const [holder, property] = findProperty(object, key)
    if (holder !== undefined && property !== undefined && !('value' in property)) {
      this.#setByAccessor(holder, key, property.set, values)
    } else if (ArrayBuffer.isView(object) || types.isRegExp(object)) {
      this.change(values)
    } else if (this.#mayChange()) {
      this.#store(key, values)
      if (this.#shadow?.tree === undefined) survey.escape(this.#member(key))
      survey.mark(object, key, (label) => doubtMember(survey.t, object, key, label.hardened()))
      if (values.length === 0)
        survey.mark(object, doubtMembership, (label) => doubtMembership(survey.t, object, label.hardened()))
    }
  }

  keys(): Values {
    const { survey, object } = this
    const own = types.isMap(object) ? [...object.keys()].flatMap((key) => survey.real(key)) : Object.keys(object)
    const added = types.isMap(object) ? this.#written.get(ANY) : this.#written.keys()
    const shadow = this.#shadow
    const mayGrow = this.#others().length > 0 || shadow?.membership.unsure || shadow?.skipped !== undefined
    return [...own, ...added, ...(mayGrow ? [ANY, ...this.#others()] : [])]
  }

  elements(): Values {
    const { survey, object } = this
    const iterates = this.#shadow?.iterates
    if (iterates !== undefined) return this.#consume(iterates)
    if (types.isMap(object) || types.isSet(object)) {
      const { slots, keys } = this.#shadow ?? {}
      const labels = [...(keys?.values() ?? []), ...[...(slots?.values() ?? [])].map(({ label }) => label)]
      const members = [...object.values()].flatMap((value) => survey.real(value))
      return [
        ...members,
        ...labels.flatMap((label) => survey.uncertain(label)),
        ...this.#others(),
        ...this.#written.get(ANY),
      ]
    }
    const [holder] = findProperty(object, Symbol.iterator)
    const isPlain =
      isBuiltInPrototype(Object.getPrototypeOf(object)) && (holder === undefined || isBuiltInPrototype(holder))
    if (!isPlain || types.isWeakMap(object)) return survey.refuse(REASONS.iterator)
    return hasInternalState(object) ? [survey.data()] : this.get(ANY)
  }

  override items(): Values {
    return types.isMap(this.object) ? [this.survey.pair(this, this.keys(), this.elements())] : this.elements()
  }

  /** A change that only adds members leaves a partial label partial. */
  change(values: Values, key: Pattern = ANY, onlyAdds = true): void {
    const { survey, object } = this
    if (!this.#mayChange()) return
    this.#store(key, values)
    if (hasInternalState(object)) this.#written.add(ANY, [ANY])
    if (this.#names().some((name) => findProperty(object, name)[1]?.set) && !hasHarmlessGetters(object)) {
      survey.refuseForm('a setter under a key that is not known')
    }
    survey.mark(object, onlyAdds ? ANY : this, (label) => {
      // Members that earlier rounds wrote are under keys that the object has already.
      const isFirst = !this.#shadow?.shape.partial
      if (onlyAdds && isFirst) doubtOverrides(survey.t, object, label, (name) => !key.matches(name))
      doubtWhole(survey.t, object, onlyAdds ? label : label.hardened())
    })
  }

  look(): void {
    const { survey, object } = this
    if (object === Null || isBuiltIn(survey.t, object) || ArrayBuffer.isView(object)) return
    survey.look(types.isMap(object) || types.isSet(object) ? [...this.keys(), ...this.elements()] : this.#ownMembers())
    for (const name of CONVERSIONS) {
      const [holder] = findProperty(object, name)
      if (holder !== undefined && !isBuiltInPrototype(holder)) {
        survey.look(survey.call(this.get(name), [this], new Arguments([[ANY]])))
      }
    }
  }

  escape(): void {
    this.survey.addCandidate(this.object)
  }

  lend(): void {
    const { survey, object } = this
    survey.mark(object, 'lend', (label) => doubtDeeply(survey.t, [object], label.hardened(), survey.label.asGuard()))
  }

  override awaited(): Values {
    return findProperty(this.object, 'then')[0] ? this.survey.refuse(REASONS.unawaited) : [this]
  }

  get #shadow(): Shadow | undefined {
    return this.survey.t.shadows.get(this.object)
  }

  #member(key: string | symbol): Values {
    const { survey, object } = this
    survey.spend(1)
    const [holder, property] = findProperty(object, key)
    if (holder !== undefined && types.isProxy(holder)) return survey.refuse(REASONS.proxy)
    const runsCode = holder && property?.get && !hasHarmlessGetters(holder) && !isBuiltInPrototype(holder)
    if (runsCode && key !== 'stack') return survey.call(survey.real(property.get), [this], new Arguments([]))
    return survey.attempt(() => read(survey.t, object, key))
  }

  #ownMembers(): Values {
    return [...Object.keys(this.object).flatMap((key) => this.#member(key)), ...this.#written.get(ANY)]
  }

  /** Its keys, with those of the script's own classes and prototypes. */
  #names(): (string | symbol)[] {
    if (Array.isArray(this.object)) return Object.keys(this.object)
    const chain = [...prototypeChain(this.object)]
    const end = chain.findIndex((holder) => isBuiltInPrototype(holder) || types.isProxy(holder))
    return chain.slice(0, end < 0 ? undefined : end).flatMap((holder) => Reflect.ownKeys(holder))
  }

  /** What members that it does not have now could be. */
  #others(): Values {
    const { shape, membership, origin, copyOf } = this.#shadow ?? {}
    const isPartial = copyOf !== undefined || (origin !== undefined && !origin.isSettled && !Array.isArray(this.object))
    return [
      ...(shape && membership ? this.survey.uncertain(shape.join(membership)) : []),
      ...(isPartial ? [this.survey.data(this)] : []),
    ]
  }

  #writtenAt(key: string | symbol): Values {
    const { object } = this
    const isCollection = Array.isArray(object) || types.isMap(object) || types.isSet(object)
    if (!isCollection || /^\d+$/.test(String(key))) return this.#written.get(key)
    return (key === 'length' || key === 'size') && this.#written.keys().length > 0 ? [ANY] : []
  }

  #store(key: Name, values: Values): void {
    const { survey } = this
    if (this.#shadow?.tree === undefined) {
      survey.escape(values)
      this.#written.add(key, values)
    } else {
      survey.look(values)
      this.#written.add(key, [survey.data(this)])
    }
  }

  #mayChange(): boolean {
    const isShared = isBuiltIn(this.survey.t, this.object)
    if (isShared) this.survey.refuse(REASONS.shared)
    return !isShared
  }

  #setByAccessor(holder: object, key: string | symbol, setter: object | undefined, values: Values): void {
    const { survey } = this
    if (isBuiltIn(survey.t, this.object)) {
      survey.refuse(REASONS.shared)
    } else if (isBuiltInPrototype(holder)) {
      this.change(values, ANY, false)
    } else if (hasHarmlessGetters(holder)) {
      // As with `this.status = …`, the setter replaces all that the getter gives.
      survey.change(this.#member(key), values)
    } else if (setter !== undefined) {
      survey.call(survey.real(setter), [this], new Arguments([values]))
    }
  }

  #consume(collection: object): Values {
    const { survey, object } = this
    survey.mark(object, 'consume', (label) => doubtWhole(survey.t, object, label))
    const source = survey.real(collection)
    const members = [...survey.keys(source), ...survey.elements(source)]
    return [...members, survey.pair(this, survey.keys(source), survey.elements(source))]
  }
}

/** A function that exists: a built-in on the list, one of the script's own, or one that freezes the pass. */
export class RealFunction extends RealObject {
  #code: Thing | null | undefined

  override call(self: Values, args: Arguments): Values {
    const { survey, object } = this
    const rule = ruleOf(object)
    if (rule !== undefined) return rule(survey, self, args)
    if (!survey.isCompiled(object)) return survey.refuseCall(REASONS.uncompiledCall, self, args)
    if (types.isGeneratorFunction(object)) return survey.refuseCall(REASONS.iterator, self, args)
    if (this.#code === undefined) this.#code = survey.t.probe(object)?.(survey) ?? null
    return this.#code?.call(self, args) ?? survey.refuseCall(REASONS.importedCall, self, args)
  }

  override construct(args: Arguments): Values {
    return constructionRule(this.object)?.(this.survey, [], args) ?? this.survey.refuseCall(REASONS.instance, [], args)
  }

  /** It may be a callback of the built-in that looks at it. */
  override look(): void {
    const { survey } = this
    survey.look(this.call([], new Arguments([], [survey.data(this)])))
  }

  override lend(): void {}
}

/** A path of an output that nothing has written yet. With `isOpen`, anything below that path. */
export class Unwritten extends Thing {
  override readonly isShapeless = true

  constructor(
    private readonly survey: Survey,
    private readonly container: object,
    private readonly path: readonly string[],
    private readonly isOpen: boolean,
  ) {
    super()
  }

  get(key: Name): Values {
    return [this.#child(key)]
  }

  set(key: Name, values: Values): void {
    const child = this.#child(key)
    this.survey.look(values)
    this.survey.mark(child, 'set', (label) => child.#doubt(child.isOpen ? label : label.hardened()))
  }

  keys(): Values {
    return [ANY]
  }

  elements(): Values {
    return this.get(ANY)
  }

  change(values: Values): void {
    this.set(ANY, values)
  }

  look(): void {}

  escape(): void {
    this.survey.addCandidate(new CandidatePath((label) => this.#doubt(label)))
  }

  lend(): void {
    this.survey.mark(this, 'lend', (label) => this.#doubt(label))
  }

  #child(key: Name): Unwritten {
    const { survey, container, path } = this
    if (typeof key !== 'string' || this.isOpen || path.length >= MAX_PATH)
      return survey.unwritten(container, path, true)
    return survey.once(this, key, () => {
      const paths = survey.once(container, Unwritten, () => ({ count: 0 }))
      const isExact = path.length === 0 || ++paths.count <= MAX_PATHS
      return isExact ? survey.unwritten(container, [...path, key], false) : survey.unwritten(container, path, true)
    })
  }

  #doubt(label: Label): void {
    const { survey, container, path } = this
    const [key] = path
    // A candidate's path may have been written since.
    if (key === undefined || Object.hasOwn(container, key)) {
      if (label.unsure) doubtDeeply(survey.t, [key === undefined ? container : Reflect.get(container, key)], label)
    } else {
      doubtPath(survey.t, container, path, label)
    }
  }
}

function findProperty(object: object, key: string | symbol): [holder?: object, property?: PropertyDescriptor] {
  for (const holder of prototypeChain(object)) {
    if (types.isProxy(holder)) return [holder]
    const property = ownProperty(holder, key)
    if (property !== undefined) return [holder, property]
  }
  return []
}
