import { printable, styleFor } from './style.ts'

export interface Progress {
  update(text: string): void
  /** For long work. It takes the place of `update` from then on, and goes into a log too, now and then. */
  report(text: string): void
  /** Erases the line. Call it before printing anything else. */
  clear(): void
}

const QUIET_MS = 400
const LOG_EVERY_MS = 5000

/** One line on stderr that says what is going on. It shows only in a terminal, and only once the work has taken a while. */
export function startProgress(): Progress {
  const { stderr } = process
  const isTerminal = stderr.isTTY && process.env.TERM !== 'dumb'
  const startedAt = performance.now()
  let loggedAt = startedAt
  let [shown, isReporting] = [false, false]

  function show(text: string): void {
    if (!isTerminal || performance.now() - startedAt < QUIET_MS) return
    stderr.write(`\r\x1b[K${styleFor(stderr).dim(`${printable(text)}…`.slice(0, (stderr.columns || 80) - 1))}`)
    shown = true
  }
  return {
    update(text) {
      if (!isReporting) show(text)
    },
    report(text) {
      isReporting = true
      show(text)
      if (isTerminal || performance.now() - loggedAt < LOG_EVERY_MS) return
      loggedAt = performance.now()
      stderr.write(`${printable(text)}…\n`)
    },
    clear() {
      if (shown) stderr.write('\r\x1b[K')
      shown = false
    },
  }
}
