import { isDeepStrictEqual } from 'node:util'
import type { Manifest } from '@crossweave/pipeline/files'
import { getField } from '@crossweave/resource'
import { differencesOf, placeOf, resourceDifferences, withoutSecrets } from './differences.ts'
import { isLoss } from './losses.ts'
import type { Difference } from './model.ts'
import { outcomeDifference } from './outcomes.ts'
import { isOfUsage } from './remarks.ts'
import type { Side, State } from './side.ts'

/** A change to a live XR, and a way to show it with its secrets hidden. */
export interface Change {
  plain: Difference
  /** It takes away what is really there, so it counts even if the old Composition's output is broken elsewhere. */
  isLoss: boolean
  shown(): Difference[]
}

/** All that applying a Composition does to a settled XR. What one reconcile does counts even if a later one undoes it. */
export async function playSwitch(side: Side, composition: Manifest): Promise<Change[]> {
  const live = side.state
  const objects = new Map(side.run.live().map(({ path, object }) => [path, object]))
  // To apply a value that an object has already, such as its provider's external name, changes nothing.
  const isLive = ({ part, resource = '', path, after }: Difference) =>
    part === 'field' && after !== undefined && isDeepStrictEqual(getField(objects.get(resource), path), after)
  let rounds = 0
  const changes = new Map<string, Change>()
  const note = (state: State, differences: Difference[]) => {
    for (const plain of differences) {
      if (changes.has(placeOf(plain)) || isOfUsage(plain, state) || isLive(plain)) continue
      changes.set(placeOf(plain), {
        plain,
        isLoss: isLoss(plain, objects, side, rounds === 1),
        shown: () => withoutSecrets([plain], live, state),
      })
    }
  }
  await side.switchTo(composition, ({ deleted }) => {
    const { state } = side
    rounds++
    // These include what goes with a nested XR.
    for (const resource of deleted) {
      const kind = objects.get(resource)?.kind
      if (kind) note(state, [{ when: 'switch', part: 'resource', resource, kind, path: [], before: kind }])
    }
    // A pipeline that fails composes nothing, and Crossplane then deletes nothing.
    if (!state.failure || state.resources.size > 0) note(state, resourceDifferences(live, state, 'switch'))
  })
  const { state } = side
  const outcome = outcomeDifference(live, state, 'switch')
  note(state, outcome ? [outcome] : differencesOf(live, state, 'switch'))
  return [...changes.values()]
}
