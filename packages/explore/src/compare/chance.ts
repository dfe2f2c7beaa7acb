import { setTimeout as sleep } from 'node:timers/promises'
import type { Manifest } from '@crossweave/pipeline/files'
import { differencesOf, placeOf } from './differences.ts'
import type { Difference } from './model.ts'
import { isNeverSettling } from './outcomes.ts'
import type { Side, State } from './side.ts'

const RANDOM = /\b(rand(om)?[A-Z]\w*|random|uuidv?4|shuffle|generate|gen[A-Z]\w+|bcrypt|htpasswd|encryptAES)\b/
const CLOCK = /\b(now|ago|new Date)\b/
/** A choice between two values comes out the same this often in a row once in a million times. */
const REPEATS = 20
/** The same for a place that has shown a true difference before. The verdict no longer hangs on it. */
const FEWER_REPEATS = 4
const TICK_MS = 1100

/**
 * Finds what the old Composition leaves to chance or to the clock, by running it again. Such a value is no standard to
 * hold the new one to. One that only the new Composition leaves to chance is a difference like any other.
 */
export class Chance {
  readonly #repeats: number
  readonly #readsClock: boolean
  /** The places that have been the same in every run. With another XR they may yet vary. */
  readonly #fixed = new Set<string>()
  /** The places that have stayed as they are from one reconcile to the next. */
  readonly #steady = new Set<string>()

  constructor(old: Manifest) {
    const source = JSON.stringify(old.value.spec)
    this.#repeats = RANDOM.test(source) ? REPEATS : 1
    this.#readsClock = CLOCK.test(source)
  }

  /** Those of the differences from a state of the old Composition that are down to chance. */
  async among(differences: readonly Difference[], state: State, again: () => Promise<Side>): Promise<Difference[]> {
    const varies = new Map<string, 'value' | 'presence'>()
    const open = () => differences.map(placeOf).filter((place) => !varies.has(place))
    for (let count = 0; count < this.#repeatsFor(open(), this.#fixed); count++) {
      const side = await again()
      const states = [side.state]
      // One that never settles may have stopped at the same point of its cycle.
      if (state.isRestless) states.push(await side.run.step().then(() => side.state))
      for (const found of states.flatMap((other) => differencesOf(state, other))) {
        if (varies.get(placeOf(found)) !== 'presence')
          varies.set(placeOf(found), isInBoth(found) ? 'value' : 'presence')
      }
    }
    for (const place of open()) this.#fixed.add(place)
    return differences.filter((difference) => {
      const how = varies.get(placeOf(difference))
      return how === 'presence' || (how === 'value' && isInBoth(difference))
    })
  }

  /** Those of the changes to a live XR that the old Composition would have made by itself. It may have settled by luck. */
  async drifting(changes: readonly Difference[], again: () => Promise<Side>): Promise<Difference[]> {
    const drifts = new Set<string>()
    const isExplained = (change: Difference) =>
      isNeverSettling(change) ? drifts.size > 0 : drifts.has(placeOf(change))
    const open = () => changes.filter((change) => !isExplained(change)).map(placeOf)
    const repeats = this.#repeatsFor(open(), this.#steady)
    if (repeats === 0) return []
    const side = await again()
    const { state } = side
    for (let count = 0; count <= repeats && open().length > 0; count++) {
      if (this.#readsClock && count === repeats && open().some((place) => !this.#steady.has(place)))
        await sleep(TICK_MS)
      await side.run.step()
      for (const found of differencesOf(state, side.state)) drifts.add(placeOf(found))
    }
    for (const place of open()) this.#steady.add(place)
    return changes.filter(isExplained)
  }

  #repeatsFor(places: readonly string[], known: ReadonlySet<string>): number {
    if (places.some((place) => !known.has(place))) return this.#repeats
    return places.length > 0 && this.#repeats > 1 ? FEWER_REPEATS : 0
  }
}

function isInBoth({ before, after }: Difference): boolean {
  return before !== undefined && after !== undefined
}
