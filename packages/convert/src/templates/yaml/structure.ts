// Reads lines as YAML's maps and lists, through the blocks around them.

import { constant, literal, name, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { listType, OBJECT } from '../../code/types.ts'
import { withoutGuard } from '../documents/guards.ts'
import { NAME_ANNOTATION } from '../functions/crossplane.ts'
import { firstLines, type Item, isComment, isContent, type Line, rawPieces, takeWhile } from '../layout/items.ts'
import { blockPart, callOf, hasContent, type Part, statementsOf } from '../parts.ts'
import { type Block, code, type Output, textPiece } from '../pieces.ts'
import { atLine, refuse, Unstructured } from '../refusal.ts'
import { resourceAt } from '../values/live.ts'
import { pathOf, textOf } from '../values/shapes.ts'
import { choose } from '../values/truth.ts'
import { holdsNil, isScalar } from '../values/types.ts'
import { BLOCK_HEADER, blockScalarOf } from './block-scalars.ts'
import { containerOf, isAlwaysFilled, nullableContainerOf, type Shape } from './containers.ts'
import { fragmentOf } from './fragments.ts'
import { commentText, splitComment, splitDash, splitKey } from './line-syntax.ts'
import { nothingAt, scalarOf, valueOfOutput } from './scalars.ts'
import { outputOf, shapeOf } from './shape.ts'
import type { Site } from './site.ts'

/** The fields of a map, or the items of a list, whose lines stand at `indent`. */
export function partsOf(shape: Shape, given: readonly Item[], indent: number, site: Site): Part[] {
  const items = [...given]
  const parts: Part[] = []
  for (const [at, item] of items.entries()) {
    if (item.kind === 'code' || item.kind === 'remark') parts.push(item)
    else if (item.kind === 'block')
      parts.push(...blockOf(shape, withTail(item, items, at, shape, indent), indent, site))
    else if (item.kind === 'line' && isComment(item)) parts.push(remark(commentText(item.text), site))
    else if (item.kind === 'line') {
      if (item.indent !== indent) throw new Unstructured('this line is not indented as those before it are', item.line)
      const nested = takeWhile(items, at + 1, belongsUnder(shape, indent))
      parts.push(...atLine(item.line, () => entryOrFragment(shape, item, nested, site)))
    }
  }
  return parts
}

/** A list may stand at the column of its key, and so may a closing bracket. */
function belongsUnder(shape: Shape, indent: number): (line: Line) => boolean {
  return (line) =>
    line.indent > indent ||
    (line.indent === indent && (/^[\]}]/.test(line.text) || (shape === 'map' && splitDash(line.text) !== undefined)))
}

/** Where both arms of an `if` start a value, the lines that go on with it after the block go into each. */
function withTail(block: Block<Item>, items: Item[], at: number, shape: Shape, indent: number): Block<Item> {
  if (block.head.kind !== 'if' || !block.body.some(isContent) || !block.otherwise.some(isContent)) return block
  const tail = takeWhile(items, at + 1, (line) => !isComment(line) && belongsUnder(shape, indent)(line))
  if (tail.some(({ kind }) => kind === 'code'))
    throw new Unstructured('this block starts a value that goes on after it', block.line)
  return { ...block, body: [...block.body, ...tail], otherwise: [...block.otherwise, ...tail] }
}

function blockOf(shape: Shape, block: Block<Item>, indent: number, site: Site): Part[] {
  const { conversion } = site
  // A method may be called from anywhere, so nothing can be told from where this call stands.
  const inner: Site = { ...site, names: block.names[0], ...(block.head.kind === 'call' && { path: ['*', '*', '*'] }) }
  const body = partsOf(shape, block.body, indent, inner)
  if (block.head.kind === 'call' && hasContent(body)) {
    const before: Part[] = []
    const value = containerOf(shape, body, inner, before, false)
    const statements = [...statementsOf(before, conversion), { kind: 'return' as const, value }]
    const called = callOf(block.head, statements, shape === 'map' ? OBJECT : listType(), conversion)
    return [{ kind: 'all', value: called, mayBeEmpty: !isAlwaysFilled(body) }]
  }
  const otherwise = partsOf(shape, block.otherwise, indent, { ...site, names: block.names[1] })
  return withoutGuard({ ...block, body, otherwise }, site).flatMap((part) =>
    part.kind === 'block' ? blockPart(part, conversion) : [part],
  )
}

