// What the walk knows of a value, without an XR: all that it may be, and all that it may be made from.
import type * as ES from 'estree'
import type { Variable } from './program.ts'

/** Stands for any key or index. */
export const ANY = '*'

/** A member of the composite, such as `['spec', 'team']` or `['resources', 'db', 'status']`. */
export type Member = readonly string[]

export interface Value {
  /** Set when it can be nothing else. */
  constant?: { is: unknown }
  /** The name of the global or import that it is, such as `JSON.stringify`. */
  global?: string
  members: readonly Member[]
  things: readonly Thing[]
  /** The optional fields of the XR for want of which it would be `undefined`. */
  lacks: readonly Member[]
  origins: readonly Origin[]
}

/** Something that went into a value. */
export type Origin =
  | { type: 'read'; member: Member }
  /** An optional field of the XR was made into text here. */
  | { type: 'text'; member: Member; node: ES.Node }
  /** The result of a global or imported function. `unless` has the members whose tests chose it. */
  | { type: 'call'; node: ES.Node; unless: readonly Member[] }
  /** One of the script's objects, as it was when it was spread or serialised. */
  | { type: 'snapshot'; thing: Thing }
  /** The item or counter of one turn of a loop. */
  | { type: 'turn'; id: number }

/** An object, list, function or class that the script made. */
export interface Thing {
  id: number
  /** A getter is under `get name`, and a setter under `set name`. */
  fields: Map<string, { value: Value; node: ES.Node }>
  /** What was spread into it, apart from other things. */
  spread?: Value
  /** Its prototype or base class. */
  parent?: Thing
  /** Of a function or class. `self` is what it was bound to. */
  code?: { node: ES.Function | ES.Class; frame: Frame; self?: Value }
  /** Of a class, what its instances inherit. */
  prototype?: Thing
  /** The innermost guard when it was made. */
  guard?: Guard
  isComposite?: boolean
  /** A loop over it gives keys and values. */
  isMap?: boolean
  /** Code that the walk cannot see has it, and may read or change it at any time. */
  hasEscaped?: boolean
}

/** A condition under which code runs: an arm of a branch, a loop's body, or what follows an early return. */
export interface Guard {
  tested: readonly Member[]
}

/** One call of a function. */
export interface Frame {
  parent?: Frame
  variables: Map<Variable, { value: Value; guard: Guard | undefined }>
  self: Value
  /** The class whose code this is, for `super`. */
  home?: Thing
  returned: Value[]
  /** The expression of the latest statement, whose value nobody gets. */
  discarded?: ES.Node
  /** The jumps that some arm has taken, and that have yet to land. */
  jumps: Jump[]
}

export type Jump = 'return' | 'throw' | 'break' | 'continue'

/** A value of which nothing is known. */
export const OPAQUE: Value = { members: [], things: [], lacks: [], origins: [] }

export function constant(is: unknown): Value {
  return { ...OPAQUE, constant: { is } }
}

export function memberValue(...member: Member): Value {
  return { ...OPAQUE, members: [member] }
}

export function thingValue(thing: Thing): Value {
  return { ...OPAQUE, things: [thing] }
}

export function madeFrom(origins: readonly Origin[]): Value {
  return { ...OPAQUE, origins: distinct(origins, originId) }
}

/** A value that may be any one of these. */
export function either(...values: Value[]): Value {
  const [first = OPAQUE] = values
  if (values.length < 2) return first
  const isConstant = values.every(({ constant }) => constant && constant.is === first.constant?.is)
  return {
    ...madeFrom(values.flatMap(({ origins }) => origins)),
    constant: isConstant ? first.constant : undefined,
    members: distinctMembers(values.flatMap(({ members }) => members)),
    things: [...new Set(values.flatMap(({ things }) => things))],
    lacks: distinctMembers(values.flatMap(({ lacks }) => lacks)),
  }
}

/** What a value is and was made from, without looking inside it. */
export function originsOf({ members, origins }: Value): Origin[] {
  return [...origins, ...members.map((member): Origin => ({ type: 'read', member }))]
}

export function keyOf({ constant }: Value): string {
  return constant ? String(constant.is) : ANY
}

export function startsWith(member: Member, start: Member): boolean {
  return start.every((key, index) => key === member[index])
}

/** Whether one may be the other, or lie within it. */
export function overlaps(a: Member, b: readonly (string | number)[]): boolean {
  return a.every((key, index) => index >= b.length || key === ANY || key === String(b[index]))
}

export function distinctMembers(members: readonly Member[]): Member[] {
  return distinct(members, (member) => member.join('\0'))
}

export function originId(origin: Origin): string {
  switch (origin.type) {
    case 'snapshot':
      return `snapshot ${origin.thing.id}`
    case 'read':
      return `read ${origin.member}`
    case 'text':
      return `text ${origin.node.range} ${origin.member}`
    case 'call':
      return `call ${origin.node.range} ${origin.unless}`
    case 'turn':
      return `turn ${origin.id}`
  }
}

function distinct<T>(items: readonly T[], idOf: (item: T) => string): T[] {
  return items.length < 2 ? [...items] : [...new Map(items.map((item) => [idOf(item), item])).values()]
}
