// One YAML document: a resource, the XR's status, or a word to the function.
import { comment, literal, path, THIS } from '../../code/build.ts'
import type { Expression, Statement } from '../../code/syntax.ts'
import { walk } from '../../code/walk.ts'
import { NAME_ANNOTATION } from '../functions/crossplane.ts'
import { firstLines, type Item, type Line } from '../layout/items.ts'
import { type Entry, jumps, type Part, statementsOf } from '../parts.ts'
import { refuse } from '../refusal.ts'
import { changedBy, dependsOn, pathOf, textOf } from '../values/shapes.ts'
import { choose } from '../values/truth.ts'
import { splitKey } from '../yaml/line-syntax.ts'
import type { Site } from '../yaml/site.ts'
import { keyOf, partsOf, valueAt } from '../yaml/structure.ts'
import { isHollow, merged, peek, take } from './fields.ts'
import { META_API_VERSION, META_KINDS } from './meta.ts'
import { composeResource, setReadiness } from './resource.ts'

const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready'
const HEADER = ['apiVersion', 'kind', 'metadata']

export function statementsOfDocument(items: Item[], site: Site): Statement[] {
  const parts = fieldsOf(items, site).flatMap(pairedFields)
  if (jumps(parts)) refuse('A break or a continue in the middle of a document cannot be converted')
  const isHeader = (part: Part): part is Entry =>
    part.kind === 'entry' && HEADER.includes(textOf(part.key ?? literal('')) ?? '')
  const [apiVersion, kind, metadata] = HEADER.map(
    (field) => parts.filter(isHeader).findLast(({ key }) => key && textOf(key) === field)?.value,
  )
  if (!apiVersion || !kind) refuse('A document can be converted only where its apiVersion and its kind are written out')

  // What the header needs runs first, and all else once the resource is started.
  const end = parts.findLastIndex(isHeader) + 1
  const leading = parts.slice(0, end).filter((part) => part.kind === 'code' || part.kind === 'remark')
  const early = parts.slice(0, end).filter((part) => !leading.includes(part as never))
  if (
    parts.slice(0, end).some((part, at) =>
      dependsOn(
        parts.slice(0, at).filter((each) => early.includes(each)),
        changedBy(part),
      ),
    )
  ) {
    refuse('A variable that changes before the metadata that follows its use cannot be converted')
  }
  const rest = [...early.filter((part) => !isHeader(part)), ...parts.slice(end)]
  const annotations = peek(metadata, 'annotations')
  const [key, ready] = [NAME_ANNOTATION, READY_ANNOTATION].map((each) => take(annotations, each))
  if (annotations && isHollow(annotations)) take(metadata, 'annotations')
  const remarks = annotations && isHollow(annotations) ? [comment(annotations.comments ?? [])] : []
  const before = [...statementsOf(leading, site.conversion), ...remarks]
  if (hasOwnAnnotation([metadata, before], annotations, site))
    refuse("The function's annotations can be converted only where they are written out, or under a plain if")

  if (textOf(apiVersion) === META_API_VERSION) {
    const meta =
      META_KINDS.get(textOf(kind) ?? '') ?? refuse(`The kind must be one of ${[...META_KINDS.keys()].join(', ')}`)
    return [...before, ...onlyField(meta.field, rest, site, (value) => meta.write(value, site))]
  }
  if (key && metadata)
    return [...before, ...composeResource({ key: keyOf(key), apiVersion, kind, metadata, ready }, rest, site)]
  if (!isComposite(apiVersion, kind, site))
    refuse(`This document lacks the annotation ${NAME_ANNOTATION}, and is not the XR`)
  const { step, input } = site.conversion
  const isOnly = step.isFirst && input.source.match(/^\s*status:/gm)?.length === 1
  const status = onlyField('status', rest, site, (value) => merged(path(THIS, 'status'), value, isOnly))
  return [...before, ...status, ...(ready ? setReadiness(THIS, ready) : [])]
}

function fieldsOf(items: Item[], site: Site): Part[] {
  const [first] = firstLines(items) as [Line]
  if (splitKey(first.text) || !first.text.startsWith('{')) return partsOf('map', items, first.indent, site)
  const before: Part[] = []
  const map = valueAt('', { ...first, indent: -1 }, items, site, before)
  if (map.kind !== 'object') refuse('A document in JSON can be converted only where its structure is written out')
  const entries = map.members.map((member): Part => {
    if (member.kind === 'spread') return { kind: 'all', value: member.value }
    return {
      kind: 'entry',
      key: typeof member.key === 'object' ? member.key : literal(member.key),
      value: member.value,
    }
  })
  return [...before, ...entries]
}

/** An `if` that chooses between two kinds, or two versions, gives one value for each field. */
function pairedFields(part: Part): Part[] {
  if (part.kind !== 'block' || part.head.kind !== 'if') return [part]
  const { test } = part.head
  const [body, otherwise] = [part.body, part.otherwise].map((arm) =>
    arm.flatMap(pairedFields).filter(({ kind }) => kind !== 'remark'),
  ) as [Part[], Part[]]
  const pairs = body.flatMap((entry, at): Part[] => {
    const other = otherwise[at]
    if (entry.kind !== 'entry' || other?.kind !== 'entry' || !entry.key || !other.key) return []
    const field = textOf(entry.key)
    return (field === 'apiVersion' || field === 'kind') && field === textOf(other.key)
      ? [{ ...entry, value: choose(test, entry.value, other.value) }]
      : []
  })
  return pairs.length > 0 && pairs.length === body.length && pairs.length === otherwise.length ? pairs : [part]
}

function onlyField(field: string, parts: Part[], site: Site, write: (value: Expression) => Statement[]): Statement[] {
  return statementsOf(parts, site.conversion, (part) => {
    const key = part.kind === 'entry' && part.key ? textOf(part.key) : undefined
    if (key === undefined) return write({ kind: 'member', object: part.value, key: field, optional: true })
    return key === field ? write(part.value) : []
  })
}

function isComposite(apiVersion: Expression, kind: Expression, { conversion }: Site): boolean {
  const { xrKind } = conversion.step
  const fits = (value: Expression, field: 'apiVersion' | 'kind') =>
    textOf(value) === undefined ? pathOf(value) !== undefined : textOf(value) === xrKind[field]
  return fits(apiVersion, 'apiVersion') && fits(kind, 'kind')
}

/** Whether one of them is left where `take` could not reach it, and would go to the cluster. */
function hasOwnAnnotation(tree: unknown, annotations: Expression | undefined, { conversion }: Site): boolean {
  let found = false
  const visit = (within: unknown): void =>
    walk(within, (node) => {
      const keys =
        node.kind === 'object'
          ? node.members.map((member) => member.kind === 'property' && member.key)
          : node.kind === 'member'
            ? [node.key]
            : []
      const texts = node.kind === 'template' ? node.parts : node.kind === 'literal' ? [node.value] : keys
      found ||= texts.some(
        (text) =>
          typeof text === 'string' &&
          /gotemplating\.fn\.crossplane\.io\/(?:ready|composition-resource-name)/.test(text),
      )
      if (node.kind === 'call')
        visit(
          conversion.methods.filter(
            ({ name }) => pathOf(node.callee) === `this.${name}` && !conversion.recursive.has(name),
          ),
        )
    })
  visit([tree, annotations])
  return found
}
