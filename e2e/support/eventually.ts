import { setTimeout as sleep } from 'node:timers/promises'

/** Repeats `attempt` until it no longer throws, and gives its result. At the time limit its last error is thrown. */
export async function eventually<T>(attempt: () => T | Promise<T>, limitMs = 100_000): Promise<T> {
  const deadline = Date.now() + limitMs
  for (let pause = 100; ; pause = Math.min(pause * 1.5, 1000)) {
    try {
      return await attempt()
    } catch (error) {
      if (Date.now() > deadline) throw error
      await sleep(pause)
    }
  }
}
