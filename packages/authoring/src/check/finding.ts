import { InputError, type Place, readText } from '@crossweave/pipeline/files'
import { compare } from '@crossweave/resource'

export type Rule =
  | 'file'
  | 'composition'
  | 'input'
  | 'script'
  | 'type'
  | 'unstable'
  | 'render'
  | 'schema'
  | 'cycle'
  | 'matcher'
  | 'freeze'
  | 'secret'
  | 'copy'
  | 'key'
  | 'optional'
  | 'lifecycle'

export interface Finding {
  file: string
  /** Lines and columns count from 1. A finding about a whole file is at 1:1. */
  line: number
  column: number
  severity: 'error' | 'warning'
  rule: Rule
  message: string
  /** The name that was most likely meant. */
  suggestion?: string
  /** The lines around the place, with a mark under it. */
  frame?: string
}

export function errorAt(place: Place, rule: Rule, message: string, suggestion?: string): Finding {
  const { file, line = 1, column = 1 } = place
  return { file, line, column, severity: 'error', rule, message, ...(suggestion && { suggestion }) }
}

export function warningAt(place: Place, rule: Rule, message: string, suggestion?: string): Finding {
  return { ...errorAt(place, rule, message, suggestion), severity: 'warning' }
}

/** The finding for a mistake in a user's file. Anything else is thrown again. */
export function findingOf(error: unknown, file: string, rule: Rule = 'file'): Finding {
  if (error instanceof InputError) return errorAt(error.place ?? { file }, rule, error.reason)
  throw error
}

/** Names another place in a message about `here`. */
export function describePlace(place: Place, here: Place): string {
  return place.file === here.file ? `line ${place.line}` : `${place.file}:${place.line}`
}

const IGNORE = /(\/\/|#)\s*crossweave-ignore\b/

/** Sorts findings by place, drops repeats and those under a `crossweave-ignore` comment, and adds code frames. */
export function arrange(findings: readonly Finding[]): Finding[] {
  const unique = new Map(findings.map((f) => [[f.file, f.line, f.column, f.message].join('\n'), f]))
  const files = new Map([...new Set(findings.map(({ file }) => file))].map((file) => [file, linesOf(file)]))
  return [...unique.values()]
    .filter(({ file, line, rule }) => rule === 'file' || !IGNORE.test(files.get(file)?.[line - 2] ?? ''))
    .sort((a, b) => compare(a.file, b.file) || a.line - b.line || a.column - b.column)
    .map((finding) => ({ ...finding, frame: frameOf(files.get(finding.file) ?? [], finding) }))
}

function linesOf(file: string): string[] {
  try {
    return readText(file).split(/\r\n|[\r\n]/)
  } catch {
    return []
  }
}

const WIDTH = 120

function frameOf(lines: string[], { line, column }: Finding): string | undefined {
  const own = lines[line - 1]
  if (own === undefined) return undefined
  // A bundle or a JSON file may be one very long line.
  const start = column > WIDTH - 20 ? column - WIDTH / 2 : 0
  const gutter = String(line + 1).length
  const numbered = (number: number, mark: string) => {
    const text = lines[number - 1]?.slice(start, start + WIDTH)
    return text?.trim() || mark === '>' ? [`${mark} ${String(number).padStart(gutter)} | ${text}`.trimEnd()] : []
  }
  const indent = own.slice(start, column - 1).replace(/[^\t]/g, ' ')
  const word = /^(['"]).*?\1|^[\w$./-]*?[\w$](?![\w$])/.exec(own.slice(column - 1, start + WIDTH))?.[0] ?? ' '
  const pointer = `  ${' '.repeat(gutter)} | ${indent}${'^'.repeat(word.length)}`
  return [...numbered(line - 1, ' '), ...numbered(line, '>'), pointer, ...numbered(line + 1, ' ')].join('\n')
}
