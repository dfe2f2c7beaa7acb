import type { Carried, Held, Read, Wait } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import type { Hole } from '../evaluation.ts'
import type { Path } from '../reads.ts'
import { Verdicts } from './cases.ts'

// A value may be made of any number of fields. What a branch waits for is in the draft in any case.
const MAX_GUESSES = 8

/** What a pass has to say for itself: the makings of its graph and its condition. */
export class Outcome {
  readonly verdicts = new Verdicts()
  readonly held: Held[] = []
  readonly waits: Wait[] = []
  readonly carried: Carried[] = []
  readonly previews = new Map<string, JsonObject>()
  /** Live resources that have an unknown and must fail for it. */
  readonly fatal: string[] = []
  /** Live resources that a freeze bears on. */
  readonly frozen: string[] = []
  /** New resources that are held, as a live object may turn out to be theirs. */
  readonly mayBeMoved: string[] = []
  readonly postponed: string[] = []
  readonly postponedFields: string[] = []

  /** Notes that `by` waits as a whole. */
  addWaits(by: string, waits: readonly Read[]): void {
    for (const wait of waits.slice(0, MAX_GUESSES)) this.waits.push({ by, ...wait })
  }

  /** Notes what each hole waits for. With no `by`, it is the XR or the context that waits. */
  addHoles(
    by: string | undefined,
    prefix: Path,
    holes: readonly Hole[],
    isTold: (guess: Wait) => boolean = () => true,
  ): void {
    for (const { path, missing, guessed } of holes) {
      const to = formatFieldPath([...prefix, ...path])
      for (const wait of [...missing, ...guessed.filter(isTold).slice(0, MAX_GUESSES)]) {
        this.waits.push({ ...(by !== undefined && { by }), ...(to && { to }), ...wait })
      }
    }
  }

  /** Tells the next script step not to build on a value that was only kept from observed state. */
  carryKept(path: Path, guesses: readonly Read[]): void {
    const reads = guesses.slice(0, MAX_GUESSES).map(({ of, from, about }) => ({ of, from, ...(about && { about }) }))
    if (reads.length > 0) {
      this.carried.push({ path: [...path], reads: reads.map((read) => ({ ...read, unknown: true, guessed: true })) })
    }
  }
}
