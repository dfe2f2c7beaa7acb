import type { FieldChange } from '@crossweave/pipeline'
import { changesComposite, type Diff, type DiffEntry, flatten, gapIn, hasChanges } from '@crossweave/pipeline/review'
import { printable, printableData, type Style } from '../terminal/style.ts'
import { count, indent } from '../terminal/table.ts'
import { compositeLines, viewField } from './diff-fields.ts'
import { waitLines } from './waits.ts'

const WHEN = {
  now: '',
  later: 'in a later reconcile',
  postponed: 'unless the values that are waited for bring it back',
  abandoned: 'its key no longer names this object, so it is left behind with nothing managing it',
  replaced:
    'the old object, later: once the new one is ready and its dependents have moved over. Its data is not copied',
}
const NEW_OBJECT = {
  now: 'a new object is made beside it',
  later: 'a new object is made in a later reconcile',
  begun: 'the new object exists already',
}
const UNSURE = 'Its provider may have written a field shown as removed. To tell, save it with --show-managed-fields.'

/** In the order of the output. Most diffs have only those that are `always` counted. */
const COUNTED = {
  created: 'always',
  moved: '',
  changed: 'always',
  held: 'always',
  protected: '',
  released: '',
  refused: '',
  replaced: '',
  deleted: 'always',
}

export function viewDiff(diff: Diff, style: Style): string {
  const warnings = warningsIn(printableData(diff)).map((message) => `${style.yellow('warning:')} ${message}\n\n`)
  return `${warnings.join('')}${viewChanges(diff, style)}${summaryOf(diff)}.\n`
}

export function warningsIn(diff: Diff): string[] {
  const gap = gapIn(diff)
  const warnings = flatten(diff).flatMap(([path, { events }]) =>
    events
      .filter(({ type }) => type === 'Warning')
      .map(({ message }) => (path.length > 0 ? `in ${path.join('/')}: ${message}` : message)),
  )
  return gap ? [gap, ...warnings] : warnings
}

/** Counts the resources of nested XRs too, and no Usages among them. */
export function summaryOf(diff: Diff): string {
  const all = flatten(diff).map(([, each]) => each)
  const entries = (section: keyof typeof COUNTED | 'unchanged') => all.flatMap((each): DiffEntry[] => each[section])
  const total = (section: Parameters<typeof entries>[0]) => entries(section).filter(({ usage }) => !usage).length
  const missing = all.flatMap((each) => each.missing ?? []).length
  const troubles = [
    ...(all.some(({ fails }) => fails) ? ['a reconcile would fail'] : []),
    ...(missing > 0 ? [`${count(missing, 'object')} not compared`] : []),
  ]
  if (!hasChanges(diff) && troubles.length === 0) return `No changes: ${total('unchanged')} unchanged`
  const sections = (Object.keys(COUNTED) as (keyof typeof COUNTED)[]).filter(
    (name) => COUNTED[name] || entries(name).length > 0,
  )
  const counts = [...sections, 'unchanged' as const].map((name) => `${total(name)} ${name}`).join(', ')
  const nested = all.slice(1).filter(changesComposite).length
  const xrs = [...(changesComposite(diff) ? ['the XR'] : []), ...(nested > 0 ? [count(nested, 'nested XR')] : [])]
  const remarks = [...(xrs.length > 0 ? [`changes to ${xrs.join(' and ')}`] : []), ...troubles]
  if (remarks.length > 0) return [counts, ...remarks].join('; ')
  return sections.some((name) => total(name) > 0) ? counts : `${counts}; only Usages change`
}

/** The sections of the XR, and then those of each nested XR. Each ends with an empty line. */
export function viewChanges(diff: Diff, style: Style): string {
  return flatten(printableData(diff))
    .map(([path, each]) => {
      const body = viewSections(each, style)
      return path.length > 0 && body
        ? `${style.bold(`In the nested XR ${printable(path.join('/'))}`)}\n${indent(body)}`
        : body
    })
    .join('')
}

