import { printable, styleFor } from './style.ts'

/** Prints an error's message on stderr. Its stack trace is for `--debug` alone. */
export function printError(error: unknown): void {
  const { bold, red } = styleFor(process.stderr)
  const debug = process.argv.includes('--debug') || process.argv.includes('-d')
  const text = error instanceof Error ? (debug && error.stack) || error.message : String(error)
  process.stderr.write(`${bold(red('error:'))} ${printable(text)}\n`)
}

export function printWarning(message: string, label = 'warning'): void {
  const { bold, yellow } = styleFor(process.stderr)
  process.stderr.write(`${bold(yellow(`${label}:`))} ${printable(message)}\n`)
}
