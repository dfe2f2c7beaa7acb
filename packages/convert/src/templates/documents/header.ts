// What a document is: its kind, and the function's own annotations.
import { comment } from '../../code/build.ts'
import type { Expression, FunctionDeclaration, Statement } from '../../code/syntax.ts'
import { walk } from '../../code/walk.ts'
import type { Conversion } from '../conversion.ts'
import { NAME_ANNOTATION } from '../functions/crossplane.ts'
import { type Entry, type Part, statementsOf } from '../parts.ts'
import { changedBy, dependsOn, pathOf, textOf } from '../values/shapes.ts'
import { choose } from '../values/truth.ts'
import { isHollow, peek, take } from './fields.ts'
import { READY_ANNOTATION } from './resource.ts'

const FIELDS = ['apiVersion', 'kind', 'metadata']

export interface Parted {
  apiVersion: Expression
  kind: Expression
  /** Without the function's annotations. */
  metadata: Expression | undefined
  key: Expression | undefined
  ready: Expression | undefined
  /** What must run before those are evaluated. */
  before: Statement[]
  rest: Part[]
}

/** Undefined where the header is not written out. */
export function partHeader(given: readonly Part[], conversion: Conversion): Parted | undefined {
  const parts = given.flatMap(pairedFields)
  const [apiVersion, kind, metadata] = FIELDS.map(
    (field) => parts.filter(isHeader).findLast((part) => fieldOf(part) === field)?.value,
  )
  const end = parts.findLastIndex(isHeader) + 1
  const isAside = (part: Part) => part.kind === 'code' || part.kind === 'remark'
  const early = parts.slice(0, end)
  // The statements among the header's fields run before all of those.
  const isInOrder = early.every(
    (part, at) =>
      part.kind !== 'code' ||
      !dependsOn(
        early.slice(0, at).filter((each) => !isAside(each)),
        changedBy(part),
      ),
  )
  const rest = [...early.filter((part) => !isAside(part) && !isHeader(part)), ...parts.slice(end)]
  if (!apiVersion || !kind || !isInOrder || rest.some(holdsHeader)) return undefined

  const annotations = peek(metadata, 'annotations')
  const [key, ready] = [NAME_ANNOTATION, READY_ANNOTATION].map((each) => take(annotations, each))
  const before = statementsOf(early.filter(isAside), conversion)
  if (annotations && isHollow(annotations)) {
    take(metadata, 'annotations')
    before.push(comment(annotations.comments ?? []))
  }
  return hasOwnAnnotation([metadata, before], conversion.methods)
    ? undefined
    : { apiVersion, kind, metadata, key, ready, before, rest }
}

function fieldOf(part: Part | undefined): string | undefined {
  return part?.kind === 'entry' && part.key ? textOf(part.key) : undefined
}

function isHeader(part: Part): part is Entry {
  return FIELDS.includes(fieldOf(part) ?? '')
}

function holdsHeader(part: Part): boolean {
  return part.kind === 'block' ? [...part.body, ...part.otherwise].some(holdsHeader) : isHeader(part)
}

/** An `if` that chooses between two kinds, or two versions, gives one value for each field. */
function pairedFields(part: Part): Part[] {
  if (part.kind !== 'block' || part.head.kind !== 'if') return [part]
  const { test } = part.head
  const fieldsIn = (arm: Part[]) => arm.flatMap(pairedFields).filter(({ kind }) => kind !== 'remark')
  const [body, otherwise] = [fieldsIn(part.body), fieldsIn(part.otherwise)]
  const pairs = body.flatMap((entry, at): Part[] => {
    const other = otherwise[at]
    const isPair =
      isHeader(entry) && other && isHeader(other) && fieldOf(entry) === fieldOf(other) && fieldOf(entry) !== 'metadata'
    return isPair ? [{ ...entry, value: choose(test, entry.value, other.value) }] : []
  })
  return pairs.length > 0 && pairs.length === body.length && pairs.length === otherwise.length ? pairs : [part]
}

/** Whether one of them is left where `take` could not reach it, and would go to the cluster. */
function hasOwnAnnotation(tree: unknown, methods: readonly FunctionDeclaration[], seen = new Set<unknown>()): boolean {
  let found = false
  walk(tree, (node) => {
    const texts =
      node.kind === 'object'
        ? node.members.map((member) => member.kind === 'property' && member.key)
        : node.kind === 'member'
          ? [node.key]
          : node.kind === 'template'
            ? node.parts
            : node.kind === 'literal'
              ? [node.value]
              : []
    found ||= texts.some(
      (text) => typeof text === 'string' && [NAME_ANNOTATION, READY_ANNOTATION].some((each) => text.includes(each)),
    )
    const method = node.kind === 'call' && methods.find(({ name }) => pathOf(node.callee) === `this.${name}`)
    if (method && !seen.has(method)) found ||= hasOwnAnnotation(method, methods, seen.add(method))
  })
  return found
}
