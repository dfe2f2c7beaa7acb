import { isBuiltin } from './builtins.ts'
import { toBytes } from './bytes.ts'
import type { Cursor } from './cursor.ts'
import { TemplateError } from './error.ts'
import { MAX_DEPTH } from './limits.ts'
import { parseCharacter, parseNumber, parseString } from './literals.ts'
import type { Command, Operand, Pipeline } from './syntax.ts'

const KEYWORDS = new Set(['block', 'break', 'continue', 'define', 'else', 'end', 'if', 'range', 'template', 'with'])

/** Reads `$x := a | b c` and its closing delimiter. `context` names the enclosing clause. */
export function parsePipeline(cursor: Cursor, context: string, closer: '}}' | ')' = '}}'): Pipeline {
  const pipeline: Pipeline = { kind: 'pipeline', variables: [], assigns: false, commands: [] }
  parseDeclarations(cursor, context, pipeline)
  while (!cursor.accept(closer)) {
    const command = parseCommand(cursor, context)
    if (pipeline.commands.push(command) > 1 && isLiteral(command[0])) {
      throw new TemplateError(`non executable command in pipeline stage ${pipeline.commands.length}`)
    }
  }
  if (pipeline.commands.length === 0) throw new TemplateError(`missing value for ${context}`)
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
    if (fields === MAX_DEPTH) throw new TemplateError(`nested more than ${MAX_DEPTH} deep`)
    operand = field(operand, cursor.next().text)
  }
  return operand
}

function parseTerm(cursor: Cursor, context: string): Operand {
  if (cursor.accept('(')) return cursor.nested(() => parsePipeline(cursor, 'parenthesized pipeline', ')'))
  const { kind, text } = cursor.peek()
  if (kind === 'symbol' || kind === 'close' || kind === 'end' || KEYWORDS.has(text)) cursor.unexpected(context)
  cursor.next()
  switch (kind) {
    case 'string':
      return { kind: 'constant', value: parseString(text) }
    case 'character':
      return { kind: 'constant', value: parseCharacter(text) }
    case 'number':
      return { kind: 'constant', value: parseNumber(text) }
    case 'field':
      return text === '.' ? { kind: 'dot' } : field({ kind: 'dot' }, text)
    case 'variable':
      if (!cursor.variables.includes(text)) throw new TemplateError(`undefined variable "${text}"`)
      return { kind: 'variable', name: text }
    default:
      if (text === 'nil') return { kind: 'nil' }
      if (text === 'true' || text === 'false') return { kind: 'constant', value: text === 'true' }
      if (!isBuiltin(text)) throw new TemplateError(`function "${text}" not defined`)
      return { kind: 'function', name: text }
  }
}

function field(of: Operand, token: string): Operand {
  return { kind: 'field', of, name: toBytes(token.slice(1)) }
}

function isLiteral({ kind }: Operand): boolean {
  return kind === 'constant' || kind === 'nil' || kind === 'dot'
}
