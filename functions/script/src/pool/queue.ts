import type { Ticket } from './admission.ts'

/**
 * The call to refuse when too many wait: the newest of the script that has the most waiting, so that one stuck script
 * cannot fill the queue against the others.
 */
export function leastDeserving<T extends Ticket>(waiting: readonly T[]): T | undefined {
  const counts = new Map<number, number>()
  let most = 0
  let chosen: T | undefined
  for (const call of waiting) {
    const count = (counts.get(call.script) ?? 0) + 1
    counts.set(call.script, count)
    if (count >= most) [most, chosen] = [count, call]
  }
  return chosen
}
