import { format } from 'node:util'
import { type Blank, contentsLabel, type Influence, type Label, plain, raw, refusal } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { describeRead, nameOf } from '../reads.ts'
import { withoutSecrets } from '../scrub.ts'
import { readOf } from './subject.ts'

/** Whether a value may be reported: it is known, or was only picked by the guess that the running branch made. */
export function isReportable({ t }: Pass, value: unknown): boolean {
  const label = contentsLabel(t, value)
  return !label.waiting || t.isOwnGuess(label)
}

/** A value as text for a condition or an event, or `undefined` if there is none to show. */
export function publicText(pass: Pass, value: unknown): string | undefined {
  const data = plain(pass.t, value)
  if (raw(data) == null || !isReportable(pass, data)) return undefined
  const label = contentsLabel(pass.t, data)
  if (label.blank) throw refusal(pass.t, blankError(label, 'an event or a condition'))
  return label.secret ? withheld(label) : scrub(pass, format('%s', raw(data)))
}

/** Checks the label of a key that the graph and messages will show. */
export function requirePublicKey({ t }: Pass, label: Label, what: string): void {
  if (label.secret) throw refusal(t, `${what} is public, so it cannot be made from a secret`)
  if (label.blank) throw refusal(t, blankError(label, what.replace(/^A/, 'a')))
}

/** For text such as "undefined" on its way into a response. It points at the line that made the text. */
export function blankError(label: Label, destination: string): Error {
  const { describe, trace } = (label.only('blank').influences[0] as Influence).source.owner as Blank
  const message = `${describe()} is undefined, and text or a number made from it would go into ${destination}`
  return Object.assign(new TypeError(`${message}. Test it first, or give it a default with ??`), { stack: trace.stack })
}

/** The last net, for a secret whose label was lost in native code. */
export function scrub(pass: Pass | undefined, text: string): string {
  return withoutSecrets(text, pass?.secrets ?? [])
}

export function withheld(label: Label): string {
  const secrets = label.influences.filter(({ source, control }) => source.secret && !control)
  const [first] = secrets.map(({ source }) => describeRead(readOf(source))).sort()
  return `[withheld: made from the secret ${first}]`
}

export function describeUnknown(label: Label): string {
  const reads = label.doubts().influences.map(({ source }) => readOf(source))
  const names = [...new Set(reads.map((read) => `${nameOf(read)} ${read.from}`.trim()))].sort()
  return `<unknown: ${names.slice(0, 5).join(', ')}${names.length > 5 ? ', …' : ''}>`
}