function entryOrFragment(shape: Shape, line: Line, nested: Item[], site: Site): Part[] {
  try {
    return entryOf(shape, line, nested, site)
  } catch (error) {
    const startsValue = shape === 'map' ? splitKey(line.text) : splitDash(line.text)
    if (!(error instanceof Unstructured) || !startsValue) throw error
    const pieces = [textPiece(' '.repeat(line.indent), line.line), ...rawPieces([line, ...nested], site.holes)]
    if (/[|>]\d?\+\d?\s*(?:#|$)/.test(line.text)) refuse('text under |+ or >+ cannot be converted. Use | or >')
    const before: Part[] = []
    const value = fragmentOf(pieces, error, site, before)
    return [...before, { kind: 'all', value }]
  }
}

function entryOf(shape: Shape, line: Line, nested: Item[], site: Site): Part[] {
  const before: Part[] = []
  const output = outputOf(line, site)
  if (output && !nested.some(isContent)) {
    const isWhole = output.form === 'toYaml' && output.indent === line.indent && !holdsNil(typeOf(output.value).schema)
    const value = isWhole ? output.value : loneValue(line, output, site, before)
    return [...before, { kind: 'all', value, mayBeEmpty: !output.form }, ...partsOf(shape, nested, 0, site)]
  }
  if (shape === 'list') {
    const { rest, offset } = splitDash(line.text) ?? notA('list', line)
    const inner: Site = { ...site, path: [...site.path, 0] }
    const startsBlock = splitKey(rest) ?? splitDash(rest) ?? outputOf({ ...line, text: rest }, site)?.form === 'toYaml'
    const value = startsBlock
      ? valueAt('', line, [{ ...line, indent: line.indent + offset, text: rest }, ...nested], inner, before)
      : valueAt(rest, line, nested, inner, before)
    return [...before, { kind: 'entry', value }]
  }
  const { key: written, rest } = splitKey(line.text) ?? notA('map', line)
  if (written === '<<') {
    const value = valueAt(rest, line, nested, site, before)
    return [...before, { kind: 'all', value }]
  }
  const given = scalarOf(written, line.line, { ...site, path: ['*'] }, before)
  const key = given.kind === 'literal' ? literal(String(given.value)) : given
  const step = key.kind === 'literal' ? String(key.value) : '*'
  const value = valueAt(rest, line, nested, { ...site, path: [...site.path, step] }, before)
  if (site.path.length === 0 && step === 'kind') site.document.kind = textOf(value)
  if (site.path.length === 2 && step === NAME_ANNOTATION) site.document.resource = pathOf(resourceAt(keyOf(value)))
  return [...before, { kind: 'entry', key, value, line: line.line }]
}

/** A resource's key, as a literal if it is a constant's. */
export function keyOf(value: Expression): Expression {
  return textOf(value) === undefined ? value : literal(textOf(value))
}

/** `rest` is what stands after the key or the dash, and `nested` what belongs under it. */
export function valueAt(rest: string, line: Line, nested: Item[], site: Site, before: Part[]): Expression {
  const [, anchor, unanchored = rest] = /^&([\w-]+)(?:\s+(.*)|$)/.exec(rest) ?? []
  if (anchor)
    return anchored(anchor, valueAt(unanchored === rest ? '' : unanchored, line, nested, site, before), site, before)
  const { value: text, comment } = splitComment(rest)
  if (comment) before.push(remark(comment, site))
  if (BLOCK_HEADER.test(text)) return blockScalarOf(text, line.indent, nested, line.line, site, before)
  if (/^\*[\w-]+$/.test(text))
    return site.document.anchors.get(text.slice(1)) ?? refuse(`the alias ${text} has no anchor before it`)
  const content = nested.filter(isContent)
  if (content.length === 0) {
    before.push(...partsOf('map', nested, 0, site))
    return text ? scalarOf(text, line.line, site, before) : nothingAt(site)
  }
  if (text) return overLines(text, line, nested, site, before)

  const shape = shapeOf(nested, site)
  const [first] = firstLines(nested) as [Line]
  if (shape) return nullableContainerOf(shape, partsOf(shape, nested, first.indent, site), site, before)
  const [only] = content
  const output = content.length === 1 && only?.kind === 'line' && outputOf(only, site)
  if (content.length > 1 || (only?.kind === 'line' && !output)) return overLines('', line, nested, site, before)
  const others = partsOf(
    'map',
    nested.filter((item) => item !== only),
    0,
    site,
  )
  before.push(...others)
  return only?.kind === 'block' ? alternatives(only, line, site) : loneValue(first, output as Output, site, before)
}

function alternatives(block: Block<Item>, line: Line, site: Site): Expression {
  const statements: Part[] = []
  const [yes, no] = [block.body, block.otherwise].map((arm, at) =>
    valueAt('', line, arm, { ...site, names: block.names[at] ?? site.names }, statements),
  )
  if (block.head.kind !== 'if' || !yes || !no || statements.some(({ kind }) => kind !== 'remark')) {
    throw new Unstructured('this value is neither a list nor a map', block.line)
  }
  return choose(block.head.test, yes, no)
}

/** Text, or brackets, that go on over further lines. */
function overLines(start: string, line: Line, nested: Item[], site: Site, before: Part[]): Expression {
  if (nested.some((item) => item.kind === 'block')) throw new Unstructured('lines come and go in this value', line.line)
  before.push(...nested.filter((item) => item.kind === 'code' || item.kind === 'remark'))
  const lines = nested.map((item) =>
    item.kind === 'line' ? ' '.repeat(item.indent + 1) + item.text : item.kind === 'break' ? '\n' : '',
  )
  const text = start + lines.join('')
  if (site.holes.within(text).some((hole) => hole.kind === 'output' && hole.hasLines && !hole.form?.endsWith('Json'))) {
    throw new Unstructured('this value may go on over several lines', line.line)
  }
  return scalarOf(text, line.line, site, before)
}

/** An action that has a line to itself. Unless it says what it writes, that may be any YAML. */
function loneValue(line: Line, output: Output, site: Site, before: Part[]): Expression {
  const type = typeOf(output.value)
  const isAligned =
    output.form === 'toYaml' ? output.indent === line.indent || isScalar(type) : output.form !== undefined
  if (isAligned || ['integer', 'number', 'boolean'].includes(type.schema.type ?? '')) return valueOfOutput(output, site)
  const cause = new Unstructured('what this action writes may be any YAML', line.line)
  return fragmentOf([textPiece(' '.repeat(line.indent), line.line), output], cause, site, before)
}

function anchored(anchor: string, value: Expression, site: Site, before: Part[]): Expression {
  if (site.names !== site.document.names) refuse(`the anchor ${anchor} is inside a block, which cannot be converted`)
  const variable = site.names.variable(anchor)
  before.push(code(constant(variable, value)))
  site.document.anchors.set(anchor, name(variable, typeOf(value)))
  return name(variable, typeOf(value))
}

function remark(text: string, site: Site): Part {
  return { kind: 'remark', comments: [site.holes.hidden(text)] }
}

function notA(shape: Shape, line: Line): never {
  throw new Unstructured(`this line is not a part of the ${shape} around it`, line.line)
}
