import { parse, type Scalar } from 'yaml'

/** What stands for one character of the value, in each style that has escapes. */
const PIECES: Partial<Record<Scalar.Type, RegExp>> = {
  QUOTE_DOUBLE: /\\(?:x.{2}|u.{4}|U.{8}|.)|\S/gs,
  QUOTE_SINGLE: /''|\S/g,
}

const visibleLength = (text: string) => text.replace(/\s/g, '').length

/**
 * Where a line and column of a scalar's value are in `source`, the scalar as it was written. Folding and indentation
 * change only white space, so it is enough to count the other characters.
 */
export function offsetInScalar(source: string, { type, value }: Scalar, line: number, column: number): number {
  const lines = String(value).split('\n')
  let left = visibleLength(lines.slice(0, line - 1).join('') + (lines[line - 1] ?? '').slice(0, column - 1))
  const start = type === 'BLOCK_FOLDED' ? source.indexOf('\n') + 1 : type === 'PLAIN' ? 0 : 1
  let offset = 0
  for (const { 0: piece, index } of source.slice(start).matchAll((type && PIECES[type]) ?? /\S/g)) {
    offset = start + index
    left -= piece.length > 1 && piece.startsWith('\\') ? visibleLength(parse(`"${piece}"`)) : 1
    if (left < 0) break
  }
  return offset
}
