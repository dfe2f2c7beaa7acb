import { describeUnwritten, type Unwritten } from '@crossweave/pipeline'
import type { Place } from '@crossweave/pipeline/files'
import { errorAt, type Finding, warningAt } from './finding.ts'
import { placeOfField } from './locate.ts'
import type { Rehearsal } from './rehearse.ts'
import { placeOfOffset } from './sources.ts'
import type { Subject } from './subject.ts'

/** What a Composition reads of a nested XR whose own Composition never writes it. */
export function checkNested(
  rehearsals: readonly (Rehearsal & { unwritten?: Unwritten[] })[],
  subject: Subject,
): Finding[] {
  return rehearsals.flatMap(({ unwritten = [], origin, held }) =>
    // Those further down are found where their own Composition is checked.
    unwritten
      .filter(({ within }) => within === '')
      .map((read) => {
        const isStuck = read.by !== undefined && held.includes(read.by)
        // A made-up XR may merely lack the option with which the nested one writes the field.
        const isCertain = isStuck && (origin !== 'made up' || !read.isNamed)
        const message = `${describeUnwritten(read)}${isStuck ? `, so ${read.by} is never created` : ''}`
        return (isCertain ? errorAt : warningAt)(placeOfRead(read, subject), 'render', message)
      }),
  )
}

function placeOfRead({ child, field }: Unwritten, subject: Subject): Place {
  const [, root = '', name = ''] = /^(\w+)\.?([\w$]*)/.exec(field) ?? []
  for (const source of subject.sources) {
    const found = name
      ? new RegExp(`(?<!this\\.${root}\\.)(?<=\\b${root}\\??\\.)${name.replaceAll('$', '\\$')}\\b`).exec(source.text)
      : null
    if (found) return placeOfOffset(source, found.index)
  }
  return placeOfField(subject, child, [])
}
