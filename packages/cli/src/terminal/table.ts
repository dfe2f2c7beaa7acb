import { stripVTControlCharacters } from 'node:util'

/** A cell that is wider than this pushes its own row along, and not the whole column. */
const WIDEST_COLUMN = 48

/**
 * Lines with their columns aligned. A row's last cell is never padded, and does not widen its column. If that makes
 * the table wider than `width`, every last cell that does not fit goes under its row's second.
 */
export function table(rows: readonly (readonly string[])[], width = Number.POSITIVE_INFINITY): string[] {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      if (widthOf(cell) <= WIDEST_COLUMN) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))
    }
  }
  const padded = (cell: string, column: number) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)))
  const line = (row: readonly string[]) => `  ${row.map(padded).join('  ')}`.trimEnd()
  // A row with no head of its own continues the one above, and the two are laid out alike.
  const groups: (readonly string[])[][] = []
  for (const row of rows) if (row[1] || !groups.at(-1)?.push(row)) groups.push([row])
  return groups.flatMap((group) => {
    if (group.every((row) => row.length < 3 || widthOf(line(row)) <= width)) return group.map(line)
    return group.flatMap((row) => [line(row.slice(0, -1)), line(['', `  ${row.at(-1)}`])]).filter(Boolean)
  })
}

/** Text broken at spaces into lines of up to `width`. Its own line breaks are kept. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = []
  for (const paragraph of text.split('\n')) {
    let line: string | undefined
    for (const word of paragraph.split(' ')) {
      if (line && widthOf(line) + 1 + widthOf(word) > width) {
        lines.push(line)
        line = word
      } else {
        line = line === undefined ? word : `${line} ${word}`
      }
    }
    lines.push(line ?? '')
  }
  return lines
}

/** `3 resources`, `1 Usage`. */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
}

export function indent(text: string): string {
  return text.replace(/^(?=.)/gm, '  ')
}

/** A value on one line, cut short if it is long. Text that could be mistaken for something else is quoted. */
export function brief(value: unknown, longest = 100): string {
  const isPlain =
    typeof value === 'string' && /^[^\s"{[]\S*$/.test(value) && !/^(true|false|null|-?[\d.]+)$/.test(value)
  const text = isPlain ? value : JSON.stringify(value)
  return text.length > longest ? `${text.slice(0, longest - 1)}…` : text
}

function widthOf(cell: string): number {
  return [...stripVTControlCharacters(cell)].length
}
