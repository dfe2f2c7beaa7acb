// To YAML, a blank line that is indented deeper than the text under `|` before it is a part of that text.
import { refuse } from '../refusal.ts'
import { firstLines, type Item, type Line } from './items.ts'

const HEADER = /(?:^|[:-]\s+)[|>][\d+-]*\s*(?:#.*)?$/

/** Text under `|` or `>` that no line has ended yet. */
interface OpenText {
  header: Line
  margin?: number
  /** `apart` is past the edge of a block, from where nothing is taken into the text unless more of its lines follow. */
  stage: 'within' | 'apart' | 'indented' | 'lost'
}

/** Refuses such a line where a block stands between it and the text. */
export function checkBlankLines(items: readonly Item[]): void {
  for (const text of follow(items, [undefined])) end(text)
}

/** Gives what may be open after the items, for each way through them. */
function follow(items: readonly Item[], start: (OpenText | undefined)[]): (OpenText | undefined)[] {
  return items.reduce((open, item) => {
    const next = item.kind === 'block' ? throughBlock(item, open) : open.map((text) => past(item, text))
    if (next.length === 1) return next
    return [...new Map(next.map((text) => [`${text?.header.line} ${text?.margin} ${text?.stage}`, text])).values()]
  }, start)
}

function throughBlock(block: Item & { kind: 'block' }, open: (OpenText | undefined)[]): (OpenText | undefined)[] {
  const entering = open.map(
    (text) => text && (firstLines([block]).some((line) => isOf(text, line)) ? text : apart(text)),
  )
  return [block.body, block.otherwise]
    .flatMap((arm) => follow(arm, entering))
    .map((leaving) => (leaving && open.every((text) => text?.header !== leaving.header) ? apart(leaving) : leaving))
}

function past(item: Item, text: OpenText | undefined): OpenText | undefined {
  if (item.kind === 'line') {
    if (text && isOf(text, item)) return { ...text, margin: text.margin ?? item.indent, stage: 'within' }
    end(text)
    return HEADER.test(item.text) ? { header: item, stage: 'within' } : undefined
  }
  if (item.kind === 'spaces' && text?.stage === 'apart') return { ...text, stage: 'indented' }
  if (item.kind !== 'break' || text?.stage !== 'indented') return text
  return { ...text, stage: item.spaces[1] > (text.margin ?? Infinity) ? 'lost' : 'apart' }
}

function isOf({ header, margin }: OpenText, line: Line): boolean {
  return line.indent >= (margin ?? header.indent + 1)
}

function apart(text: OpenText): OpenText {
  return text.stage === 'within' ? { ...text, stage: 'apart' } : text
}

function end(text: OpenText | undefined): void {
  if (text?.stage !== 'lost') return
  refuse(
    'a later line of only spaces may become a part of this text. Remove the spaces, or start its action with {{-',
    text.header.line,
  )
}
