import { toBytes } from '../bytes.ts'
import { TemplateError } from '../error.ts'
import { MAX_SYNTAX_DEPTH } from '../limits.ts'
import type { Cursor } from './cursor.ts'
import { parseCharacter, parseNumber, parseString } from './literals.ts'
import type { Command, Operand, Pipeline } from './syntax.ts'

const KEYWORDS = new Set(['block', 'break', 'continue', 'define', 'else', 'end', 'if', 'range', 'template', 'with'])

/** Reads `$x := a | b c` and its closing delimiter. `context` names the enclosing clause. */
export function parsePipeline(cursor: Cursor, context: string, closer: '}}' | ')' = '}}'): Pipeline {
  const start = closer === ')' ? cursor.end - 1 : cursor.peek().start
  const pipeline: Pipeline = { kind: 'pipeline', variables: [], assigns: false, commands: [], start, end: start }
  parseDeclarations(cursor, context, pipeline)
  while (!cursor.accept(closer)) {
    const command = parseCommand(cursor, context)
    pipeline.end = (command.at(-1) ?? command[0]).end
    if (pipeline.commands.push(command) > 1 && isLiteral(command[0])) {
      throw new TemplateError(`non executable command in pipeline stage ${pipeline.commands.length}`)
    }
  }
  if (pipeline.commands.length === 0) throw new TemplateError(`missing value for ${context}`)
  if (closer === ')') pipeline.end = cursor.end
  return pipeline
}

function parseDeclarations(cursor: Cursor, context: string, pipeline: Pipeline): void {
  while (cursor.peek().kind === 'variable' && [':=', '=', ','].some((symbol) => cursor.sees(symbol, 1))) {
    const name = cursor.next().text
    const symbol = cursor.next().text
    pipeline.variables.push(name)
    cursor.variables.push(name)
    pipeline.assigns = symbol === '='
    if (symbol !== ',') return
    if (context !== 'range' || pipeline.variables.length > 1) {
      throw new TemplateError(`too many declarations in ${context}`)
    }
    if (cursor.peek().kind !== 'variable') throw new TemplateError('range can only initialize variables')
  }
}

function parseCommand(cursor: Cursor, context: string): Command {
  const command: Command = [parseOperand(cursor, context)]
  while (!cursor.accept('|') && !cursor.sees('}}') && !cursor.sees(')')) {
    if (!cursor.peek().spaced) cursor.unexpected('operand')
    command.push(parseOperand(cursor, 'operand'))
  }
  return command
}

function parseOperand(cursor: Cursor, context: string): Operand {
  let operand = parseTerm(cursor, context)
  for (let fields = 0; cursor.peek().kind === 'field' && !cursor.peek().spaced; fields++) {
    if (isLiteral(operand) || cursor.sees('.')) cursor.unexpected('operand')
    if (fields === MAX_SYNTAX_DEPTH) throw new TemplateError(`nested more than ${MAX_SYNTAX_DEPTH} deep`)
    operand = field(operand, cursor.next())
  }
  return operand
}

function parseTerm(cursor: Cursor, context: string): Operand {
  if (cursor.accept('(')) return cursor.nested(() => parsePipeline(cursor, 'parenthesized pipeline', ')'))
  const { kind, text, start, end } = cursor.peek()
  if (kind === 'symbol' || kind === 'close' || kind === 'end' || KEYWORDS.has(text)) cursor.unexpected(context)
  cursor.next()
  switch (kind) {
    case 'string':
      return { kind: 'constant', value: parseString(text), start, end }
    case 'character':
      return { kind: 'constant', value: parseCharacter(text), start, end }
    case 'number':
      return { kind: 'constant', value: parseNumber(text), start, end }
    case 'field':
      return text === '.' ? { kind: 'dot', start, end } : field({ kind: 'dot', start, end: start + 1 }, { text, end })
    case 'variable':
      if (!cursor.variables.includes(text)) throw new TemplateError(`undefined variable "${text}"`)
      return { kind: 'variable', name: text, start, end }
    default:
      if (text === 'nil') return { kind: 'nil', start, end }
      if (text === 'true' || text === 'false') return { kind: 'constant', value: text === 'true', start, end }
      if (!cursor.isFunction(text)) throw new TemplateError(`function "${text}" not defined`)
      return { kind: 'function', name: text, start, end }
  }
}

function field(of: Operand, { text, end }: { text: string; end: number }): Operand {
  return { kind: 'field', of, name: toBytes(text.slice(1)), start: of.start, end }
}

function isLiteral({ kind }: Operand): boolean {
  return kind === 'constant' || kind === 'nil' || kind === 'dot'
}
