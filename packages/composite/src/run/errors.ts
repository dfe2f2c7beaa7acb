import { inspect, types } from 'node:util'
import { type Place, placesIn, ScriptError } from '@crossweave/compiler'
import { withheld } from '../members/public-text.ts'
import type { Pass } from '../pass.ts'

const MAX_MESSAGE = 2000
// Shorter ones, such as a port, would blot out innocent text.
const MIN_SECRET = 6

/** An error as `file:line:column: message`, at the author's own place. */
export function describeError(error: unknown, pass?: Pass): string {
  if (error instanceof ScriptError) return `${at(error)}: SyntaxError: ${error.message}`
  const thrown = pass?.t.thrown?.value === error ? pass?.t.thrown : undefined
  const own = types.isNativeError(error) ? [...placesIn(String(error.stack))] : []
  const places = own.length > 0 ? own : [...placesIn(thrown?.at.stack ?? '')]
  const [place] = places
  const kind = types.isNativeError(error) ? `${error.name}: ` : 'The script threw '
  let text = types.isNativeError(error) ? String(error.message) : inspect(error, { breakLength: Infinity })
  // The language's own errors quote names from the source.
  if (place?.secret && thrown === undefined) text = 'the message is withheld, as the module is secret'
  if (thrown?.label.secret) text = withheld(thrown.label)
  for (const secret of pass?.secrets ?? [])
    if (secret.length >= MIN_SECRET) text = text.replaceAll(secret, '[withheld]')
  const message = kind + (text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE)}…` : text)
  if (place === undefined) return message
  const caller = places.findLast(({ file }) => file !== place.file)
  return `${at(place)}: ${message}${caller ? ` (called from ${at(caller)})` : ''}`
}

function at({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`
}
