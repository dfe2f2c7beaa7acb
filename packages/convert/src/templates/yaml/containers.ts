// Parts as a list or a map: one literal where that can be, and else a variable that statements fill.
import {
  array,
  assign,
  binary,
  call,
  commented,
  conditional,
  constant,
  helper,
  literal,
  name,
  object,
  path,
  property,
  run,
  spread,
  typeOf,
} from '../../code/build.ts'
import type { Expression, Member, Statement } from '../../code/syntax.ts'
import { listType, mayBeNullish, OBJECT } from '../../code/types.ts'
import { mapped } from '../loops.ts'
import { attachComments, type Entry, isExpression, jumps, type Part, type Spread, statementsOf } from '../parts.ts'
import { type Block, code, type Loop } from '../pieces.ts'
import { refuse } from '../refusal.ts'
import { argumentsOf, pathOf } from '../values/shapes.ts'
import { nonEmpty } from '../values/truth.ts'
import { isFilled, LOOSE } from '../values/types.ts'
import { NULL, nothingAt } from './scalars.ts'
import { ignoresNull, type Site, surroundingsOf } from './site.ts'

export type Shape = 'map' | 'list'

/** The literals that the variables of `containerOf` start with. */
export const FIRST_VALUES = new WeakMap<Expression, Expression>()

/** A key with nothing under it is null to YAML, and not empty. */
export function nullableContainerOf(shape: Shape, parts: readonly Part[], site: Site, before: Part[]): Expression {
  const [only] = parts
  const mayStayEmpty = shape === 'map' && /^(?:status|metadata(?:\.labels|\.annotations)?)$/.test(site.path.join('.'))
  if (isAlwaysFilled(parts) || mayStayEmpty) return containerOf(shape, parts, site, before)
  const isOneBranch =
    parts.length === 1 && only?.kind === 'block' && only.head.kind === 'if' && only.otherwise.length === 0
  if (isOneBranch && only.head.kind === 'if' && isExpression(parts) && isAlwaysFilled(only.body)) {
    return conditional(only.head.test, literalOf(shape, only.body, true), nothingAt(site))
  }
  const given = nonEmpty(containerOf(shape, parts, site, before, false))
  return ignoresNull(site) ? given : binary(given, '??', NULL)
}

/** `mayHoldUndefined` lets a field that is left out be written as `undefined`. */
export function containerOf(
  shape: Shape,
  parts: readonly Part[],
  site: Site,
  before: Part[],
  mayHoldUndefined = true,
): Expression {
  if (jumps(parts)) refuse('a break or a continue in the middle of a value cannot be converted')
  const { attached, left } = attachComments(parts)
  const remarks: Part[] = left.length > 0 ? [{ kind: 'remark', comments: left }] : []
  if (isExpression(attached)) {
    before.push(...attached.filter(({ kind }) => kind === 'code'), ...remarks)
    return literalOf(shape, attached, mayHoldUndefined)
  }
  const { wish } = surroundingsOf(site)
  const target = name(site.names.variable(wish, `${wish} ${shape}`), shape === 'map' ? OBJECT : listType())
  const count = attached.findIndex((part) => part.kind === 'code' || !isExpression([part]))
  const first = literalOf(shape, attached.slice(0, count), mayHoldUndefined)
  const isBorrowed = first.kind !== 'object' && first.kind !== 'array'
  const start = isBorrowed ? (shape === 'map' ? object([spread(first)]) : array([spread(first)])) : first
  FIRST_VALUES.set(target, start)
  const annotation = shape === 'map' ? LOOSE : { text: 'Loose[]', imports: ['Loose'] }
  const add = (part: Entry | Spread) => [addition(shape, target, part)]
  const statements = statementsOf([...attached.slice(count), ...remarks], site.conversion, add, shape === 'list')
  before.push(...[constant(pathOf(target) as string, start, annotation), ...statements].map(code))
  return target
}

export function isAlwaysFilled(parts: readonly Part[]): boolean {
  return parts.some((part) => {
    if (part.kind !== 'block') return part.kind === 'entry' || (part.kind === 'all' && !part.mayBeEmpty)
    if (part.head.kind !== 'range') return isAlwaysFilled(part.body) && isAlwaysFilled(part.otherwise)
    const type = typeOf(part.head.over)
    return isFilled(type) && !mayBeNullish(type) && !jumps(part.body) && isAlwaysFilled(part.body)
  })
}

function addition(shape: Shape, target: Expression, part: Entry | Spread): Statement {
  const { comments = [], ...value } = part.value
  if (shape === 'list')
    return commented(run(call(path(target, 'push'), [part.kind === 'all' ? spread(value) : value])), comments)
  const key = part.kind === 'entry' && part.key
  return commented(
    key ? assign(path(target, key), value) : run(call(path(name('Object'), 'assign'), [target, value])),
    comments,
  )
}

function literalOf(shape: Shape, parts: readonly Part[], mayHoldUndefined: boolean): Expression {
  const members = shape === 'map' ? membersOf(parts, mayHoldUndefined) : itemsOf(parts)
  const [only] = members
  if (members.length === 1 && only?.kind === 'spread') return only.value
  return shape === 'map' ? object(members as Member[]) : array(members as Expression[])
}

