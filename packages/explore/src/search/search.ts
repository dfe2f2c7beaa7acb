import { distinct } from '../seen.ts'

/** Something that a search is for. Faults with one `id` are one fault. Plain data, as it may cross threads. */
export interface Fault {
  id: string
}

/** What came of one history. `facts` is whatever the caller wants to add up, such as the XR and what was not checked. */
export interface Outcome<F extends Fault, Facts> {
  faults: F[]
  facts: Facts
}

/** What one core does. Both methods must give the same for the same argument, whatever was asked before. */
export interface Searcher<F extends Fault, Facts> {
  /** Plays at most `limit` histories, which may share work. Nothing, if there is no trial with this or a later index. */
  trial(index: number, limit: number): Promise<Outcome<F, Facts>[] | undefined>
  /** The smallest form of a fault, or nothing if it does not happen again. */
  shrink(fault: F): Promise<F | undefined>
}

export interface Bounds {
  /** The most histories. */
  runs?: number
  /** No trial starts after this long. What was found is still shrunk. */
  seconds?: number
}

export interface SearchProgress {
  histories: number
  faults: number
  /** How many of the faults have been shrunk, once the search has come to that. */
  shrunk?: number
}

export interface SearchOptions<F extends Fault, Facts> extends Bounds {
  /** Gets each outcome that counts, in the same order however many searchers there are. */
  onOutcome?(outcome: Outcome<F, Facts>): void
  onProgress?(progress: SearchProgress): void
}

export interface Searched<F> {
  /** One for each id, shrunk, in the order in which they were first seen. */
  faults: F[]
  histories: number
  /** How many more distinct faults were seen than a search shrinks and gives. */
  omitted: number
}

const MAX_FAULTS = 25
/** How far the searchers may run ahead of a slow trial, which bounds what is held in memory. */
const MAX_AHEAD = 16
/** A source of trials that has given this many empty ones in a row has run dry. */
const MAX_EMPTY = 500

/**
 * Runs trials 0, 1, 2… on all the searchers at once, and takes their outcomes in order. So the result depends on the
 * number of histories alone. A searcher may be a promise: it joins in once it has started.
 */
export async function search<F extends Fault, Facts>(
  searchers: readonly (Searcher<F, Facts> | Promise<Searcher<F, Facts>>)[],
  { runs = Number.POSITIVE_INFINITY, seconds = Number.POSITIVE_INFINITY, ...hooks }: SearchOptions<F, Facts>,
): Promise<Searched<F>> {
  const deadline = performance.now() + seconds * 1000
  const found = new Map<string, F>()
  const waiting = new Map<number, () => Outcome<F, Facts>[] | undefined>()
  const running = new Set<Promise<unknown>>()
  let started = 0
  let taken = 0
  let histories = 0
  let emptyInARow = 0
  let isOver = false

  function takeInOrder(): void {
    for (let next = waiting.get(taken); next && !isOver; next = waiting.get(taken)) {
      waiting.delete(taken++)
      const outcomes = next()
      for (const outcome of outcomes?.slice(0, runs - histories) ?? []) {
        histories++
        for (const fault of outcome.faults) if (!found.has(fault.id)) found.set(fault.id, fault)
        hooks.onOutcome?.(outcome)
      }
      emptyInARow = outcomes?.length ? 0 : emptyInARow + 1
      isOver = !outcomes || histories >= runs || emptyInARow >= MAX_EMPTY
      hooks.onProgress?.({ histories, faults: found.size })
    }
  }

  await onAll(searchers, async (searcher) => {
    while (!isOver && (started === 0 || performance.now() < deadline)) {
      if (started - taken >= MAX_AHEAD) {
        await Promise.race(running)
        continue
      }
      const index = started++
      const trial = searcher.trial(index, runs - histories).then(
        (outcomes) => waiting.set(index, () => outcomes),
        // An error counts in its turn, and so not at all if the search has ended by then.
        (error) => waiting.set(index, () => raise(error)),
      )
      running.add(trial)
      await trial
      running.delete(trial)
      takeInOrder()
    }
  }).finally(() => {
    isOver = true
  })

  const raw = [...found.values()].slice(0, MAX_FAULTS)
  const onShrinking = (shrunk: number) => hooks.onProgress?.({ histories, faults: raw.length, shrunk })
  return { faults: await shrinkAll(searchers, raw, onShrinking), histories, omitted: found.size - raw.length }
}

/** Keeps their order. Shrinking may show that a fault does not happen again, or that two are one. */
async function shrinkAll<F extends Fault>(
  searchers: readonly (Searcher<F, unknown> | Promise<Searcher<F, unknown>>)[],
  faults: readonly F[],
  onShrinking: (done: number) => void,
): Promise<F[]> {
  const shrunk: (F | undefined)[] = []
  const queue = faults.entries()
  let done = 0
  await onAll(searchers, async (searcher) => {
    for (const [index, fault] of queue) {
      onShrinking(done)
      shrunk[index] = await searcher.shrink(fault)
      done++
    }
  })
  const kept = shrunk.filter((fault) => fault !== undefined)
  return distinct(kept, ({ id }) => id)
}

/** Gives the same work to each. It does not wait for one that has yet to start when the others have finished. */
function onAll<T>(workers: readonly (T | Promise<T>)[], work: (worker: T) => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    let busy = 0
    let isDone = false
    const join = async (worker: T) => {
      if (isDone) return
      busy++
      await work(worker)
      isDone = --busy === 0
      if (isDone) resolve()
    }
    for (const worker of workers) Promise.resolve(worker).then(join).catch(reject)
  })
}

function raise(error: unknown): never {
  throw error
}
