import type { Diff, DiffEntry, FieldChange } from '@crossweave/pipeline'
import { formatFieldPath } from '@crossweave/resource'
import { printable, printableData, type Style } from '../terminal/style.ts'
import { brief, count } from '../terminal/table.ts'
import { waitLines } from './waits.ts'

const WHEN = {
  now: '',
  later: 'in a later reconcile',
  postponed: 'unless the values that are waited for bring it back',
  abandoned: 'its key has another kind now, so it is left behind with nothing managing it',
  replaced:
    'the old object, later: once the new one is ready and its dependents have moved over. Its data is not copied',
}
const NEW_OBJECT = {
  now: 'a new object is made beside it',
  later: 'a new object is made in a later reconcile',
  begun: 'the new object exists already',
}
const UNSURE = 'Its provider may have written a field shown as removed. To tell, save it with --show-managed-fields.'

/** A section for each thing that can happen to a resource, the gravest last, where the eye ends up. */
export function viewDiff(original: Diff, style: Style): string {
  const diff = printableData(original)
  const { created, changed, held, deleted, unchanged, events } = diff
  const { bold, dim, green, yellow, red, cyan } = style
  const heading = (mark: string, { key, kind, name }: DiffEntry) =>
    `  ${mark} ${bold(key)}  ${dim(`${kind} ${name ?? ''}`.trim())}`
  const fieldLines = (fields: FieldChange[]) => fields.map((field) => `      ${viewField(field, style)}`)

  function section<T extends DiffEntry>(title: string, mark: string, entries: T[], details: (entry: T) => string[]) {
    const resources = entries.filter(({ usage }) => !usage)
    const usages = entries.length - resources.length
    const lines = resources.flatMap((entry) => [heading(mark, entry), ...details(entry)])
    if (usages > 0) lines.push(`  ${mark} ${dim(count(usages, 'Usage'))}`)
    return {
      text: lines.length > 0 ? `${bold(title)}\n${lines.join('\n')}\n\n` : '',
      summary: `${resources.length} ${title.toLowerCase()}`,
    }
  }

  /** Most diffs have none of these, so their summaries do not count them. */
  const ifAny: typeof section = (title, mark, entries, details) =>
    entries.length > 0 ? section(title, mark, entries, details) : { text: '', summary: '' }
  const note = (text: string) => `      ${dim(text)}`

  const sections = [
    section('Created', green('+'), created, ({ fields, generated }) =>
      generated ? [note('a generated value')] : fieldLines(fields),
    ),
    ifAny('Moved', cyan('>'), diff.moved, ({ from }) => [note(`from ${from}`)]),
    section('Changed', yellow('~'), changed, ({ fields, unsure }) => [
      ...fieldLines(fields),
      ...(unsure ? [`      ${dim(UNSURE)}`] : []),
    ]),
    section('Held', cyan('·'), held, ({ waits }) => waitLines(waits, style).map((line) => `      ${line}`)),
    ifAny('Protected', green('+'), diff.protected, () => []),
    ifAny('Released', yellow('-'), diff.released, () => [note('it is no longer protected')]),
    ifAny('Refused', yellow('!'), diff.refused, ({ message }) => [`      ${message}`]),
    ifAny('Replaced', red('±'), diff.replaced, ({ when, causes, fields, dependents }) => [
      `      ${causes.length > 0 ? `for ${causes.join(' and ')}: ` : ''}${dim(NEW_OBJECT[when])}`,
      ...fieldLines(fields),
      ...dependents.map(({ key, fields, replaced }) => {
        const how = replaced ? 'is replaced in turn' : `follows${fields.length > 0 ? ` in ${fields.join(', ')}` : ''}`
        return `      ${dim('then')} ${key} ${dim(how)}`
      }),
    ]),
    section('Deleted', red('-'), deleted, ({ when }) => (WHEN[when] ? [`      ${dim(WHEN[when])}`] : [])),
  ]
  const warnings = events
    .filter(({ type }) => type === 'Warning')
    .map(({ message }) => `${yellow('warning:')} ${message}\n\n`)
  const body = sections.map(({ text }) => text).join('')
  const same = `${unchanged.filter(({ usage }) => !usage).length} unchanged`
  const summary = body ? [...sections.flatMap((each) => each.summary || []), same].join(', ') : `No changes: ${same}`
  const hints = diff.suggestions.map(({ key, from, call, differences }) => {
    const apart = differences.length > 0 ? `, apart from ${differences.join(', ')}` : ''
    return `${cyan('hint:')} ${key} looks like ${from}${apart}. To keep the live object, add this right after starting ${key}:\n  ${call}\n\n`
  })
  return `${warnings.join('')}${body}${hints.join('')}${summary}.\n`
}

function viewField({ path, before, after }: FieldChange, { dim, green, yellow, red }: Style): string {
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