/** A section for each thing that can happen to a resource, the gravest last, where the eye ends up. */
function viewSections(diff: Diff, style: Style): string {
  const { bold, dim, green, yellow, red, cyan } = style
  const heading = (mark: string, { key, kind, name }: DiffEntry) =>
    `  ${mark} ${bold(key)}  ${dim(`${kind} ${name ?? ''}`.trim())}`
  const fieldLines = (fields: FieldChange[]) => fields.map((field) => `      ${viewField(field, style)}`)
  const note = (text: string) => `      ${dim(text)}`
  const block = (title: string, lines: string[]) => (lines.length > 0 ? `${title}\n${lines.join('\n')}\n\n` : '')

  /** A Usage is listed if there is a `remark` on it, be it an empty one, and otherwise counted. */
  function section<T extends DiffEntry>(
    title: string,
    mark: string,
    entries: T[],
    details: (entry: T) => string[],
    remark: (usage: T) => string | undefined = () => undefined,
  ): string {
    const usages = entries.filter(({ usage }) => usage)
    const listed = usages.filter((usage) => remark(usage) !== undefined)
    const rest = usages.length - listed.length
    return block(bold(title), [
      ...entries.filter(({ usage }) => !usage).flatMap((entry) => [heading(mark, entry), ...details(entry)]),
      ...listed.map((usage) => {
        const ends = usage.by ? `${usage.by} uses ${usage.of}` : `of ${usage.of ?? usage.key}`
        return `  ${mark} ${dim('Usage')} ${ends}  ${dim(remark(usage) ?? '')}`.trimEnd()
      }),
      ...(rest > 0 ? [`  ${mark} ${dim(count(rest, listed.length > 0 ? 'other Usage' : 'Usage'))}`] : []),
    ])
  }

  const { composite } = diff
  const sections = [
    section(
      'Created',
      green('+'),
      diff.created,
      ({ fields, generated, later }) =>
        later ? [note(WHEN.later)] : generated ? [note('a generated value')] : fieldLines(fields),
      ({ later }) => (later ? 'once both exist' : ''),
    ),
    section('Moved', cyan('>'), diff.moved, ({ from }) => [note(`from ${from}`)]),
    section('Changed', yellow('~'), diff.changed, ({ fields, unsure, later = [] }) => [
      ...fieldLines(fields),
      ...later.map((path) => `      ${yellow('~')} ${path}  ${dim(WHEN.later)}`),
      ...(unsure ? [note(UNSURE)] : []),
    ]),
    section('Held', cyan('·'), diff.held, ({ waits }) => waitLines(waits, style).map((line) => `      ${line}`)),
    section('Protected', green('+'), diff.protected, () => []),
    section('Released', yellow('-'), diff.released, () => [note('it is no longer protected')]),
    section('Refused', yellow('!'), diff.refused, ({ message }) => [`      ${message}`]),
    composite
      ? block(
          `${bold('XR')}  ${dim(`${composite.kind} ${composite.name}`.trim())}`,
          compositeLines(composite, style).map((line) => `  ${line}`),
        )
      : '',
    section('Replaced', red('±'), diff.replaced, ({ when, causes, fields, dependents }) => [
      `      ${causes.length > 0 ? `for ${causes.join(' and ')}: ` : ''}${dim(NEW_OBJECT[when])}`,
      ...fieldLines(fields),
      ...dependents.map(({ key, fields, replaced }) => {
        const how = replaced ? 'is replaced in turn' : `follows${fields.length > 0 ? ` in ${fields.join(', ')}` : ''}`
        return `      ${dim('then')} ${key} ${dim(how)}`
      }),
    ]),
    section(
      'Deleted',
      red('-'),
      diff.deleted,
      ({ when, recreatedAs }) =>
        [
          WHEN[when],
          recreatedAs &&
            `${recreatedAs} has the same name, but Crossplane goes by keys: it deletes this object and makes a new one`,
        ]
          .filter(Boolean)
          .map((text) => note(text as string)),
      ({ unprotects }) => unprotects && 'both stay, with nothing to order their deletion',
    ),
  ]
  const hints = diff.suggestions.map(({ key, from, call, differences }) => {
    const apart = differences.length > 0 ? `, apart from ${differences.join(', ')}` : ''
    return `${cyan('hint:')} ${key} looks like ${from}${apart}. To keep the live object, add this right after starting ${key}:\n  ${call}\n\n`
  })
  return [...sections, ...hints].join('')
}
