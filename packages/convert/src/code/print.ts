// Lays out the tree as Prettier and Biome would, with Prettier's layout engine but none of its parsers.
import type { Doc } from 'prettier'
import { builders, printer, utils } from 'prettier/doc'
import { isIdentifier } from './names.ts'
import { commentLines, printIdentifier, printPrimitive, printRegExp, printTemplateText, quote } from './print-text.ts'
import {
  type Annotation,
  type Expression,
  type ExpressionOf,
  type FunctionDeclaration,
  type Key,
  type Member,
  type Parameter,
  type Pattern,
  PRECEDENCE,
  type Statement,
} from './syntax.ts'

const { conditionalGroup, group, hardline, ifBreak, indent, join, line, literalline, softline } = builders
export const WIDTH = 120
const [LOWEST, CONDITIONAL, UNARY, POSTFIX] = [0, 2, 15, 17]

export function layOut(doc: Doc, printWidth = WIDTH): string {
  return printer.printDocToString(doc, { printWidth, tabWidth: 2, useTabs: false }).formatted
}

/** An expression on one line, for messages, and for telling whether two are the same. */
export function codeOf(node: Expression): string {
  return layOut(expression(node), Number.POSITIVE_INFINITY)
}

export function statements(nodes: readonly Statement[]): Doc {
  const shown = nodes.filter((node) => node.kind !== 'comment' || node.comments?.length)
  const last = shown.findLastIndex((node) => node.kind !== 'blank')
  const kept = shown.filter(
    (node, index) => node.kind !== 'blank' || (index > 0 && index < last && shown[index - 1]?.kind !== 'blank'),
  )
  return join(
    hardline,
    kept.map((node) =>
      node.kind === 'comment' ? join(hardline, commentLines(node.comments ?? [])) : [above(node), statement(node)],
    ),
  )
}

function block(body: readonly Statement[]): Doc {
  return body.every(({ kind }) => kind === 'blank') ? '{}' : ['{', indent([hardline, statements(body)]), hardline, '}']
}

export function printMethod(node: FunctionDeclaration): Doc {
  return [above(node), signature(node)]
}

function signature({ name, parameters, returns, body }: FunctionDeclaration): Doc {
  return [printIdentifier(name), list('(', parameters.map(parameter), ')'), annotation(returns), ' ', block(body)]
}

function statement(node: Statement): Doc {
  switch (node.kind) {
    case 'const':
    case 'let': {
      const left = [node.kind, ' ', pattern(node.pattern), annotation(node.annotation)]
      if (node.value && typeof node.pattern !== 'string') return [left, ' = ', expression(node.value)]
      return node.value ? assignment(left, ' =', node.value) : left
    }
    case 'assign':
      return [guard(node.target), assignment(expression(node.target), ` ${node.operator}`, node.value)]
    case 'expression':
      return [guard(node.value), expression(node.value)]
    case 'if':
      return branches(node, true)
    case 'for':
      return clause(['for (const ', pattern(node.pattern), ' of ', expression(node.of), ')'], node.body)
    case 'count': {
      const name = printIdentifier(node.name)
      const below = expression(node.below, PRECEDENCE['<'] + 1)
      return clause([`for (let ${name} = `, expression(node.from), `; ${name} < `, below, `; ${name}++)`], node.body)
    }
    case 'return':
    case 'throw':
      if (node.value?.kind !== 'binary') return node.value ? [node.kind, ' ', expression(node.value)] : node.kind
      return group([node.kind, ' ', ifBreak('('), indent([softline, chain(node.value)]), softline, ifBreak(')')])
    case 'function':
      return ['function ', signature(node)]
    case 'break':
    case 'continue':
      return node.kind
    default:
      return ''
  }
}

function branches({ test, body, otherwise = [] }: Extract<Statement, { kind: 'if' }>, mayBeShort: boolean): Doc {
  const head = ['if (', group([indent([softline, unindented(test)]), softline]), ')']
  const [only, ...more] = otherwise.filter(({ kind }) => kind !== 'blank')
  if (!only) return mayBeShort ? clause(head, body) : [head, ' ', block(body)]
  const isChained = only.kind === 'if' && more.length === 0 && !only.comments?.length
  return [head, ' ', block(body), ' else ', isChained ? branches(only, false) : block(otherwise)]
}

/** One simple statement stays on the line of its `if` or `for`, if it fits there. */
function clause(head: Doc, body: readonly Statement[]): Doc {
  const [only, ...more] = body.filter(({ kind }) => kind !== 'blank')
  const isSimple = only && ['assign', 'expression', 'return', 'throw', 'break', 'continue'].includes(only.kind)
  const inner = isSimple && more.length === 0 && !only.comments?.length ? statement(only) : undefined
  if (!inner || (Array.isArray(inner) && inner[0] === ';')) return [head, ' ', block(body)]
  return group([head, ifBreak(' {'), indent([line, inner]), softline, ifBreak('}')])
}

