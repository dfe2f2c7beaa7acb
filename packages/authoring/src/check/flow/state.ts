import type * as ES from 'estree'
import type { Effect } from './effects.ts'
import { rangeOf } from './program.ts'
import {
  ANY,
  distinctMembers,
  either,
  type Guard,
  type Member,
  madeFrom,
  memberValue,
  OPAQUE,
  type Origin,
  originsOf,
  overlaps,
  startsWith,
  type Thing,
  thingValue,
  type Value,
} from './values.ts'

const OUTPUTS = new Set(
  'resources requireds status desired context environment connection connectionSecret conditions events results'.split(
    ' ',
  ),
)
const INPUTS = new Set('spec metadata observed parameters credentials logger resource resolve resolveAll'.split(' '))

/** A member that is deeper than this comes from a loop that descends, and its end says nothing. */
const MAX_DEPTH = 12

/** The script's objects, the guards in force and the effects so far. It knows nothing of syntax. */
export class State {
  readonly effects: Effect[] = []
  /** Outermost first. */
  readonly guards: Guard[] = []
  /** The calls under way, outermost first. */
  readonly calls: ES.Node[] = []
  /** Members that count as tested for good, as after `if (!team) throw`. */
  readonly #vouched: Member[] = []
  #nextId = 0

  constructor(private readonly isOptional: (member: Member) => boolean) {}

