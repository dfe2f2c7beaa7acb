import { printable, styleFor } from './style.ts'

export interface Progress {
  update(text: string): void
  /** Erases the line. Call it before printing anything else. */
  clear(): void
}

const QUIET_MS = 400

/** One line on stderr that says what is going on. It shows only in a terminal, and only once the work has taken a while. */
export function startProgress(): Progress {
  const { stderr } = process
  const startedAt = performance.now()
  let shown = false
  return {
    update(text) {
      if (!stderr.isTTY || process.env.TERM === 'dumb' || performance.now() - startedAt < QUIET_MS) return
      stderr.write(`\r\x1b[K${styleFor(stderr).dim(`${printable(text)}…`.slice(0, (stderr.columns || 80) - 1))}`)
      shown = true
    },
    clear() {
      if (shown) stderr.write('\r\x1b[K')
      shown = false
    },
  }
}
