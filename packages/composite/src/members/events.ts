import { type Result, Severity, Target } from '@crossweave/proto'
import { expose, listOf, operations, raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { method, view } from './hosts.ts'
import { isReportable, publicText } from './public-text.ts'

const SEVERITIES = new Map([
  ['info', Severity.NORMAL],
  ['warning', Severity.WARNING],
  ['fatal', Severity.FATAL],
])

/** Adds results, and reads as the list of those added. */
export function eventsHost(pass: Pass): object {
  const contents = () =>
    listOf(
      pass.t,
      pass.results.map((result) => resultView(pass, result)),
    )
  return expose(pass.t, {
    contents,
    get(key) {
      const severity = SEVERITIES.get(key)
      return severity === undefined
        ? operations.get(pass.t, contents(), key)
        : method(pass, (args) => add(pass, severity, args))
    },
  })
}

export function targetOf(claim: unknown): Target {
  return raw(claim) ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE
}

function add(pass: Pass, severity: Severity, [first, second, third]: unknown[]): object {
  const isOptions = (value: unknown) =>
    typeof raw(value) === 'object' && raw(value) !== null && 'claim' in (raw(value) as object)
  const [text, options] = isOptions(second) ? [undefined, second] : [second, third]
  const claim = isOptions(options) ? operations.get(pass.t, options, 'claim') : options
  const reason = publicText(pass, first)
  // A lone sentence is the message, as a reason is one word.
  const isSentence = raw(text) === undefined && /\s/.test(reason ?? '')
  const result: Result = { severity, message: publicText(pass, text) ?? reason ?? 'The script failed' }
  if (!isSentence && reason !== undefined) result.reason = reason
  if (raw(claim) !== undefined) result.target = targetOf(claim)
  // An event with a hole in it is left out. A failure is a failure all the same.
  if (severity === Severity.FATAL || (isReportable(pass, first) && isReportable(pass, text))) pass.results.push(result)
  return resultView(pass, result)
}

function resultView(pass: Pass, result: Result): object {
  const text = (name: 'reason' | 'message') => ({
    get: () => result[name],
    set(value: unknown) {
      result[name] = publicText(pass, value) ?? ''
    },
  })
  return view(pass, {
    ...Object.fromEntries(
      [...SEVERITIES].map(([name, severity]) => [name, { get: () => result.severity === severity }]),
    ),
    reason: text('reason'),
    message: text('message'),
    claim: {
      get: () => result.target === Target.COMPOSITE_AND_CLAIM,
      set(value) {
        result.target = targetOf(value)
      },
    },
  })
}
