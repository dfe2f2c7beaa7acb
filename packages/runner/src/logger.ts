import { inspect } from 'node:util'

type Fields = Record<string, unknown>

export interface Logger {
  debug(message: string, fields?: Fields): void
  info(message: string, fields?: Fields): void
  warn(message: string, fields?: Fields): void
  error(message: string, fields?: Fields): void
  /** Test this before gathering fields that are costly and only for `debug`. */
  readonly debugEnabled: boolean
}

export interface LoggerOptions {
  debug?: boolean
  /** @default process.stderr */
  stream?: { write(line: string): unknown }
}

const ignore = () => {}

export const silentLogger: Logger = { debug: ignore, info: ignore, warn: ignore, error: ignore, debugEnabled: false }

/** Logs one line of JSON for each message: `level`, `time`, `msg`, then the fields. */
export function createLogger({ debug = false, stream = process.stderr }: LoggerOptions = {}): Logger {
  const at = (level: string) => (msg: string, fields?: Fields) => {
    const heading = { level, time: new Date().toISOString(), msg }
    // Spread twice: the heading comes first, and no field can replace it.
    const members = Object.entries({ ...heading, ...fields, ...heading }).filter(([, value]) => value !== undefined)
    stream.write(`{${members.map(([key, value]) => `${JSON.stringify(key)}:${serialize(value)}`).join(',')}}\n`)
  }
  return {
    debug: debug ? at('debug') : ignore,
    info: at('info'),
    warn: at('warn'),
    error: at('error'),
    debugEnabled: debug,
  }
}

/** Logging must never fail a call, so what JSON cannot hold (a cycle, a bigint) is logged as text. */
function serialize(value: unknown): string {
  if (value instanceof Error) return JSON.stringify(value.stack ?? value.message)
  try {
    return JSON.stringify(value) ?? JSON.stringify(inspect(value))
  } catch {
    return JSON.stringify(inspect(value))
  }
}