/** With no semicolons, a line that starts with a bracket would go on from the one before. */
function guard(node: Expression): string {
  let first = node
  while (first.kind === 'member' || first.kind === 'call') first = first.kind === 'member' ? first.object : first.callee
  return first.kind === 'name' || (first === node && first.kind === 'unary' && first.operator === 'delete') ? '' : ';'
}

function assignment(left: Doc, operator: string, value: Expression): Doc {
  // Below a short key it would start no further left.
  const isShortKey = operator === ':' && typeof left === 'string' && left.length <= 4
  if (isShortKey && ['literal', 'name', 'member'].includes(value.kind)) return [left, ': ', expression(value)]
  const isChain = value.kind === 'binary' && !isHugged(value.right)
  const goesBelow =
    isChain ||
    value.kind === 'member' ||
    value.kind === 'name' ||
    (value.kind === 'conditional' && value.test.kind === 'binary') ||
    (value.kind === 'literal' && !isLines(value))
  return goesBelow
    ? [left, operator, group(indent([line, unindented(value)]))]
    : [left, operator, ' ', expression(value)]
}

function unindented(node: Expression): Doc {
  return node.kind === 'binary' ? group(chain(node)) : expression(node)
}

function expression(node: Expression, least = LOWEST): Doc {
  return precedenceOf(node) < least ? ['(', bare(node), ')'] : bare(node)
}

function precedenceOf(node: Expression): number {
  if (node.kind === 'binary') return PRECEDENCE[node.operator]
  if (node.kind === 'literal' && typeof node.value === 'number') return UNARY
  return { conditional: CONDITIONAL, as: CONDITIONAL, arrow: 1, unary: UNARY }[node.kind as string] ?? POSTFIX
}

function bare(node: Expression): Doc {
  switch (node.kind) {
    case 'literal':
      return isLines(node) ? templateLiteral([node.value as string]) : printPrimitive(node.value)
    case 'regexp':
      return printRegExp(node.pattern, node.flags)
    case 'name':
      return printIdentifier(node.name)
    case 'template':
      return templateLiteral(node.parts)
    case 'array': {
      const isTable =
        node.items.length > 1 && node.items.every((item) => item.kind === 'object' && item.members.length > 1)
      return list(
        '[',
        node.items.map((item) => [above(item), expression(item)]),
        ']',
        softline,
        isTable,
      )
    }
    case 'object':
      return list('{', node.members.map(member), '}', line)
    case 'spread':
      return ['...', expression(node.value, CONDITIONAL + 8)]
    case 'member': {
      const object = expression(node.object, POSTFIX)
      if (typeof node.key === 'string' && isIdentifier(node.key)) return [object, node.optional ? '?.' : '.', node.key]
      return [object, node.optional ? '?.[' : '[', keyValue(node.key), ']']
    }
    case 'call':
      return [node.isNew ? 'new ' : '', expression(node.callee, POSTFIX), callArguments(node.args)]
    case 'unary':
      return [
        node.operator,
        node.operator.length > 1 ? ' ' : '',
        expression(node.operand, node.operator === '!' ? UNARY : POSTFIX),
      ]
    case 'binary':
      return isHugged(node.right) ? group(chain(node)) : group(indent(chain(node)))
    case 'conditional':
      return group(choice(node))
    case 'arrow': {
      const head = [list('(', node.parameters.map(parameter), ')'), ' =>']
      if (!('kind' in node.body)) return [head, ' ', block(node.body)]
      if (startsWithBrace(node.body)) return [head, ' (', expression(node.body), ')']
      return isHugged(node.body)
        ? [head, ' ', expression(node.body)]
        : group([head, indent([line, unindented(node.body)])])
    }
    case 'as':
      return [expression(node.value, UNARY), ' as ', textOf(node.annotation)]
  }
}

function choice({ test, whenTrue, whenFalse }: ExpressionOf<'conditional'>): Doc {
  const arm = (node: Expression) =>
    node.kind === 'conditional'
      ? choice(node)
      : expression(node, node.kind === 'binary' && node.operator === '??' ? POSTFIX : LOWEST)
  const first = whenTrue.kind === 'conditional' ? expression(whenTrue, POSTFIX) : arm(whenTrue)
  return [
    test.kind === 'binary' && test.operator !== '??' ? unindented(test) : expression(test, PRECEDENCE['||']),
    indent([
      line,
      '? ',
      indent(first),
      line,
      ': ',
      whenFalse.kind === 'conditional' ? arm(whenFalse) : indent(arm(whenFalse)),
    ]),
  ]
}

