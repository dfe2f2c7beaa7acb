import type { Wait } from '@crossweave/graph'
import { describeField, describeSource, type Round } from '@crossweave/pipeline'
import { summarize } from '@crossweave/resource'
import type { Remark } from './model.ts'
import type { State } from './side.ts'

const MAX_SOURCES = 4

/** The resources that wait under one Composition for something that they do not wait for under the other. */
export function timingOf(old: readonly Round[], next: readonly Round[], { resources }: State): Remark[] {
  return [...resources].flatMap(([key, { kind }]): Remark[] => {
    const [before = -1, after = -1] = [old, next].map((rounds) =>
      rounds.findIndex(({ created }) => created.includes(key)),
    )
    if (before === after || before < 0 || after < 0) return []
    const [later, sooner] = after > before ? [next, old] : [old, next]
    const waitedBefore = new Set(waitsOf(key, sooner).map(describeSource))
    const waits = waitsOf(key, later).filter((wait) => !waitedBefore.has(describeSource(wait)))
    const what =
      waits.length > 0
        ? `${after > before ? 'now waits' : 'no longer waits'} for ${describeWaits(waits)}`
        : `is created ${after > before ? 'later' : 'sooner'}`
    const id = JSON.stringify([kind, after > before, [...new Set(waits.map(({ from }) => from))]])
    return [{ about: 'timing', id, text: `${key} ${what}` }]
  })
}

/** A resource that is held with no wait of its own stands in a branch that waits. */
function waitsOf(key: string, rounds: readonly Round[]): Wait[] {
  return rounds
    .filter(({ held }) => held.some(({ resource }) => resource === key))
    .flatMap(({ waits }) => {
      const own = waits.filter(({ by }) => by === key)
      return own.length > 0 ? own : waits.filter(({ by, to }) => by === undefined && to === undefined)
    })
}

function describeWaits(waits: readonly Wait[]): string {
  const all = [...new Set(waits.map((wait) => `${describeSource(wait)} ${describeField(wait)}`.trim()))]
  return summarize(all, MAX_SOURCES)
}
