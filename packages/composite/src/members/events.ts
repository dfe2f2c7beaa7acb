import { type Result, Severity, Target } from '@crossweave/proto'
import { expose, Label, labelOf, listOf, marked, operations, raw } from '@crossweave/tracking'
import type { Pass } from '../pass.ts'
import { method, optionsOf, view } from './hosts.ts'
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
      pass.reports.results.map((result) => resultView(pass, result)),
      pass.reports.label,
    )
  return expose(pass.t, {
    contents,
    get(key) {
      const severity = SEVERITIES.get(key)
      return severity === undefined
        ? operations.get(pass.t, contents(), key)
        : method(pass, (args) => add(pass, severity, args), { copies: true, doubtCall: pass.reports.doubt })
    },
  })
}

export function targetOf(claim: unknown): Target {
  return raw(claim) ? Target.COMPOSITE_AND_CLAIM : Target.COMPOSITE
}

function add(pass: Pass, severity: Severity, args: unknown[]): object {
  const isFields = (value: unknown) => Object.prototype.toString.call(raw(value)) === '[object Object]'
  const fieldsAt = args.findIndex(isFields)
  const fields = optionsOf(pass, args[fieldsAt], ['reason', 'message', 'claim'])
  const given = fieldsAt < 0 ? args : args.slice(0, fieldsAt)
  const [first = fields.reason, text = fields.message, claim = fields.claim] = given
  const reason = publicText(pass, first)
  // A lone sentence is the message, as a reason is one word.
  const isSentence = raw(text) === undefined && /\s/.test(reason ?? '')
  const result: Result = {
    severity,
    message: publicText(pass, text) ?? reason ?? (severity === Severity.FATAL ? 'The script failed' : ''),
  }
  if (!isSentence && reason !== undefined) result.reason = reason
  if (raw(claim) !== undefined) result.target = targetOf(claim)
  // An event with a hole in it is left out. A failure is a failure all the same.
  if (severity === Severity.FATAL || (isReportable(pass, first) && isReportable(pass, text)))
    pass.reports.results.push(result)
  pass.reports.doubt(labelOf(first).join(labelOf(text)).join(pass.t.control))
  if (severity === Severity.FATAL) noteFailure(pass, result, Label.NONE)
  return resultView(pass, result)
}

function noteFailure({ t, reports }: Pass, result: Result, label: Label): void {
  reports.failures.set(result, { label: t.control.join(label), trace: new Error() })
}

function resultView(pass: Pass, result: Result): object {
  const { reports } = pass
  const text = (name: 'reason' | 'message') => ({
    get: () => marked(result[name], reports.label),
    set(value: unknown) {
      reports.doubt(labelOf(value))
      result[name] = publicText(pass, value) ?? ''
    },
  })
  const flag = (severity: Severity) => ({
    get: () => marked(result.severity === severity, reports.label),
    set(value: unknown) {
      if (raw(value)) result.severity = severity
      else if (result.severity === severity) result.severity = Severity.NORMAL
      reports.doubt(labelOf(value))
      if (result.severity === Severity.FATAL) noteFailure(pass, result, labelOf(value))
      else reports.failures.delete(result)
    },
  })
  return view(
    pass,
    {
      ...Object.fromEntries([...SEVERITIES].map(([name, severity]) => [name, flag(severity)])),
      reason: text('reason'),
      message: text('message'),
      claim: {
        get: () => result.target === Target.COMPOSITE_AND_CLAIM,
        set(value) {
          result.target = targetOf(value)
        },
      },
    },
    { doubtWrite: (_key, label) => reports.doubt(label) },
  )
}
