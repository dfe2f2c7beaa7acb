import { inspect, types } from 'node:util'
import { type Place, placesIn, ScriptError } from '@crossweave/compiler'
import { type Label, labelOf } from '@crossweave/tracking'
import { scrub, withheld } from '../members/public-text.ts'
import { readOf } from '../members/subject.ts'
import type { Pass } from '../pass.ts'
import { describeRead } from '../reads.ts'

const MAX_MESSAGE = 2000

const REMEMBER_MS = 1000

// Not a WeakRef, which would carry every pass over into the old generation.
let latest: Pass | undefined
let forgetting: NodeJS.Timeout | undefined

/** An error that nothing awaited is most likely the latest pass's, and may hold its secrets. */
export function noteLatest(pass: Pass): void {
  latest = pass
  forgetting ??= setTimeout(forget, REMEMBER_MS).unref()
  forgetting.refresh()
}

function forget(): void {
  if (latest !== undefined && !latest.t.isClosed) forgetting?.refresh()
  else latest = undefined
}

/** An error as `file:line:column: message`, at the author's own place. */
export function describeError(error: unknown, pass = latest): string {
  if (error instanceof ScriptError) return `${at(error)}: SyntaxError: ${error.message}`
  const thrown = pass?.t.thrown(error)
  const own = types.isNativeError(error) ? [...placesIn(stackOf(error))] : []
  const places = own.length > 0 ? own : [...placesIn(thrown?.at?.stack ?? '')]
  const [place] = places
  const kind = types.isNativeError(error)
    ? `${labelOf(error.name).waiting ? 'Error' : error.name}: `
    : 'The script threw '
  let text = types.isNativeError(error) ? messageOf(error) : inspect(error, { breakLength: Infinity })
  // The language's own errors quote names from the source.
  if (place?.secret && thrown?.at === undefined) text = 'the message is withheld, as the module is secret'
  if (thrown?.label.secret) text = withheld(thrown.label)
  text = scrub(pass, text)
  const lacking = lacked(thrown?.control)
  if (lacking !== undefined) text += ` (after finding no ${lacking})`
  const message = kind + (text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE)}…` : text)
  if (place === undefined) return message
  const caller = places.findLast(({ file }) => file !== place.file)
  return `${at(place)}: ${message}${caller ? ` (called from ${at(caller)})` : ''}`
}

/** The place in the script that is calling the API, for an error that shows only later. */
export function callerOf({ callers }: Pass): string {
  const stack = stackOf(new Error())
  // In a loop, every call has the same stack.
  if (!callers.has(stack)) {
    const [place] = placesIn(stack)
    callers.set(stack, place === undefined ? 'The script' : at(place))
  }
  return callers.get(stack) as string
}

/** V8 writes a stack on first use, from a message that may be unknown. */
export function stackOf(error: Error): string {
  try {
    return String(error.stack)
  } catch {
    return ''
  }
}

function messageOf({ message }: Error): string {
  return labelOf(message).waiting ? 'its message is made from a value that is not known yet' : String(message)
}

/** A missing field that a test saw as undefined, which is the likely cause when a library refuses its argument. */
function lacked(control: Label | undefined): string | undefined {
  const assumed = control?.influences.find(({ state }) => state === 'assumed' || state === 'lacking')
  return assumed && describeRead(readOf(assumed.source))
}

function at({ file, line, column }: Place): string {
  return `${file}:${line}:${column}`
}
