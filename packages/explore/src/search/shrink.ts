import { addIfNew } from '../seen.ts'

/**
 * Takes the first simpler form that still fails, again and again. `attempt` gives what a form fails with, if it does.
 * `budget` counts attempts, not time, so that the result is the same on any machine.
 */
export async function shrinkGreedily<Form, Failure>(
  start: Failure,
  simpler: (failure: Failure) => Iterable<Form>,
  attempt: (form: Form) => Promise<Failure | undefined>,
  budget: number,
): Promise<Failure> {
  const tried = new Set<string>()
  let best = start
  let hasShrunk = true
  while (hasShrunk) {
    hasShrunk = false
    for (const form of simpler(best)) {
      if (tried.size >= budget) return best
      if (!addIfNew(tried, JSON.stringify(form))) continue
      const failure = await attempt(form)
      if (failure === undefined) continue
      best = failure
      hasShrunk = true
      break
    }
  }
  return best
}
