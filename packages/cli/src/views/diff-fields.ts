import type { FieldChange, StatusCondition } from '@crossweave/pipeline'
import type { CompositeChanges, ConditionChange } from '@crossweave/pipeline/review'
import { formatFieldPath } from '@crossweave/resource'
import { printable, type Style } from '../terminal/style.ts'
import { brief } from '../terminal/table.ts'

/** A line for each thing that happens to the XR itself. */
export function compositeLines({ ready, conditions, status, connection }: CompositeChanges, style: Style): string[] {
  const detailLine = (change: FieldChange) =>
    viewField({ ...change, path: ['connection', ...change.path] }, style) +
    (change.after === undefined ? style.dim('  no longer published; the Secret keeps its last value') : '')
  return [
    ...(ready ? [viewReadiness(ready, style)] : []),
    ...conditions.map((change) => viewCondition(change, style)),
    ...status.map((change) => viewField(change, style)),
    ...connection.map(detailLine),
  ]
}

function viewReadiness(
  { before, after, eventually, reason }: NonNullable<CompositeChanges['ready']>,
  style: Style,
): string {
  const [was, is] = [before, after && eventually !== false].map((isReady) => (isReady ? 'True' : 'False'))
  const outlook = after
    ? eventually === false && 'in a later reconcile'
    : eventually !== undefined && (eventually ? 'until what is new is ready' : 'and it does not come back')
  const words = [outlook, !eventually && reason].filter(Boolean).join(': ')
  return `${style.yellow('~')} Ready${style.dim(':')} ${style.red(was ?? '')} ${style.dim('→')} ${style.green(is ?? '')}${words && style.dim(`  ${words}`)}`
}

function viewCondition({ type, before, after }: ConditionChange, { dim, green, yellow, red }: Style): string {
  const state = ({ status, reason }: StatusCondition) => [status, reason].filter(Boolean).join(' ')
  const head = `condition ${type}${dim(':')}`
  if (!after)
    return `${red('-')} ${head} ${before && state(before)}${dim('  no step sets it now, so it stays as it is')}`
  const message = after.message ? dim(`  ${brief(after.message, LONGEST)}`) : ''
  if (!before) return `${green('+')} ${head} ${state(after)}${message}`
  const [was, is] =
    state(before) === state(after) ? contrast(before.message ?? '', after.message ?? '') : [state(before), state(after)]
  return `${yellow('~')} ${head} ${red(was ?? '')} ${dim('→')} ${green(is ?? '')}${is === state(after) ? message : ''}`
}

export function viewField({ path, before, after }: FieldChange, { dim, green, yellow, red }: Style): string {
  const field = formatFieldPath(path)
  const [from, to] = contrast(before, after).map(printable)
  if (before === undefined) return `${green('+')} ${field}${dim(':')} ${to}`
  if (after === undefined) return `${red('-')} ${field}${dim(':')} ${from}`
  return `${yellow('~')} ${field}${dim(':')} ${red(from ?? '')} ${dim('→')} ${green(to ?? '')}`
}

const LONGEST = 160
const CONTEXT = 30

/** Two values on a line each. Long ones, such as policies, start shortly before they differ. */
function contrast(...values: unknown[]): string[] {
  const [first = '', second = ''] = values.map((value) =>
    value === undefined ? '' : brief(value, Number.POSITIVE_INFINITY),
  )
  let same = 0
  while (same < first.length && first[same] === second[same]) same++
  const start = Math.max(first.length, second.length) > LONGEST ? Math.max(0, same - CONTEXT) : 0
  return [first, second].map(
    (text) => `${start ? '…' : ''}${text.slice(start, start + LONGEST)}${text.length > start + LONGEST ? '…' : ''}`,
  )
}
