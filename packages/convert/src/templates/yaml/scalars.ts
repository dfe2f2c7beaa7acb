// Values that stand on their own lines: plain and quoted text, and lists and maps in brackets.
import { TemplateError } from '@crossweave/go-text'
import { parseYaml, type YamlNode, yamlToJson } from '@crossweave/go-text/yaml'
import type { JsonValue } from '@crossweave/proto'
import { array, binary, call, data, helper, literal, object, property, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { HOLE_MARKS, type Hole } from '../layout/holes.ts'
import type { Part } from '../parts.ts'
import type { Output, Piece } from '../pieces.ts'
import { refuse, Unstructured } from '../refusal.ts'
import { textOfPieces } from '../text.ts'
import { argumentsOf, beforeEmptyFallback, sprig } from '../values/shapes.ts'
import { holdsYamlSyntax, isPlainText, joinText, NO_VALUE, printed, staysText } from '../values/text.ts'
import { choose } from '../values/truth.ts'
import { holdsNil, isScalar, kindOf, mayBeNil } from '../values/types.ts'
import { ignoresNull, mustBeText, type Site, surroundingsOf } from './site.ts'

export const NULL = helper('Null')
/** In the arms of a block, these could change where a value ends. */
const SYNTAX = /["'\\#[\]{}]|:\s|^\s*[-?&*!|>%@`]\s/

export function nothingAt(site: Site): Expression {
  // Crossplane reads a label that is null as empty text.
  if (site.path.length === 3 && site.path[0] === 'metadata' && site.path[1] === 'labels') return literal('')
  return ignoresNull(site) ? literal(undefined) : NULL
}

/** `text` is what follows the colon or the dash, with the marks of its holes. */
export function scalarOf(text: string, line: number, site: Site, before: Part[]): Expression {
  if (/^(?:true|false|0|[1-9]\d{0,14})$/.test(text)) return literal(JSON.parse(text))
  if (!HOLE_MARKS.test(text)) return isPlainText(text) ? literal(text) : staticValue(`value: ${text}\n`, line, 'value')
  const holes = site.holes.within(text)
  if (holes.some(spansLines)) throw new Unstructured('this value may go on over several lines', line)
  const only = site.holes.only(text.trim())
  if (only) return valueOfHole(only, site, before)
  const root = reading(line, () => parseYaml(`value: ${text}\n`, 2))
  const node = root.kind === 'map' && root.pairs.length === 1 ? root.pairs[0]?.[1] : undefined
  if (!node) throw new Unstructured('this is not one value', line)
  if (isRead(node, site, false)) return valueOfNode(node, line, site, before)
  return unquoted(textOfPieces(site.holes.piecesOf(text, line), surroundingsOf(site), before), site)
}

/** YAML with no action in it. */
export function staticValue(yaml: string, line: number, key?: string): Expression {
  const json = reading(line, () => yamlToJson(yaml)) as Record<string, JsonValue>
  return data(key === undefined ? json : (json[key] ?? null))
}

/** What YAML makes of an action that is a whole value. */
export function valueOfOutput(output: Output, site: Site): Expression {
  const { value, form } = output
  if (form === undefined) return retyped(value, site, output.line)
  if (form === 'quote' || form === 'squote') {
    const text = joinText(printed({ ...value, type: { ...typeOf(value), optional: false } }))
    if (!mayBeNil(value)) return text
    // Of nil, `quote` writes nothing at all.
    if (kindOf(value) !== 'string') return choose(binary(value, '!=', literal(null)), text, nothingAt(site))
  }
  if (holdsNil(typeOf(value).schema)) return sprig('withNulls', [value])
  const nothing = nothingAt(site)
  return mayBeNil(value) && (nothing.kind !== 'literal' || nothing.value === '') ? binary(value, '??', nothing) : value
}

function retyped(value: Expression, site: Site, line: number): Expression {
  if (value.kind === 'literal' && typeof value.value === 'string') return scalarOf(value.value.trim(), line, site, [])
  if (value.kind === 'conditional' && [value.whenTrue, value.whenFalse].some(({ kind }) => kind === 'literal')) {
    return choose(value.test, retyped(value.whenTrue, site, line), retyped(value.whenFalse, site, line))
  }
  if (mayBeNil(value) && (isScalar(typeOf(value)) || !site.conversion.step.hasXrd)) noteNoValue(value, site, line)
  const isText = mustBeText(site) && !holdsYamlSyntax(value)
  // Of empty text, YAML makes a null.
  const given = isText && ignoresNull(site) && site.path[0] === 'status' && beforeEmptyFallback(value)
  if (given && kindOf(given) === 'string')
    return typeOf(given).observed ? given : binary(given, '||', literal(undefined))
  if (isText && (kindOf(value) === 'string' || kindOf(value) === undefined)) return joinText(printed(value))
  const isKept = staysText(value) || ['integer', 'number', 'boolean'].includes(kindOf(value) ?? '')
  if (!isKept) return unquoted(value, site)
  return mayBeNil(value) ? binary(value, '??', literal(NO_VALUE)) : value
}

function noteNoValue(value: Expression, { conversion }: Site, line: number): void {
  if (conversion.step.hasXrd && value.kind === 'member') {
    conversion.note(
      `the field ${String(value.key)} is optional. Without it the template writes "${NO_VALUE}", and so does the script`,
      line,
    )
  }
}

export function unquoted(value: Expression, site?: Site): Expression {
  const callee = site?.path.at(-1) === 0 ? helper('unquoted', 'item') : helper('unquoted')
  return call(callee, [argumentsOf(value, 'String')?.[0] ?? value])
}

function valueOfHole(hole: Hole, site: Site, before: Part[]): Expression {
  if (hole.kind === 'output') return valueOfOutput(hole, site)
  const arms = [hole.body, hole.otherwise]
  if (hole.head.kind === 'if' && arms.flat().every(({ kind }) => kind !== 'code')) {
    const statements: Part[] = []
    const [yes, no] = arms.map((arm) => scalarOf(marked(arm, site).trim(), hole.line, site, statements))
    if (yes && no && statements.length === 0) return choose(hole.head.test, yes, no)
  }
  return retyped(textOfPieces([hole], surroundingsOf(site), before), site, hole.line)
}

function marked(pieces: readonly Piece[], { holes }: Site): string {
  return pieces
    .map((piece) =>
      piece.kind === 'text' ? piece.text : piece.kind === 'output' || piece.kind === 'block' ? holes.mark(piece) : '',
    )
    .join('')
}

/** Whether the structure that was read around the holes is the one that YAML will find. */
function isRead(node: YamlNode, site: Site, inBrackets: boolean): boolean {
  if (node.kind === 'alias') return false
  if (node.kind !== 'scalar')
    return (node.kind === 'map' ? node.pairs.flat() : node.items).every((each) => isRead(each, site, true))
  const holes = site.holes.within(node.text)
  if (holes.length === 0) return !node.tag
  if (node.tag && node.tag !== '!!str') return false
  const only = site.holes.only(node.text)
  if (node.plain && !node.tag && only?.kind === 'output' && only.form) {
    // Of nil, `quote` writes nothing at all, which in brackets is no item.
    return !inBrackets || !only.form.endsWith('quote') || !mayBeNil(only.value)
  }
  // A comma in a value would part it.
  const staysWhole = (hole: Hole) =>
    hole.kind === 'output' && (staysText(hole.value) || ['integer', 'boolean'].includes(kindOf(hole.value) ?? ''))
  if (node.plain && inBrackets && !holes.every(staysWhole)) return false
  return holes.every((hole) => !holdsSyntax(hole, node))
}

function holdsSyntax(piece: Piece, node: YamlNode & { kind: 'scalar' }): boolean {
  if (piece.kind === 'text') return SYNTAX.test(piece.text)
  if (piece.kind === 'block') return [...piece.body, ...piece.otherwise].some((each) => holdsSyntax(each, node))
  if (piece.kind !== 'output') return false
  // JSON between single quotes is meant as text.
  return piece.form ? node.plain || !piece.form.endsWith('Json') : holdsYamlSyntax(piece.value)
}

function valueOfNode(node: YamlNode, line: number, site: Site, before: Part[]): Expression {
  const within = (step: string | 0): Site => ({ ...site, path: [...site.path, step] })
  if (node.kind === 'list') return array(node.items.map((item) => valueOfNode(item, line, within(0), before)))
  if (node.kind === 'map') {
    const members = node.pairs.map(([key, value]) => {
      const name = valueOfNode(key, line, within('*'), before)
      const step = name.kind === 'literal' ? String(name.value) : '*'
      return property(name.kind === 'literal' ? step : name, valueOfNode(value, line, within(step), before))
    })
    return object(members)
  }
  if (node.kind !== 'scalar') return NULL
  const isPlain = node.plain && !node.tag
  if (!HOLE_MARKS.test(node.text)) return isPlain ? scalarOf(node.text, line, site, before) : literal(node.text)
  const only = site.holes.only(node.text)
  if (isPlain && only) return valueOfHole(only, site, before)
  const text = textOfPieces(site.holes.piecesOf(node.text, line), surroundingsOf(site), before)
  return isPlain ? retyped(text, site, line) : text
}

/** YAML of a list or a map has several lines, which must stand at the right column. */
function spansLines(piece: Piece): boolean {
  if (piece.kind === 'text') return piece.text.includes('\n')
  if (piece.kind === 'block') return [...piece.body, ...piece.otherwise].some(spansLines)
  return piece.kind === 'output' && piece.form === 'toYaml' && !isScalar(typeOf(piece.value))
}

function reading<T>(line: number, read: () => T): T {
  try {
    return read()
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error
    if (/alias/.test(error.problem)) refuse('an alias inside brackets cannot be converted', line)
    return refuse(`this is not valid YAML: ${error.problem}`, line)
  }
}