  create(more: Partial<Thing> = {}): Thing {
    return { id: this.#nextId++, fields: new Map(), guard: this.guards.at(-1), ...more }
  }

  listOf(items: Value, node: ES.Node): Value {
    return thingValue(this.create({ fields: new Map([[ANY, { value: items, node }]]) }))
  }

  tupleOf(items: Value[], node: ES.Node): Value {
    return thingValue(this.create({ fields: new Map(items.map((value, index) => [String(index), { value, node }])) }))
  }

  /** The value as the item of a new turn of a loop. */
  inTurn(value: Value): Value {
    return either(value, madeFrom([{ type: 'turn', id: this.#nextId++ }]))
  }

  guardOn(test: Value): Guard {
    const origins = originsOf(test)
    // The length of `teams/${team}` is no test of whether there is a team.
    const isText = (member: Member) => origins.some((each) => each.type === 'text' && startsWith(member, each.member))
    return { tested: origins.flatMap((each) => (each.type === 'read' && !isText(each.member) ? [each.member] : [])) }
  }

  /** Runs `walk` under a guard, and afterwards drops the guards that it left in force. */
  under<T>(guard: Guard | undefined, walk: () => T): T {
    const { length } = this.guards
    if (guard) this.guards.push(guard)
    const result = walk()
    this.guards.length = length
    return result
  }

  vouchFor({ tested }: Guard): void {
    this.#vouched.push(...tested)
  }

  /** The value, given the tests that led here. Any test of a field is believed, whichever way it went. */
  narrow(value: Value): Value {
    if (value.lacks.length === 0 && value.origins.length === 0) return value
    const tested = this.guards.flatMap((guard) => guard.tested)
    const isUntested = (field: Member) =>
      ![...tested, ...this.#vouched].some((member) => member.length >= field.length && overlaps(member, field))
    const origins = value.origins
      .filter((origin) => origin.type !== 'text' || isUntested(origin.member))
      .map((each) => (each.type === 'call' ? { ...each, unless: distinctMembers([...each.unless, ...tested]) } : each))
    return { ...value, lacks: value.lacks.filter(isUntested), origins }
  }

  /** What a variable or field holds after an assignment. Under another guard than its own, it may keep the old value. */
  replace(old: Value, value: Value, guard: Guard | undefined): Value {
    if (guard === this.guards.at(-1)) return value
    // Most likely the assignment is the fallback, as in `if (!team) team = 'none'`.
    return either({ ...old, lacks: [], origins: old.origins.filter(({ type }) => type !== 'text') }, value)
  }

  get(holder: Value, key: string): Value {
    const found = holder.things.map((thing) => this.#field(thing, key))
    for (const parent of holder.members) {
      const member = parent.length < MAX_DEPTH ? [...parent, key] : parent
      found.push({ ...memberValue(...member), lacks: this.isOptional(member) ? [member] : [] })
    }
    if (holder.origins.length > 0) found.push(madeFrom(holder.origins))
    return holder.global === undefined ? either(...found) : { ...OPAQUE, global: `${holder.global}.${key}` }
  }

  /** What a loop over the value gives. */
  itemsOf(value: Value, node: ES.Node): Value {
    const item = this.get(value, ANY)
    const hasPairs = value.things.some(({ isMap }) => isMap) || value.members.some(isResources)
    return hasPairs ? this.tupleOf([this.keysOf(value), item], node) : item
  }

  keysOf(value: Value): Value {
    for (const thing of value.things) this.effects.push({ type: 'use', thing, key: ANY })
    return madeFrom(originsOf(value))
  }

  set(holder: Value, key: string, value: Value, node: ES.Node): void {
    for (const member of holder.members) this.write([...member, key], value, node)
    for (const thing of holder.things) {
      if (thing.isComposite && OUTPUTS.has(key)) {
        this.write([key], value, node)
        continue
      }
      const old = thing.fields.get(key)?.value ?? (key === ANY ? value : OPAQUE)
      const isExact = key !== ANY && holder.things.length === 1
      thing.fields.set(key, { value: isExact ? this.replace(old, value, thing.guard) : either(old, value), node })
      this.effects.push({ type: 'change', thing, key, node, calls: [...this.calls] })
    }
    if (holder.members.length === 0 && holder.things.length === 0) this.escape(value)
  }

  /** Copies the fields of `source`, as `...` does. */
  spread(thing: Thing, source: Value): void {
    const { things, ...rest } = source
    const spreads = [thing.spread, { ...rest, things: [], lacks: [] }, ...things.map(({ spread }) => spread)]
    spreads.push(madeFrom(things.map((from) => ({ type: 'snapshot', thing: from }))))
    thing.spread = either(...spreads.filter((each) => each !== undefined))
    for (const from of things) {
      this.effects.push({ type: 'use', thing: from, key: ANY })
      for (const [key, { value, node }] of from.fields) {
        const old = things.length > 1 || key === ANY ? thing.fields.get(key)?.value : undefined
        thing.fields.set(key, { value: either(old ?? value, this.narrow(value)), node })
      }
    }
  }

  /** Copies a value into the response, unless the member is no part of it. */
  write(member: Member, value: Value, node: ES.Node, seen = new Set<Thing>(), at = node): void {
    if (!OUTPUTS.has(member[0] ?? '')) {
      // A script may give its inputs a default, as in `this.spec.team ??= 'none'`.
      this.vouchFor({ tested: [member] })
      this.escape(value)
      return
    }
    const origins = [value, ...value.things.map(({ spread }) => spread ?? OPAQUE)].flatMap((part) =>
      originsOf(this.narrow(part)),
    )
    this.effects.push({ type: 'write', member, constant: value.constant, origins, node: at })
    for (const origin of origins) {
      if (origin.type === 'snapshot') this.effects.push({ type: 'copy', thing: origin.thing, node })
    }
    for (const thing of value.things) {
      if (seen.has(thing) || thing.code) continue
      seen.add(thing)
      this.effects.push({ type: 'use', thing, key: ANY }, { type: 'copy', thing, member, node })
      for (const [key, field] of thing.fields) {
        this.write([...member, key], field.value, node, seen, isWithin(field.node, node) ? field.node : at)
      }
    }
  }

  /** A value that is computed from all that is in these. */
  read(...values: Value[]): Value {
    const origins: Origin[] = []
    this.#visit(values, (value) => origins.push(...originsOf(this.narrow(value))))
    return madeFrom(origins)
  }

  /** Like `read`, for a function whose result holds all that it was given, such as `JSON.stringify`. */
  snapshot(value: Value): Value {
    const origins: Origin[] = []
    this.#visit([value], ({ things }) => origins.push(...things.map((thing): Origin => ({ type: 'snapshot', thing }))))
    return either(this.read(value), madeFrom(origins))
  }

  /** Like `read`, for code that may also keep or change what it is given. */
  escape(...values: Value[]): Value {
    this.#visit(values, ({ things }) => {
      for (const thing of things) thing.hasEscaped = true
    })
    return this.read(...values)
  }

  /** The value as text, which is "undefined" if it lacks a field. */
  textOf(value: Value, node: ES.Node): Value {
    const origins = this.narrow(value).lacks.map((member): Origin => ({ type: 'text', member, node }))
    return either(this.read(value), madeFrom(origins))
  }

  #field(thing: Thing, key: string): Value {
    this.effects.push({ type: 'use', thing, key })
    const own = key === ANY ? [...thing.fields.values()] : [fieldOf(thing, key), thing.fields.get(ANY)]
    const values = own.flatMap((field) => field?.value ?? [])
    if (thing.isComposite && !fieldOf(thing, key) && (OUTPUTS.has(key) || INPUTS.has(key))) return memberValue(key)
    if (thing.spread) {
      const origins = thing.spread.origins.filter(({ type }) => type !== 'snapshot')
      const inherited = this.get({ ...thing.spread, origins }, key)
      // In `{ ...defaults, ...this.spec }` a field that the XR leaves out has its default.
      values.push(values.length > 0 ? { ...inherited, lacks: [] } : inherited)
    }
    const value = either(...values)
    return thing.hasEscaped ? { ...value, constant: undefined, lacks: [] } : value
  }

  #visit(values: Value[], visit: (value: Value) => void, seen = new Set<Thing>()): void {
    for (const value of values) {
      visit(value)
      for (const thing of value.things) {
        if (seen.has(thing)) continue
        seen.add(thing)
        this.effects.push({ type: 'use', thing, key: ANY })
        this.#visit([thing.spread ?? OPAQUE, ...[...thing.fields.values()].map((field) => field.value)], visit, seen)
      }
    }
  }
}

/** A thing's own field, or else the one that it inherits. */
export function fieldOf(thing: Thing | undefined, key: string): { value: Value } | undefined {
  return thing && (thing.fields.get(key) ?? fieldOf(thing.parent, key))
}

function isResources(member: Member): boolean {
  return member.length === 1 && member[0] === 'resources'
}

function isWithin(inner: ES.Node, outer: ES.Node): boolean {
  return rangeOf(inner)[0] >= rangeOf(outer)[0] && rangeOf(inner)[1] <= rangeOf(outer)[1]
}
