import { formatWithOptions } from 'node:util'
import { contentsLabel, labelOf, objectOf, plain, raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { HARMLESS, method } from './hosts.ts'
import { describeUnknown, isReportable, scrub, withheld } from './public-text.ts'

const LEVELS = {
  debug: 'debug',
  trace: 'debug',
  log: 'info',
  info: 'info',
  dir: 'info',
  table: 'info',
  warn: 'warn',
  warning: 'warn',
  error: 'error',
} as const

/** Serves as `this.logger` and as `console`. */
export function loggerOf(pass: Pass): object {
  return objectOf(
    pass.t,
    Object.entries(LEVELS).map(([name, level]) => [name, method(pass, (args) => log(pass, level, args), HARMLESS)]),
  )
}

export function log(pass: Pass, level: 'debug' | 'info' | 'warn' | 'error', args: unknown[]): void {
  const { logger } = pass.options
  if (level === 'debug' && !logger.debugEnabled) return
  const values = args.map((arg) => {
    const value = plain(pass.t, arg)
    const label = contentsLabel(pass.t, value)
    if (label.secret) return withheld(label)
    return labelOf(value).waiting && !isReportable(pass, value) ? describeUnknown(label) : raw(value)
  })
  const line = formatWithOptions({ depth: 8, breakLength: Infinity }, ...values)
  const write = () => logger[level](scrub(pass, line))
  if (pass.readBack.size > 0) pass.waitingLogs.push(write)
  else write()
}
