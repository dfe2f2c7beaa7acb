import type { Cause, ExplainedObject, Explanation } from '@crossweave/pipeline/review'
import { firstFew, summarize } from '@crossweave/resource'
import { printableData, type Style } from '../terminal/style.ts'
import { count, indent } from '../terminal/table.ts'

const MAX_CAUSES = 10
const MAX_WAITERS = 8
const MAX_ROWS = 20
const MAX_MESSAGE = 2000

const STATES = {
  Ready: 'Ready',
  NotReady: 'not Ready',
  Deleting: 'being deleted',
  Gone: 'gone',
  Held: 'not created yet',
  Unreadable: 'unreadable',
}

/** The root cause, then any others, and then all that is not well, from the XR down. */
export function viewExplanation(explanation: Explanation, style: Style): string {
  const { subject, causes } = printableData(explanation)
  const { bold, red, yellow } = style
  const [first, ...others] = causes
  if (!first) return `${nameOf(subject)} is ${STATES[subject.state]}.\n`
  const more = firstFew(
    others.map((cause) => viewCause(cause, style)),
    MAX_CAUSES,
  )
  const lead = first.blocking ? red('Root cause:') : yellow(`${nameOf(subject)} is ${STATES[subject.state]}, but:`)
  const blocks = [
    `${bold(lead)} ${viewCause(first, style)}`,
    ...(more.length > 0 ? [`${bold('Also')}\n${indent(more.join('\n'))}`] : []),
    viewTree(subject, style, new Set(causes.map(({ object }) => nameOf(object)))).join('\n'),
  ]
  return `${blocks.join('\n\n')}\n`
}

function viewCause({ object, path, summary, message, advice, holdsUp }: Cause, { bold, dim }: Style): string {
  const details = [
    message && (message.length > MAX_MESSAGE ? `${message.slice(0, MAX_MESSAGE)}…` : message),
    holdsUp.length > 0 && dim(`It holds up ${summarize(holdsUp, MAX_WAITERS)}.`),
    advice && dim(advice),
  ]
  const where = path.length > 0 ? ` ${dim(`(${path.join('/')})`)}` : ''
  return [`${bold(nameOf(object))}${where} ${summary}`, ...details.flatMap((line) => (line ? indent(line) : []))].join(
    '\n',
  )
}

/** What is well, and Usages that are no cause, are only counted. */
function viewTree(node: ExplainedObject, style: Style, blamed: ReadonlySet<string>): string[] {
  const { bold, dim, green, yellow } = style
  const isOfNote = (each: ExplainedObject): boolean =>
    blamed.has(nameOf(each)) ||
    (!each.usage && (!['Ready', 'Gone'].includes(each.state) || !!each.note || each.children.some(isOfNote)))
  const shown = node.children.filter(isOfNote)
  const ready = node.children.filter((each) => !isOfNote(each) && !each.usage && each.state === 'Ready').length
  const state = (node.state === 'Ready' ? green : yellow)(STATES[node.state])
  const rows = [
    ...firstFew(
      shown.map((child) => viewTree(child, style, blamed).join('\n')),
      MAX_ROWS,
    ),
    ...(ready > 0 ? [dim(`${count(ready, shown.length > 0 ? 'other resource' : 'resource')} Ready`)] : []),
  ]
  const head = [node.key && bold(node.key), nameOf(node), state + (node.note ? dim(`: ${node.note}`) : '')]
  return [head.filter(Boolean).join('  '), ...rows.map(indent)]
}

function nameOf({ kind, namespace, name }: Pick<ExplainedObject, 'kind' | 'namespace' | 'name'>): string {
  return [kind, [namespace, name].filter(Boolean).join('/')].filter(Boolean).join(' ')
}
