import type { Freeze, Read, Wait } from '@crossweave/graph'
import type { FunctionRequest } from '@crossweave/proto'
import { isReady, reportsConditions } from '@crossweave/resource'
import type { Evaluation } from '../evaluation.ts'
import { lazy } from '../lazy.ts'
import { keyOf } from '../reads.ts'
import { Needs } from './needs.ts'

/** The doubts of a pass as a whole: its own, and those of the steps before it. */
export class Draft {
  /** These four are this step's own. */
  readonly guesses: Wait[] = []
  readonly freezes: Freeze[] = []
  readonly unsteady: Read[] = []
  readonly errors: string[] = []
  readonly stoppedMidway: boolean = false
  /** What this step and the earlier ones went on without, in order. */
  readonly allGuesses: Read[]
  readonly needs: () => Needs

  constructor(
    private readonly request: FunctionRequest,
    private readonly evaluation: Evaluation,
  ) {
    for (const cause of evaluation.causes) {
      if (cause.kind === 'guess') this.guesses.push(cause.wait)
      if (cause.kind === 'freeze') this.freezes.push(cause.freeze)
      if (cause.kind === 'unsteady') this.unsteady.push(cause.read)
      if (cause.kind === 'error') this.errors.push(cause.message)
      if (cause.kind === 'error' && cause.midway) this.stoppedMidway = true
    }
    this.allGuesses = [...(evaluation.earlier.draft ?? []), ...this.guesses]
    this.needs = lazy(() => new Needs(request, evaluation))
  }

  /** All that the pass and the steps before it are unsure of. */
  readonly causes = lazy(() => [...this.allGuesses, ...(this.evaluation.earlier.unsteady ?? []), ...this.unsteady])

  get isDraft(): boolean {
    return this.allGuesses.length > 0
  }

  get isFrozen(): boolean {
    return this.freezes.length > 0 || this.evaluation.earlier.frozen !== undefined
  }

  get removesNothing(): boolean {
    return this.causes().length > 0
  }

  /** Whether `key` is a broken source, or one needs it. */
  isRepairable(key: string): boolean {
    return this.#repairable().has(key)
  }

  isOnlyCause(key: string): boolean {
    return this.#isBroken(key) && this.causes().every((read) => keyOf(read) === key)
  }

  readonly #repairable = lazy(() => {
    const causes = new Set(this.causes().flatMap((read) => keyOf(read) ?? []))
    // A cause that is not broken itself may be waiting for something that is.
    for (const key of causes) for (const other of this.#waitedFor(key)) causes.add(other)
    const broken = [...causes].filter((key) => this.#isBroken(key))
    const frozenBy = [...(this.evaluation.earlier.frozen ?? []), ...this.freezes].flatMap(({ reads }) => reads)
    // Another freeze may end by itself in a moment, and until then the repair could be wrong.
    const silent = frozenBy.filter((read) => this.#isAboutToReport(read)).map(keyOf)
    const isBlocked = (key: string) => silent.some((other) => other === undefined || !this.needs().of(other).has(key))
    return new Set(broken.filter((key) => !isBlocked(key)).flatMap((key) => [...this.needs().of(key)]))
  })

  #waitedFor(key: string): string[] {
    const holes = this.request.observed.resources.has(key)
      ? []
      : (this.evaluation.resources.get(key)?.output?.holes ?? [])
    return [
      ...this.needs().directly(key),
      ...holes.flatMap(({ guessed }) => guessed.flatMap((wait) => keyOf(wait) ?? [])),
    ]
  }

  /** It is live, is not ready, and has said something of its own. */
  #isBroken(key: string): boolean {
    const live = this.request.observed.resources.get(key)?.resource
    return live !== undefined && !isReady(live) && reportsConditions(live)
  }

  #isAboutToReport(read: Read): boolean {
    const key = keyOf(read)
    if (key === undefined) return 'requirement' in read.of && this.evaluation.awaitsHost
    const live = this.request.observed.resources.get(key)?.resource
    return live !== undefined && !isReady(live) && !this.#isBroken(key)
  }
}
