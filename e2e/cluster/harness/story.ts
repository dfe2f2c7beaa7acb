import { getField } from '@crossweave/resource'
import { expect } from 'vitest'
import { kube } from './cluster.ts'
import { type Journal, keyOf, XR } from './journal.ts'
import { setPaused } from './live-app.ts'

/** Plays an event of one of `explore`'s stories on an XR that has come up. */
export async function play({ type, resource }, journal: Journal): Promise<void> {
  if (type !== 'lose-status') throw new Error(`the event ${type} cannot be played`)
  const object = journal.live()[resource]
  // Or else the provider would report again at once.
  await setPaused(object, true)
  await kube.patch(object, { status: null }, 'status')
}

/** Throws unless the journal shows, after `since`, what a sentence of a finding says. */
export function expectTold(sentence: string, journal: Journal, since: number): void {
  const [pattern, check] = SENTENCES.find(([each]) => each.test(sentence)) ?? []
  if (!pattern) throw new Error(`"${sentence}" cannot be checked`)
  check({ ...pattern.exec(sentence).groups, journal, since })
}

/** The values that a field has had, in order. */
function valuesOf({ journal, key, path }) {
  const values = journal.changes().flatMap(({ object }) => (keyOf(object) === key ? [getField(object, path)] : []))
  return values.filter((value, index) => index === 0 || value !== values[index - 1])
}

const SENTENCES: [RegExp, (told) => void][] = [
  [
    /^(?<key>\S+) \(\w+\) is deleted$/,
    ({ journal, key, since }) => expect(journal.when(key, 'terminating')).toBeGreaterThan(since),
  ],
  [
    /^(?<key>\S+) has (?<path>\S+) changed to (?<value>.*) from /,
    (told) => {
      const [earlier, last] = valuesOf(told).slice(-2)
      expect(earlier).toBeDefined()
      expect(last).toEqual(JSON.parse(told.value))
    },
  ],
  [
    /^(?<key>\S+) gets (?<text>.*) in (?<path>\S+)$/,
    (told) => expect(JSON.stringify(valuesOf(told))).toContain(told.text),
  ],
  [
    /^the XR is Ready while (?<key>\S+) has yet to be created$/,
    ({ journal, key }) => expect(journal.when(XR, 'ready')).toBeLessThan(journal.when(key, 'created')),
  ],
]
