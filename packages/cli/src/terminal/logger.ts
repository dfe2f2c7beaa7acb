import { inspect } from 'node:util'
import type { Logger } from '@crossweave/runner'
import { printable, styleFor } from './style.ts'

/** Functions' logs as plain lines on stderr. A pipeline runs many times, so a line is shown once, unless debugging. */
export function terminalLogger(debug = false): Logger & { forget(): void } {
  const { dim, red, yellow } = styleFor(process.stderr)
  const shown = new Set<string>()
  const at =
    (level: string) =>
    (message: string, fields: Record<string, unknown> = {}) => {
      const details = Object.entries(fields)
        .filter(([key, value]) => value !== undefined && (debug || !ROUTINE_FIELDS.includes(key)))
        .map(([key, value]) => ` ${key}=${show(value, debug)}`)
      const line = `${level} ${printable(message)}${dim(printable(details.join('')))}\n`
      if (debug || !shown.has(line)) process.stderr.write(line)
      if (!debug) shown.add(line)
    }
  return {
    debug: debug ? at(dim('debug:')) : () => {},
    info: at(dim('log:')),
    warn: at(yellow('log:')),
    error: at(red('log:')),
    debugEnabled: debug,
    forget: () => shown.clear(),
  }
}

// These tell one call from another in a server's log, and say nothing to someone who is running a single XR.
const ROUTINE_FIELDS = ['tag', 'composite']

function show(value: unknown, debug: boolean): string {
  if (value instanceof Error) return (debug && value.stack) || value.message
  return typeof value === 'string' ? value : inspect(value, { breakLength: Number.POSITIVE_INFINITY, depth: 6 })
}
