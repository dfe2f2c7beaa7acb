import { inspect } from 'node:util'
import type { Logger } from '@crossweave/runner'
import { MAX_LOG_BYTES, MAX_LOG_ENTRY_BYTES } from '../limits.ts'
import type { LogEntry } from '../pool/channel.ts'

/** What an entry costs besides its text, so that a flood of empty lines is bounded too. */
const ENTRY_OVERHEAD = 256

/** A logger for one call, which hands each entry to `send` as JSON until the call has logged too much. */
export function forwardingLogger(send: (json: string) => void, debugEnabled: boolean): Logger {
  let spent = 0
  const log = (...entry: LogEntry) => {
    if (spent > MAX_LOG_BYTES) return
    const json = serialize(entry)
    send(json)
    spent += json.length + ENTRY_OVERHEAD
    if (spent > MAX_LOG_BYTES) send(serialize(['warn', 'The script logged too much; the rest is left out']))
  }
  return {
    debugEnabled,
    debug: (message, fields) => (debugEnabled ? log('debug', message, fields) : undefined),
    info: (message, fields) => log('info', message, fields),
    warn: (message, fields) => log('warn', message, fields),
    error: (message, fields) => log('error', message, fields),
  }
}

function serialize([level, message, fields]: LogEntry): string {
  const head = [level, clip(String(message))]
  if (!fields) return JSON.stringify(head)
  try {
    const json = JSON.stringify([...head, fields])
    if (json.length <= MAX_LOG_ENTRY_BYTES) return json
  } catch {
    // Cycles and BigInts have no JSON form.
  }
  return JSON.stringify([...head, { fields: clip(inspect(fields)) }])
}

function clip(text: string): string {
  return text.length > MAX_LOG_ENTRY_BYTES ? `${text.slice(0, MAX_LOG_ENTRY_BYTES)}…` : text
}
