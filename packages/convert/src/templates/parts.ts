// The contents of one map, list or text, among the statements that the template runs while it writes them.
import { comment, commented, not, run, when } from '../code/build.ts'
import type { Expression, Statement } from '../code/syntax.ts'
import { ANY, type Type } from '../code/types.ts'
import { mentions, walk } from '../code/walk.ts'
import type { Conversion } from './conversion.ts'
import { loopStatement } from './loops.ts'
import { type Block, type Code, type Comment, code, type Invocation } from './pieces.ts'
import { refuse } from './refusal.ts'
import { isVolatile } from './values/live.ts'
import { changedBy, dependsOn } from './values/shapes.ts'

export type Part = Entry | Spread | Code | Comment | Block<Part>

/** A field, or with no key, an item or a stretch of text. */
export interface Entry {
  kind: 'entry'
  key?: Expression
  value: Expression
  line?: number
}

/** All the fields or items of a value. */
export interface Spread {
  kind: 'all'
  value: Expression
  mayBeEmpty?: boolean
}

export function hasContent(parts: readonly Part[]): boolean {
  return parts.some((part) =>
    part.kind === 'block'
      ? hasContent(part.body) || hasContent(part.otherwise)
      : part.kind === 'entry' || part.kind === 'all',
  )
}

/** A block, which is a statement if it writes nothing. */
export function blockPart(block: Block<Part>, conversion: Conversion): Part[] {
  if (block.head.kind === 'if' && isVolatile(block.head.test)) {
    refuse('a test of the time or of a random value would make the result differ from pass to pass', block.line)
  }
  return hasContent([block]) ? [block] : statementsOf([block], conversion).map(code)
}

/** Parts as statements. `add` writes each entry. */
export function statementsOf(
  parts: readonly Part[],
  conversion: Conversion,
  add: (part: Entry | Spread) => Statement[] = () => [],
  isOrdered = true,
): Statement[] {
  const inner = (children: readonly Part[]) => statementsOf(children, conversion, add, isOrdered)
  return parts.flatMap((part): Statement[] => {
    if (part.kind === 'code') return [part.statement]
    if (part.kind === 'remark') return [comment(part.comments)]
    if (part.kind !== 'block') return add(part)
    const [body, otherwise] = [inner(part.body), inner(part.otherwise)]
    if (![...body, ...otherwise].some(({ kind }) => kind !== 'comment' && kind !== 'blank'))
      return [...body, ...otherwise]
    if (part.head.kind === 'call') return [run(callOf(part.head, body, ANY, conversion))]
    if (part.head.kind === 'range')
      return [loopStatement(part.head, body, isOrdered || changedBy(part.body).size > 0 || jumps(body))]
    return [body.length > 0 ? when(part.head.test, body, otherwise) : when(not(part.head.test), otherwise)]
  })
}

/** A call of the method that has this body. */
export function callOf(head: Invocation, body: readonly Statement[], type: Type, conversion: Conversion): Expression {
  const used = head.parameters.filter(({ pattern }) => mentions(body, pattern))
  const parameters = used.map(({ pattern, annotation }) => ({ pattern, annotation }))
  const method = { kind: 'function' as const, name: head.name, parameters, body }
  return conversion.callMethod(
    method,
    used.map(({ argument }) => argument),
    type,
  )
}

/** Whether it can be one expression, after the statements that stand directly in it. */
export function isExpression(parts: readonly Part[]): boolean {
  const isInline = (part: Part, mayDeclare: boolean): boolean => {
    if (part.kind === 'code') return mayDeclare && part.statement.kind === 'const'
    return (
      part.kind !== 'block' ||
      [...part.body, ...part.otherwise].every((each) => isInline(each, part.head.kind === 'range'))
    )
  }
  return parts.every((part, at) => {
    if (part.kind !== 'code') return isInline(part, false)
    const changed = changedBy(part)
    return (
      changed.size === 0 ||
      !dependsOn(
        parts.slice(0, at).filter(({ kind }) => kind !== 'code'),
        changed,
      )
    )
  })
}

/** Whether it has a `break` or a `continue` for a loop that is around it. */
export function jumps(tree: unknown): boolean {
  let found = false
  walk(tree, (node) => {
    found ||= node.kind === 'break' || node.kind === 'continue'
    const isLoop =
      node.kind === 'for' ||
      node.kind === 'count' ||
      ('head' in node && (node.head as { kind: string }).kind === 'range')
    return !found && !isLoop
  })
  return found
}

/** Gives each comment to the part after it. Those at the end are left. */
export function attachComments(parts: readonly Part[]): { attached: Part[]; left: string[] } {
  let left: string[] = []
  const attached = parts.flatMap((part): Part[] => {
    if (part.kind === 'remark') {
      left = [...left, ...part.comments]
      return []
    }
    const comments = left
    left = []
    if (comments.length === 0) return [part]
    if (part.kind === 'code') return [code(commented(part.statement, comments))]
    if (part.kind === 'block') return [{ ...part, body: [{ kind: 'remark', comments }, ...part.body] }]
    return [{ ...part, value: commented(part.value, comments) }]
  })
  return { attached, left }
}
