import { setImmediate, setTimeout } from 'node:timers/promises'

/** Time for what is merely closing, such as the socket of a finished request, to close. */
const GRACE_MS = 250
const POLL_MS = 2

const NAMES: [RegExp, string][] = [
  [/^(Timeout|Immediate)$/, 'a timer'],
  [/^(TCP|UDP|TLS|Connect|GetAddr|GetName|Query)/, 'a network connection'],
  [/^(FS|FileHandle|StatWatcher|CloseReq)/, 'a file operation'],
  [/^Process/, 'a child process'],
]
/** The channel, stdout and stderr, and writes to them. */
const OWN = /^(PipeWrap|(Simple)?WriteWrap)$/

/**
 * Names the work that a script has left running, which could otherwise fail or hold up the next call. By the time this
 * resolves, Node has also reported any promise that the script left rejected.
 */
export async function findLeftovers(): Promise<string[]> {
  await setImmediate()
  const deadline = performance.now() + GRACE_MS
  for (;;) {
    const active = process.getActiveResourcesInfo().filter((type) => !OWN.test(type))
    if (active.length === 0) return []
    if (performance.now() > deadline) {
      return [...new Set(active.map((type) => NAMES.find(([pattern]) => pattern.test(type))?.[1] ?? type))].sort()
    }
    await setTimeout(POLL_MS)
    await setImmediate()
  }
}
