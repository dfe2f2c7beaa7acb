import { compare } from '@crossweave/resource'
import type { Diff } from './model.ts'
import { deletionsIn } from './verdict.ts'

/** XRs to which the same thing happens. */
export interface Group {
  /** Each as `[namespace/]name`. */
  xrs: string[]
  /** With several XRs it has no objects' names, and `<name>` or `<namespace>` where each has its own. */
  diff: Diff
}

/** The gravest first, and then the rarest, as the odd one out is what a reviewer looks for. */
export function groupEqual(diffs: ReadonlyMap<string, Diff>): Group[] {
  const exact = gather([...diffs].map(([xr, diff]) => [xr, JSON.stringify(anonymous(diff))]))
  const alone = [...exact].filter(([, xrs]) => xrs.length === 1).map(([, [xr = '']]) => xr)
  const alike = gather(alone.map((xr) => [xr, JSON.stringify(anonymous(diffs.get(xr) as Diff), withPlaceholders(xr))]))
  const groups = [...[...exact].filter(([, xrs]) => xrs.length > 1), ...alike].map(([text, xrs]) => {
    const diff: Diff = xrs.length > 1 ? JSON.parse(text) : diffs.get(xrs[0] as string)
    return { xrs, diff, deletes: deletionsIn(diff).length > 0 }
  })
  return groups
    .sort(
      (a, b) =>
        Number(b.deletes) - Number(a.deletes) || a.xrs.length - b.xrs.length || compare(a.xrs[0] ?? '', b.xrs[0] ?? ''),
    )
    .map(({ xrs, diff }) => ({ xrs, diff }))
}

export function gather(pairs: Iterable<readonly [member: string, group: string]>): Map<string, string[]> {
  const groups = new Map<string, string[]>()
  for (const [member, group] of pairs) if (!groups.get(group)?.push(member)) groups.set(group, [member])
  return groups
}

/** Without what tells XRs apart and is no part of the change. A Usage's fields are the names of its ends. */
function anonymous(diff: Diff): Diff {
  const nameless = <T extends Diff['unchanged'][number]>(entries: T[]) =>
    entries.map((entry) => ({ ...entry, name: undefined, ...(entry.usage && 'fields' in entry && { fields: [] }) }))
  return {
    ...diff,
    created: nameless(diff.created),
    moved: nameless(diff.moved),
    changed: nameless(diff.changed),
    replaced: nameless(diff.replaced),
    deleted: nameless(diff.deleted),
    protected: nameless(diff.protected),
    released: nameless(diff.released),
    refused: nameless(diff.refused),
    unchanged: [],
    events: [],
    notes: [],
    composite: diff.composite && { ...diff.composite, name: '' },
    children: Object.fromEntries(Object.entries(diff.children).map(([key, child]) => [key, anonymous(child)])),
  }
}

/** A replacer for `JSON.stringify`. Only fields' values are touched, and never keys, kinds or paths. */
function withPlaceholders(xr: string) {
  const [name = '', namespace] = xr.split('/').reverse()
  const whole = (word: string) => new RegExp(`(?<![a-z0-9])${word.replace(/[^\w-]/g, '\\$&')}(?![a-z0-9])`, 'g')
  const inText = (_: string, value: unknown) => {
    if (typeof value !== 'string') return value
    const named = value.replace(whole(name), '<name>')
    return namespace ? named.replace(whole(namespace), '<namespace>') : named
  }
  return (field: string, value: unknown) =>
    (field === 'before' || field === 'after') && value !== undefined ? JSON.parse(JSON.stringify(value, inText)) : value
}
