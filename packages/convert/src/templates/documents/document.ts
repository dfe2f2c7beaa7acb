// One YAML document: a resource, the XR's status, or a word to the function.
import { call, helper, literal, path, THIS, typeOf } from '../../code/build.ts'
import type { Expression, Statement } from '../../code/syntax.ts'
import { NAME_ANNOTATION } from '../functions/crossplane.ts'
import { firstLines, type Item, type Line, rawPieces } from '../layout/items.ts'
import { jumps, type Part, statementsOf } from '../parts.ts'
import { textPiece } from '../pieces.ts'
import { refuse, Unstructured } from '../refusal.ts'
import { pathOf, textOf } from '../values/shapes.ts'
import { containerOf } from '../yaml/containers.ts'
import { fragmentOf } from '../yaml/fragments.ts'
import type { Site } from '../yaml/site.ts'
import { keyOf, partsOf, valueAt } from '../yaml/structure.ts'
import { merged, peek } from './fields.ts'
import { type Parted, partHeader } from './header.ts'
import { META_API_VERSION, META_KINDS } from './meta.ts'
import { composeResource, setReadiness } from './resource.ts'
import { composeManifest } from './whole-manifest.ts'

export function statementsOfDocument(items: Item[], site: Site): Statement[] {
  const { conversion } = site
  const parts = fieldsOf(items, site)
  if (jumps(parts)) refuse('a break or a continue in the middle of a document cannot be converted')
  const isWrittenOut = parts.every(({ kind }) => kind !== 'all' && kind !== 'block')
  const header = partHeader(parts, conversion)
  const statements = header && statementsFor(header, site)
  if (statements) return [...header.before, ...statements]

  if (
    isWrittenOut &&
    !['apiVersion', 'kind'].every((field) =>
      parts.some((part) => part.kind === 'entry' && part.key && textOf(part.key) === field),
    )
  ) {
    refuse('a document needs an apiVersion and a kind')
  }
  // With the definitions written out in place, the header may be too.
  if (!conversion.lessons.inlinesDefinitions && conversion.template.definitions.size > 1)
    refuse('the header is not written out')
  const before: Part[] = []
  // The header has been taken apart, so the fields are read once more.
  const manifest = containerOf('map', fieldsOf(items, site), { ...site, path: ['manifest'] }, before)
  return [...statementsOf(before, conversion), composeManifest(manifest, site)]
}

function statementsFor({ apiVersion, kind, metadata, key, ready, rest }: Parted, site: Site): Statement[] | undefined {
  if (textOf(apiVersion) === META_API_VERSION) {
    const meta =
      META_KINDS.get(textOf(kind) ?? '') ?? refuse(`the kind must be one of ${[...META_KINDS.keys()].join(', ')}`)
    return onlyField(meta.field, rest, site, (value) => meta.write(value, site))
  }
  if (key && metadata) {
    const isCertain = key.kind !== 'conditional' || !typeOf(key).optional
    const certain = isCertain
      ? keyOf(key)
      : call(helper('Go', 'must'), [key, literal(`A manifest lacks the annotation ${NAME_ANNOTATION}`)])
    return composeResource({ key: certain, apiVersion, kind, metadata, ready }, rest, site)
  }
  if (mayHoldKey(metadata, rest) && !isComposite(apiVersion, kind, site)) return undefined
  if (!isComposite(apiVersion, kind, site))
    refuse(`this document lacks the annotation ${NAME_ANNOTATION}, and is not the XR`)
  const { conversion, document } = site
  const isFirst = conversion.step.isFirst && !conversion.hasWrittenStatus && !document.isRepeated
  conversion.hasWrittenStatus = true
  const status = onlyField('status', rest, site, (value) => merged(path(THIS, 'status'), value, isFirst))
  return [...status, ...(ready ? setReadiness(THIS, ready) : [])]
}

function fieldsOf(items: Item[], site: Site): Part[] {
  const [first] = firstLines(items) as [Line]
  const before: Part[] = []
  try {
    if (!first.text.startsWith('{')) return partsOf('map', items, first.indent, site)
    const map = valueAt('', { ...first, indent: -1 }, items, site, before)
    const members = map.kind === 'object' ? map.members : [{ kind: 'spread' as const, value: map }]
    const entries = members.map((member): Part => {
      if (member.kind === 'spread') return { kind: 'all', value: member.value }
      return {
        kind: 'entry',
        key: typeof member.key === 'object' ? member.key : literal(member.key),
        value: member.value,
      }
    })
    return [...before, ...entries]
  } catch (error) {
    if (!(error instanceof Unstructured) || items[0]?.kind !== 'line') throw error
    const statements: Part[] = []
    const pieces = [textPiece(' '.repeat(first.indent), first.line), ...rawPieces(items, site.holes)]
    const value = fragmentOf(pieces, error, site, statements)
    // Only a resource can be made of what is parsed.
    if (!site.document.resource) throw error
    return [...statements, { kind: 'all', value }]
  }
}

function onlyField(field: string, parts: Part[], site: Site, write: (value: Expression) => Statement[]): Statement[] {
  return statementsOf(parts, site.conversion, (part) => {
    const key = part.kind === 'entry' && part.key ? textOf(part.key) : undefined
    if (part.kind === 'all') return write({ kind: 'member', object: part.value, key: field, optional: true })
    if (key === undefined) refuse('the fields at the top of this document must be written out')
    return key === field ? write(part.value) : []
  })
}

/** Whether the annotations are data that may have the key among them. */
function mayHoldKey(metadata: Expression | undefined, rest: readonly Part[]): boolean {
  const isOpen = (map: Expression | undefined) =>
    map !== undefined &&
    (map.kind !== 'object' || map.members.some((member) => member.kind === 'spread' || typeof member.key === 'object'))
  return metadata ? isOpen(metadata) || isOpen(peek(metadata, 'annotations')) : rest.some(({ kind }) => kind === 'all')
}

function isComposite(apiVersion: Expression, kind: Expression, { conversion }: Site): boolean {
  const fits = (value: Expression, field: 'apiVersion' | 'kind') =>
    textOf(value) === undefined
      ? value.kind === 'name' || pathOf(value) === `this.${field}`
      : textOf(value) === conversion.step.xrKind[field]
  return fits(apiVersion, 'apiVersion') && fits(kind, 'kind')
}
