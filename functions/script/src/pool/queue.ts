import { MIB } from '../limits.ts'

interface Waiting {
  readonly script: number
  readonly request: { length: number }
}

/**
 * The call to refuse when too much waits, and why: the newest of the script that takes up most, so that one stuck
 * script cannot fill the queue against the others.
 */
export function findOverflow<T extends Waiting>(
  waiting: readonly T[],
  maxCalls: number,
  maxBytes: number,
): [T, string] | undefined {
  if (waiting.length > maxCalls) {
    return [newestOfHeaviest(waiting, () => 1), `${maxCalls} calls already wait for a worker (--max-waiting-scripts)`]
  }
  const bytes = (call: T) => call.request.length
  if (waiting.length < 2 || waiting.reduce((sum, call) => sum + bytes(call), 0) <= maxBytes) return undefined
  return [newestOfHeaviest(waiting, bytes), `${Math.round(maxBytes / MIB)} MiB of requests already wait for a worker`]
}

function newestOfHeaviest<T extends Waiting>(waiting: readonly T[], weigh: (call: T) => number): T {
  const weights = new Map<number, number>()
  let most = 0
  let chosen = waiting[0] as T
  for (const call of waiting) {
    const weight = (weights.get(call.script) ?? 0) + weigh(call)
    weights.set(call.script, weight)
    if (weight >= most) [most, chosen] = [weight, call]
  }
  return chosen
}
