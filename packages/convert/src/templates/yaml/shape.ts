import { firstLines, type Item, isComment, isContent, type Line } from '../layout/items.ts'
import type { Output } from '../pieces.ts'
import { kindOf } from '../values/types.ts'
import type { Shape } from './containers.ts'
import { splitComment, splitDash, splitKey } from './line-syntax.ts'
import type { Site } from './site.ts'

/** What the lines under a key make. Undefined for text, for a lone action, and for an `if` between different shapes. */
export function shapeOf(items: Item[], site: Site): Shape | undefined {
  const starts = firstLines(items) as [Line, ...Line[]]
  const [first] = starts
  const [only, ...more] = items.filter(isContent)
  if (more.length === 0 && only?.kind === 'line' && outputOf(only, site)) return undefined
  const shapes = new Set(shapesAt(first.indent, items, site))
  const isChoice = more.length === 0 && only?.kind === 'block' && only.head.kind === 'if'
  if (isChoice && (shapes.size !== 1 || starts.some(({ indent }) => indent !== first.indent))) return undefined
  if (splitKey(first.text)) return 'map'
  if (splitDash(first.text)) return 'list'
  if (shapes.has('text')) return undefined
  return shapes.has('list') && !shapes.has('map') ? 'list' : 'map'
}

/** The action, if it has the line to itself. */
export function outputOf(line: Line, site: Site): Output | undefined {
  const hole = site.holes.only(splitComment(line.text).value)
  return hole?.kind === 'output' ? hole : undefined
}

/** What each line at a column is a part of, up to the first key: a list at that column may then be the key's. */
function* shapesAt(indent: number, items: readonly Item[], site: Site): Generator<Shape | 'text'> {
  for (const item of items) {
    if (item.kind === 'block') for (const arm of [item.body, item.otherwise]) yield* shapesAt(indent, arm, site)
    if (item.kind !== 'line' || isComment(item) || item.indent > indent) continue
    const output = outputOf(item, site)
    const kind = output?.form === 'toYaml' && kindOf(output.value)
    if (kind === 'array' || kind === 'object') yield kind === 'array' ? 'list' : 'map'
    if (output) continue
    yield splitDash(item.text) ? 'list' : splitKey(item.text) ? 'map' : 'text'
    if (splitKey(item.text)) return
  }
}
