import { setTimeout as sleep } from 'node:timers/promises'
import type { Manifest } from '@crossweave/pipeline/files'
import { differencesOf, placeOf } from './differences.ts'
import type { Difference } from './model.ts'
import type { Side, State } from './side.ts'

const RANDOM = /\b(rand(om)?[A-Z]\w*|random|uuidv?4|shuffle)\b/
const CLOCK = /\b(now|ago|new Date)\b/
/** A choice between two values comes out the same this often in a row once in a million times. */
const REPEATS = 20
const TICK_MS = 1100

/**
 * Finds what the old Composition leaves to chance or to the clock, by running it again. Such a value is no standard to
 * hold the new one to. One that only the new Composition leaves to chance is a difference like any other.
 */
export class Chance {
  readonly #repeats: number
  readonly #readsClock: boolean
  /** By place: whether the value differs from run to run, or whether even its presence does. */
  readonly #varies = new Map<string, 'no' | 'value' | 'presence'>()
  /** By place: whether it also changes from one reconcile to the next. */
  readonly #drifts = new Map<string, boolean>()

  constructor(old: Manifest) {
    const source = JSON.stringify(old.value.spec)
    this.#repeats = RANDOM.test(source) ? REPEATS : 1
    this.#readsClock = CLOCK.test(source)
  }

  /** Those of the differences from a state of the old Composition that are down to chance. */
  async among(differences: readonly Difference[], state: State, again: () => Promise<Side>): Promise<Difference[]> {
    const open = () => differences.map(placeOf).filter((place) => !this.#varies.has(place))
    for (let count = 0; count < this.#repeats && open().length > 0; count++) {
      const side = await again()
      const states = [side.state]
      // One that never settles may have stopped at the same point of its cycle.
      if (state.isRestless) states.push(await side.run.step().then(() => side.state))
      for (const found of states.flatMap((other) => differencesOf(state, other))) {
        if (this.#varies.get(placeOf(found)) !== 'presence')
          this.#varies.set(placeOf(found), isInBoth(found) ? 'value' : 'presence')
      }
    }
    for (const place of open()) this.#varies.set(place, 'no')
    return differences.filter((difference) => {
      const varies = this.#varies.get(placeOf(difference))
      return varies === 'presence' || (varies === 'value' && isInBoth(difference))
    })
  }

  /** Those of the changes to a live XR that the old Composition would have made by itself. */
  async drifting(changes: readonly Difference[], again: () => Promise<Side>): Promise<Difference[]> {
    const open = () => changes.map(placeOf).filter((place) => !this.#drifts.has(place))
    if (open().length > 0) {
      const side = await again()
      const { state } = side
      if (this.#readsClock) await sleep(TICK_MS)
      for (let count = 0; count < this.#repeats && open().length > 0; count++) {
        await side.run.step()
        for (const found of differencesOf(state, side.state)) this.#drifts.set(placeOf(found), true)
      }
      for (const place of open()) this.#drifts.set(place, false)
    }
    return changes.filter((change) => this.#drifts.get(placeOf(change)))
  }
}

function isInBoth({ before, after }: Difference): boolean {
  return before !== undefined && after !== undefined
}
