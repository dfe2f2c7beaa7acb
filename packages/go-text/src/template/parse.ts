import { fromBytes, toBytes } from '../bytes.ts'
import { TemplateError } from '../error.ts'
import { BUILTINS } from './builtins.ts'
import { Cursor } from './cursor.ts'
import { type LexerOptions, tokenize } from './lexer.ts'
import { parseString } from './literals.ts'
import { parsePipeline } from './parse-pipeline.ts'
import type { Block, Node, Template } from './syntax.ts'

type Definitions = Map<string, readonly Node[]>

export interface ParseOptions extends LexerOptions {
  /** The functions that the template may call, besides Go's own. */
  functions?: { has(name: string): boolean }
}

/** Parses Go's text/template language. Throws a `TemplateError` that gives the line. */
export function parseTemplate(source: string, options: ParseOptions = {}): Template {
  const { name: ownName = '', functions } = options
  const cursor = new Cursor(tokenize(source, options), (name) => BUILTINS.has(name) || Boolean(functions?.has(name)))
  const definitions: Definitions = new Map()
  try {
    const body: Node[] = []
    while (cursor.peek().kind !== 'end') {
      if (acceptClause(cursor, 'define')) {
        const name = parseName(cursor, 'define clause')
        cursor.expect('close', 'define clause')
        parseDefinition(cursor, definitions, name)
      } else body.push(parseNode(cursor, definitions))
    }
    define(definitions, ownName, body)
    return { name: ownName, definitions }
  } catch (error) {
    throw error instanceof TemplateError ? error.with(error.problem, { template: ownName, line: cursor.line }) : error
  }
}

function parseNode(cursor: Cursor, definitions: Definitions): Node {
  const { kind, text, line, start, end } = cursor.next()
  if (kind === 'text' || kind === 'comment') return { kind, line, bytes: toBytes(text), start, end }
  const keyword = cursor.peek().text
  switch (keyword) {
    case 'if':
    case 'with':
    case 'range':
      cursor.next()
      return parseBlock(cursor, definitions, keyword, start)
    case 'break':
    case 'continue':
      cursor.next()
      cursor.expect('close', `{{${keyword}}}`)
      if (!cursor.inRange) throw new TemplateError(`{{${keyword}}} outside {{range}}`)
      return { kind: keyword, line, start, end: cursor.end }
    case 'template':
    case 'block': {
      cursor.next()
      const context = `${keyword} clause`
      const name = parseName(cursor, context)
      const pipeline = keyword === 'template' && cursor.accept('}}') ? undefined : parsePipeline(cursor, context)
      if (keyword === 'block') parseDefinition(cursor, definitions, name)
      return { kind: 'template', line, name, pipeline, start, end: cursor.end }
    }
    case 'else':
    case 'end':
      throw new TemplateError(`unexpected {{${keyword}}}`)
    default:
      return { kind: 'action', line, pipeline: parsePipeline(cursor, 'command'), start, end: cursor.end }
  }
}

function parseBlock(cursor: Cursor, definitions: Definitions, kind: Block['kind'], start: number): Node {
  const { line, inRange } = cursor
  const scope = cursor.variables.length
  const pipeline = parsePipeline(cursor, kind)
  cursor.inRange ||= kind === 'range'
  const body = parseBody(cursor, definitions)
  cursor.inRange = inRange
  let otherwise: Node[] = []
  const clause = cursor.peek()
  if (!acceptClause(cursor, 'else')) expectEnd(cursor)
  // `else if` and `else with` share the `end` of the block that they continue.
  else if (kind !== 'range' && cursor.accept(kind)) {
    otherwise = [cursor.nested(() => parseBlock(cursor, definitions, kind, clause.start))]
  } else {
    cursor.expect('close', 'else')
    otherwise = parseBody(cursor, definitions)
    expectEnd(cursor)
  }
  cursor.variables.length = scope
  return { kind, line, pipeline, body, otherwise, start, end: cursor.end }
}

/** Reads up to the next `else` or `end`. */
function parseBody(cursor: Cursor, definitions: Definitions): Node[] {
  const body: Node[] = []
  while (!seesClause(cursor, 'else') && !seesClause(cursor, 'end')) {
    if (cursor.peek().kind === 'end') throw new TemplateError('unexpected EOF')
    body.push(cursor.nested(() => parseNode(cursor, definitions)))
  }
  return body
}

function parseDefinition(cursor: Cursor, definitions: Definitions, name: string): void {
  const { variables, inRange } = cursor
  Object.assign(cursor, { variables: ['$'], inRange: false })
  const body = parseBody(cursor, definitions)
  expectEnd(cursor)
  Object.assign(cursor, { variables, inRange })
  define(definitions, name, body)
}

function define(definitions: Definitions, name: string, body: readonly Node[]): void {
  if (isBlank(definitions.get(name) ?? [])) definitions.set(name, body)
  else if (!isBlank(body)) throw new TemplateError(`multiple definition of template "${fromBytes(name)}"`)
}

function isBlank(body: readonly Node[]): boolean {
  return body.every(
    (node) => node.kind === 'comment' || (node.kind === 'text' && /^\p{White_Space}*$/u.test(fromBytes(node.bytes))),
  )
}

function parseName(cursor: Cursor, context: string): string {
  return parseString(cursor.expect('string', context).text)
}

function seesClause(cursor: Cursor, keyword: string): boolean {
  return cursor.sees('{{') && cursor.sees(keyword, 1)
}

function acceptClause(cursor: Cursor, keyword: string): boolean {
  return seesClause(cursor, keyword) && cursor.accept('{{') && cursor.accept(keyword)
}

function expectEnd(cursor: Cursor): void {
  if (!acceptClause(cursor, 'end')) throw new TemplateError('expected end; found {{else}}')
  cursor.expect('close', 'end')
}