function itemsOf(parts: readonly Part[]): Expression[] {
  return attachComments(parts).attached.flatMap((part): Expression[] => {
    if (part.kind === 'entry' || part.kind === 'all') return [part.kind === 'all' ? spread(part.value) : part.value]
    if (part.kind !== 'block') return []
    const [body, otherwise] = [itemsOf(part.body), itemsOf(part.otherwise)]
    const single = (items: Expression[]) => (items.length === 1 && items[0]?.kind !== 'spread' ? items[0] : undefined)
    const [yes, no] = [single(body), single(otherwise)]
    if (part.head.kind === 'if') {
      const test = part.head.test
      return [
        lifted(
          yes && no ? conditional(test, yes, no) : spread(conditional(test, listOf(body), listOf(otherwise))),
          yes,
          no,
        ),
      ]
    }
    const loop = part.head as Loop
    const isCopy =
      yes && pathOf(argumentsOf(yes, 'unquoted.item')?.[0] ?? NULL) === loop.item && constantsOf(part).length === 0
    if (isCopy && loop.through === 'list' && !typeOf(loop.over).observed) {
      return [lifted(spread(call(helper('unquoted', 'items'), [loop.over], listType())), yes)]
    }
    return [lifted(spread(mapped(loop, yes ? 'map' : 'flatMap', constantsOf(part), yes ?? listOf(body), true)), yes)]
  })
}

function listOf(items: Expression[]): Expression {
  const [only] = items
  return items.length === 1 && only?.kind === 'spread' ? only.value : array(items)
}

function membersOf(parts: readonly Part[], mayHoldUndefined: boolean): Member[] {
  const members: Member[] = []
  const keyOf = (member: Member | undefined) =>
    member?.kind === 'property' && typeof member.key !== 'object' ? member.key : undefined
  const add = (member: Member) => {
    // A later key wins, and TypeScript refuses the earlier one.
    const at = keyOf(member) === undefined ? -1 : members.findIndex((each) => keyOf(each) === keyOf(member))
    if (at >= 0) members.splice(at, 1)
    members.push(member)
  }
  for (const part of attachComments(parts).attached) {
    if (part.kind === 'entry') add(property(part.key as Expression, part.value))
    else if (part.kind === 'all') add(spread(part.value))
    else if (part.kind === 'block' && part.head.kind === 'range') add(spread(repeated(part, part.head)))
    else if (part.kind === 'block' && part.head.kind === 'if') {
      const { test } = part.head
      const [body, otherwise] = [membersOf(part.body, false), membersOf(part.otherwise, false)]
      const keys = body.map(keyOf)
      const isPaired =
        body.length === otherwise.length && keys.every((key, at) => key !== undefined && key === keyOf(otherwise[at]))
      // `undefined` would also replace what came before it.
      const isFirst =
        keys[0] !== undefined && members.every((each) => keyOf(each) !== undefined && keyOf(each) !== keys[0])
      if (isPaired || (mayHoldUndefined && isFirst && body.length === 1 && otherwise.length === 0)) {
        for (const [at, { value }] of body.entries()) {
          const other = otherwise[at]?.value
          add(property(keys[at] as string, lifted(conditional(test, value, other ?? literal(undefined)), value, other)))
        }
      } else add(eitherKey(test, body, otherwise) ?? spread(conditional(test, object(body), object(otherwise))))
    }
  }
  return members
}

/** One value under either of two keys. */
function eitherKey(test: Expression, [yes, ...more]: Member[], [no, ...others]: Member[]): Member | undefined {
  if (yes?.kind !== 'property' || no?.kind !== 'property' || more.length + others.length > 0) return undefined
  if (
    typeof yes.key === 'object' ||
    typeof no.key === 'object' ||
    yes.value.kind !== 'literal' ||
    no.value.kind !== 'literal'
  )
    return undefined
  if (yes.value.value !== no.value.value) return undefined
  return property(conditional(test, literal(yes.key), literal(no.key)), commented(yes.value, no.value.comments ?? []))
}

function repeated(block: Block<Part>, loop: Loop): Expression {
  const members = membersOf(block.body, false)
  const [only] = members
  const constants = constantsOf(block)
  const pair = members.length === 1 && only?.kind === 'property' ? only : undefined
  const key = pair && (typeof pair.key === 'object' ? pair.key : literal(pair.key))
  const isRead = (value: Expression | undefined, variable: string) =>
    pathOf(argumentsOf(value ?? NULL, 'unquoted')?.[0] ?? NULL) === variable
  const isSame = (value: Expression | undefined, variable: string) => pathOf(value ?? NULL) === variable
  if (
    pair &&
    constants.length === 0 &&
    loop.through === 'map' &&
    isSame(key, loop.key) &&
    isSame(pair.value, loop.item)
  )
    return loop.over
  if (pair && constants.length === 0 && !typeOf(loop.over).observed && isRead(key, loop.key)) {
    const member = isSame(pair.value, loop.item) ? 'keys' : isRead(pair.value, loop.item) ? 'entries' : undefined
    if (member) return call(helper('unquoted', member), [loop.over], OBJECT)
  }
  const entries =
    pair && key
      ? mapped(loop, 'map', constants, array([key, pair.value]), !isRead(key, loop.key) && !isSame(key, loop.key))
      : mapped(loop, 'flatMap', constants, call(path(name('Object'), 'entries'), [object(members)]), true)
  return call(path(name('Object'), 'fromEntries'), [entries], OBJECT)
}

function constantsOf({ body }: Block<Part>): Statement[] {
  return body.flatMap((part) => (part.kind === 'code' ? [part.statement] : []))
}

/** The comments of what went into an expression go above it. */
function lifted(whole: Expression, ...inner: (Expression | undefined)[]): Expression {
  return commented(
    whole,
    inner.flatMap((each) => each?.comments ?? []),
  )
}