function chain({ left, operator, right }: ExpressionOf<'binary'>): Doc {
  if (operator === '??' && right.kind === 'binary' && right.operator === '??') {
    return chain({ ...right, left: { kind: 'binary', operator, left, right: right.left } })
  }
  const level = PRECEDENCE[operator]
  // JavaScript refuses `??` beside `||` or `&&`, and readers stumble over the other mixtures.
  const least = operator === '??' || operator === '||' ? PRECEDENCE['&&'] + 1 : level + 1
  const isFlat =
    left.kind === 'binary' &&
    (level === PRECEDENCE['+']
      ? PRECEDENCE[left.operator] === level
      : left.operator === operator && level !== PRECEDENCE['==='])
  return [
    isFlat ? chain(left) : expression(left, least),
    ' ',
    operator,
    isHugged(right) ? ' ' : line,
    expression(right, least),
  ]
}

/** A last argument that is an object, a list or a function opens on the line of the call. */
function callArguments(args: readonly Expression[]): Doc {
  const docs = args.map((each) => expression(each))
  const last = args.at(-1)
  if (args.length === 1 && last && (last.kind === 'template' || isLines(last)) && utils.willBreak(docs))
    return ['(', docs, ')']
  const apart = list('(', docs, ')')
  const before = docs.slice(0, -1).map((doc) => [doc, ', '])
  if (!last || !(isHugged(last) || last.kind === 'arrow') || utils.willBreak(before)) return apart
  const opened = ['(', before, group(docs.at(-1) as Doc, { shouldBreak: true }), ')']
  if (utils.willBreak(docs)) return opened
  return conditionalGroup([['(', join(', ', docs), ')'], opened, list('(', docs, ')', softline, true)])
}

function member(node: Member): Doc {
  if (node.kind === 'spread') return [above(node), above(node.value), bare(node)]
  const { key, value } = node
  // A plain `__proto__:` would set the object's prototype.
  if (typeof key === 'object' || key === '__proto__')
    return [above(value), assignment(['[', keyValue(key), ']'], ':', value)]
  if (value.kind === 'name' && value.name === key && key !== 'this') return [above(value), printIdentifier(key)]
  const left = isIdentifier(String(key)) ? String(key) : quote(String(key))
  return [above(value), assignment(left, ':', value)]
}

function keyValue(key: Key): Doc {
  return typeof key === 'object' ? expression(key) : printPrimitive(key)
}

function templateLiteral(parts: readonly (string | Expression)[]): Doc {
  const isBlock = hasLines(parts.filter((part) => typeof part === 'string').join('_'))
  // A space at the end of a line would be lost to the layout, or to an editor.
  const lines = (text: string) =>
    text
      .split('\n')
      .map((each, index, all) => printTemplateText(each).replace(/ $/, index < all.length - 1 ? '\\x20' : ' '))
  const docs = parts.map((part) =>
    typeof part !== 'string'
      ? ['${', embedded(part), '}']
      : isBlock
        ? join(literalline, lines(part))
        : printTemplateText(part),
  )
  return ['`', docs, '`']
}

function embedded(node: Expression): Doc {
  return join(literalline, codeOf(node).split('\n'))
}

function list(open: string, items: Doc[], close: string, pad: Doc = softline, shouldBreak = false): Doc {
  if (items.length === 0) return open + close
  return group([open, indent([pad, join([',', line], items)]), ifBreak(','), pad, close], { shouldBreak })
}

function pattern(node: Pattern): Doc {
  if (typeof node === 'string') return printIdentifier(node)
  if ('items' in node) return ['[', node.items.map((each) => (each ? printIdentifier(each) : '')).join(', '), ']']
  const fields = node.fields.map(
    ([key, name]) => (key === name ? '' : `${isIdentifier(key) ? key : quote(key)}: `) + printIdentifier(name),
  )
  return list('{', fields, '}', line)
}

function parameter(node: Parameter): Doc {
  return [pattern(node.pattern), annotation(node.annotation)]
}

function annotation(node: Annotation | undefined): string {
  return node ? `: ${textOf(node)}` : ''
}

function textOf(node: Annotation): string {
  return typeof node === 'string' ? node : node.text
}

function above({ comments = [] }: { comments?: readonly string[] }): Doc {
  return commentLines(comments).map((each) => [each, hardline])
}

function isHugged(node: Expression): boolean {
  return (node.kind === 'object' && node.members.length > 0) || (node.kind === 'array' && node.items.length > 0)
}

function startsWithBrace(node: Expression): boolean {
  if (node.kind === 'member' || node.kind === 'call')
    return startsWithBrace(node.kind === 'call' ? node.callee : node.object)
  if (node.kind === 'binary' || node.kind === 'conditional')
    return startsWithBrace(node.kind === 'binary' ? node.left : node.test)
  return node.kind === 'as' ? startsWithBrace(node.value) : node.kind === 'object'
}

function isLines(node: Expression): boolean {
  return node.kind === 'literal' && typeof node.value === 'string' && hasLines(node.value)
}

export function hasLines(text: string): boolean {
  return text.trim().includes('\n') && text.length > 40
}
