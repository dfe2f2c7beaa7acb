// A document's fields, as assignments to what it stands for.

import {
  assign,
  binary,
  call,
  commented,
  conditional,
  literal,
  name,
  object,
  path,
  run,
  when,
} from '../../code/build.ts'
import { codeOf } from '../../code/print.ts'
import type { Expression, Member, Statement } from '../../code/syntax.ts'
import { argumentsOf, pathOf, sprig } from '../values/shapes.ts'
import { holdsYamlSyntax } from '../values/text.ts'
import { isScalar } from '../values/types.ts'
import { FIRST_VALUES } from '../yaml/containers.ts'

/** What is left of a line for a value, after a typical indentation and target. */
const ROOM = 84

export function isUndefined(value: Expression): boolean {
  return value.kind === 'literal' && value.value === undefined
}

/** Takes a field out of a literal map, wherever a branch has put it. The map is changed in place. */
export function take(given: Expression | undefined, key: string): Expression | undefined {
  const map = given && (FIRST_VALUES.get(given) ?? given)
  if (map?.kind === 'conditional') {
    const [yes, no] = [take(map.whenTrue, key), take(map.whenFalse, key)]
    return (yes ?? no) && conditional(map.test, yes ?? literal(undefined), no ?? literal(undefined))
  }
  if (map?.kind !== 'object') return undefined
  let found: Expression | undefined
  map.members = map.members.filter((member) => {
    const isIt = member.kind === 'property' && member.key === key
    const value = isIt ? member.value : member.kind === 'spread' ? take(member.value, key) : undefined
    if (value) found = found && !isIt ? overriding(value, found) : value
    return !isIt && !(member.kind === 'spread' && isHollow(member.value))
  })
  return found
}

/** A field of a literal map, which stays in it. */
export function peek(given: Expression | undefined, key: string): Expression | undefined {
  const map = given && (FIRST_VALUES.get(given) ?? given)
  if (map?.kind !== 'object') return undefined
  return map.members.findLast((member) => member.kind === 'property' && member.key === key)?.value
}

export function isHollow(value: Expression): boolean {
  if (value.kind === 'conditional') return isHollow(value.whenTrue) && isHollow(value.whenFalse)
  return isUndefined(value) || (value.kind === 'object' && value.members.length === 0)
}

function overriding(later: Expression, earlier: Expression): Expression {
  if (isUndefined(later)) return earlier
  if (later.kind !== 'conditional') return later
  return conditional(later.test, overriding(later.whenTrue, earlier), overriding(later.whenFalse, earlier))
}

/** Writes a value where nothing is yet. A map is written field by field where that takes fewer lines. */
export function written(target: Expression, value: Expression, depth = 0): Statement[] {
  const { comments = [], ...bare } = value
  if (bare.kind === 'conditional' && isUndefined(bare.whenFalse)) {
    return [commented(when(bare.test, written(target, { ...bare.whenTrue, comments: undefined }, depth)), comments)]
  }
  if (isUndefined(bare)) return []
  const members = bare.kind === 'object' ? bare.members : []
  // A key that is a number would make a list of the map.
  const isPlain =
    members.length > 0 &&
    members.every(
      (member) => member.kind === 'property' && typeof member.key === 'string' && /^[a-z]\w*$/i.test(member.key),
    )
  const isCertain = members.some((member) => member.value.kind !== 'conditional')
  const isParted = isPlain && isCertain && (members.length === 1 ? depth < 3 : depth === 0 && isLong(bare))
  if (!isParted) return [commented(assign(target, bare), comments)]
  const [first, ...others] = members.flatMap((member) => written(path(target, keyOf(member)), member.value, depth + 1))
  return first ? [commented(first, comments), ...others] : []
}

/** Merges a value into what may be there, as the function does with the XR's status and the context. */
export function merged(target: Expression, value: Expression, isOnly: boolean): Statement[] {
  const { comments = [], ...bare } = value
  const [first, ...others] = mergedBare(target, bare, isOnly)
  return first ? [commented(first, comments), ...others] : []
}

function mergedBare(target: Expression, value: Expression, isOnly: boolean): Statement[] {
  if (isUndefined(value)) return []
  if (value.kind === 'conditional' && (isUndefined(value.whenFalse) || value.whenTrue.kind === 'object')) {
    const arm = (each: Expression) =>
      isHollow(each)
        ? []
        : merged(target, { ...each, comments: value.whenTrue.kind === 'object' ? each.comments : [] }, isOnly)
    return [when(value.test, arm(value.whenTrue), arm(value.whenFalse))]
  }
  const isRoot = /^this\.\w+$/.test(pathOf(target) ?? '')
  const fitsOneLine = isOnly && !isRoot && value.kind === 'object' && value.members.length > 1
  if (value.kind === 'object' && (value.members.length > 0 || isRoot) && !fitsOneLine) {
    return value.members.flatMap((member) =>
      merged(
        member.kind === 'spread' ? target : path(target, keyOf(member)),
        member.value,
        isOnly && member.kind !== 'spread',
      ),
    )
  }
  const isLeaf =
    (value.type && isScalar(value.type)) ||
    value.type?.schema.type === 'array' ||
    argumentsOf(value, 'unquoted')?.every((text) => !mayBeMap(text)) ||
    pathOf(value) === 'Null'
  if (isLeaf || (isOnly && !isRoot)) return [assign(target, value)]
  if (isOnly) return [run(call(path(name('Object'), 'assign'), [target, value]))]
  return [assign(target, sprig('overlay', [binary(readOf(target), '??', object([])), value]))]
}

function mayBeMap(text: Expression): boolean {
  return holdsYamlSyntax(text) || (text.kind === 'template' && String(text.parts[0]).startsWith('{'))
}

/** A field that is written through may be missing when it is read. */
function readOf(target: Expression): Expression {
  if (target.kind !== 'member' || /^this\.\w+$/.test(pathOf(target) ?? '')) return target
  return { ...target, object: readOf(target.object), optional: !/^this\.\w+$/.test(pathOf(target.object) ?? '') }
}

function keyOf(member: Member) {
  return member.kind === 'property' ? member.key : ''
}

function isLong(value: Expression): boolean {
  const code = codeOf(value)
  return code.length > ROOM || code.includes('\n')
}
