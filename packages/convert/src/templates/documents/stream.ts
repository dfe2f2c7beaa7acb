// Parts the lines into documents, and finds the blocks that stand around whole ones.
import { BLANK, comment } from '../../code/build.ts'
import type { Names } from '../../code/names.ts'
import type { Statement } from '../../code/syntax.ts'
import type { Conversion } from '../conversion.ts'
import type { Holes } from '../layout/holes.ts'
import { firstLines, hasLine, type Item, isComment, isContent, type Line, takeWhile } from '../layout/items.ts'
import { blockPart, type Part, statementsOf } from '../parts.ts'
import { type Block, code } from '../pieces.ts'
import { atLine, refuse } from '../refusal.ts'
import { directReads, resourceAt } from '../values/live.ts'
import { argumentsOf, changedBy, pathOf } from '../values/shapes.ts'
import { commentText, splitKey } from '../yaml/line-syntax.ts'
import { statementsOfDocument } from './document.ts'
import { facingForward, type Guarded, isAlways, remainingTest } from './guards.ts'

export interface Stream {
  conversion: Conversion
  holes: Holes
  names: Names
  /** The resources that are sure to be composed by now, as `pathOf` gives them. */
  composed: Set<string>
  /** Whether a document may have been started, and not yet ended with `---`. */
  isOpen: boolean
  isRepeated: boolean
}

export function statementsOfStream(given: readonly Item[], stream: Stream): Statement[] {
  const items = [...given]
  const statements: Statement[] = []
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as Item
    if (item.kind === 'code') statements.push(item.statement)
    else if (item.kind === 'remark') statements.push(comment(item.comments))
    else if (item.kind === 'line' && isComment(item))
      statements.push(comment([stream.holes.hidden(commentText(item.text))]))
    else if (item.kind === 'line' && isSeparator(item)) {
      if (!/^---\s*(?:#|$)/.test(item.text))
        refuse('only a comment may follow ---. Check the {{- and -}} after it', item.line)
      statements.push(
        BLANK,
        comment(item.text.includes('#') ? [stream.holes.hidden(commentText(item.text.slice(3).trim()))] : []),
      )
      stream.isOpen = false
    } else if (item.kind === 'block' && standsAroundDocuments(items, at)) statements.push(...blockOf(item, stream))
    else if (item.kind === 'line' || item.kind === 'block') {
      statements.push(
        ...documentOf(
          takeWhile(items, at, (line) => !isSeparator(line) && (!isComment(line) || line.indent > 0)),
          stream,
        ),
      )
      at--
    }
  }
  return statements
}

function isSeparator(line: Line): boolean {
  return line.indent === 0 && line.text.startsWith('---')
}

/** Otherwise it is the start of a document that goes on after it. */
function standsAroundDocuments(items: readonly Item[], at: number): boolean {
  const block = items[at] as Item
  if (!isContent(block) || hasLine([block], isSeparator)) return true
  const next = items.slice(at + 1).find(isContent)
  if (!next || firstLines([next]).every(isSeparator)) return true
  // Whole documents with nothing between them are meant as alternatives.
  return [block, next].every(
    (item) =>
      item.kind === 'block' &&
      hasLine([item], (line) => splitKey(line.text)?.key === 'kind' && line.indent === 0) &&
      hasLine([item], (line) => splitKey(line.text)?.key === 'metadata'),
  )
}

function documentOf(items: Item[], stream: Stream): Statement[] {
  const [{ line }] = firstLines(items) as [Line]
  if (stream.isOpen)
    refuse('this may go on with the document before it, or start a new one. Put --- between them', line)
  const { conversion, holes, names, composed, isRepeated } = stream
  const document = { line, composed, names, isRepeated, anchors: new Map() }
  const statements = atLine(line, () => statementsOfDocument(items, { conversion, holes, names, path: [], document }))
  for (const resource of resourcesIn(statements)) composed.add(resource)
  stream.isOpen = true
  return [...statements, BLANK]
}

function blockOf(given: Block<Item>, stream: Stream): Statement[] {
  const block = facingForward(given)
  const arms = block.names.map(
    (names): Stream => ({
      ...stream,
      names,
      composed: new Set(stream.composed),
      isRepeated: stream.isRepeated || block.head.kind !== 'if',
    }),
  ) as [Stream, Stream]
  const body = statementsOfStream(block.body, arms[0])
  const otherwise = statementsOfStream(block.otherwise, arms[1])
  if (block.head.kind === 'range' && arms[0].isOpen && !firstLines(block.body).every(isSeparator)) {
    refuse('each turn of this range goes on with the document of the last one. Put --- between them', block.line)
  }
  stream.isOpen = arms[0].isOpen || (block.head.kind !== 'call' && arms[1].isOpen)
  const isSpaced = isContent(block)
  const spaced = (statements: Statement[]) => (isSpaced ? [BLANK, ...statements, BLANK] : statements)

  let { head } = block
  if (head.kind === 'if' && resourcesIn(otherwise).length === 0) {
    const own = resourcesIn(body)
    const test = remainingTest(head.test, {
      ...waitingOf(body, otherwise),
      composed: stream.composed,
      own: new Set(own),
    })
    if (isAlways(test) && stream.names.adopt(block.names[0])) {
      for (const resource of own) stream.composed.add(resource)
      return spaced(body)
    }
    if (!isAlways(test)) head = { kind: 'if', test }
  }
  const asParts = (statements: Statement[]): Part[] => statements.map(code)
  const parts = blockPart({ ...block, head, body: asParts(body), otherwise: asParts(otherwise) }, stream.conversion)
  return spaced(statementsOf(parts, stream.conversion))
}

/** What would hold back each document, and whether the block does nothing else that a test decides. */
function waitingOf(body: readonly Statement[], otherwise: readonly Statement[]): Pick<Guarded, 'reads' | 'canWait'> {
  const isIdle = ({ kind }: Statement) => kind === 'blank' || kind === 'comment'
  const documents = splitAtBlanks(body).filter((each) => !each.every(isIdle))
  // A resource waits as a whole, but each field of a status for itself.
  const isWhole = (each: Statement[]) =>
    resourcesIn(each).length > 0 || each.filter(({ kind }) => kind === 'assign').length <= 1
  const changesVariable = body.some((each) =>
    each.kind === 'assign' ? each.target.kind === 'name' : changedBy(each).size > 0,
  )
  return {
    reads: documents.map((each) => (isWhole(each) ? directReads(each) : [])),
    canWait: otherwise.every(isIdle) && !changesVariable,
  }
}

/** The resources that these statements are sure to compose. */
function resourcesIn(statements: readonly Statement[]): string[] {
  return statements.flatMap((statement) => {
    const value = statement.kind === 'const' || statement.kind === 'expression' ? statement.value : undefined
    const [key] = (value && argumentsOf(value, 'this.resource')) ?? []
    return key ? [pathOf(resourceAt(key)) as string] : []
  })
}

function splitAtBlanks(statements: readonly Statement[]): Statement[][] {
  const groups: Statement[][] = [[]]
  for (const statement of statements) {
    if (statement.kind === 'blank') groups.push([])
    else groups.at(-1)?.push(statement)
  }
  return groups
}
