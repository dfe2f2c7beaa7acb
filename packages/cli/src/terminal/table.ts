import { stripVTControlCharacters } from 'node:util'

/** A cell that is wider than this pushes its own row along, and not the whole column. */
const WIDEST_COLUMN = 48

/** Lines with their columns aligned. A row's last cell is never padded, and does not widen its column. */
export function table(rows: readonly (readonly string[])[], indent = '  '): string[] {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      if (widthOf(cell) <= WIDEST_COLUMN) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell))
    }
  }
  const padded = (cell: string, column: number) => cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)))
  return rows.map((row) => (indent + row.map(padded).join('  ')).trimEnd())
}

/** `3 resources`, `1 Usage`. */
export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? '' : 's'}`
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
