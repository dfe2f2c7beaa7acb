import { Worker } from 'node:worker_threads'
import { MIB } from '../limits.ts'
import { OVER_MEMORY_LIMIT } from '../pool/exit-cause.ts'

const [BUSY, RESIDENT_MIB, ALWAYS_ZERO, STARTED] = [0, 1, 2, 3]
const BUSY_POLL_MS = 10
const IDLE_POLL_MS = 1000
const MAX_START_MS = 10_000

/** A chroot may have no /proc to read the present size from. The peak, which the kernel also tells, errs on the safe side. */
export function residentBytes(): number {
  try {
    return process.memoryUsage.rss()
  } catch {
    return process.resourceUsage().maxRSS * 1024
  }
}

// Text rather than a file, so that a bundle needs no third entry point.
const THREAD = `
const { state, parentPid, limit } = require('node:worker_threads').workerData
const residentBytes = ${residentBytes}
Atomics.store(state, ${STARTED}, 1)
Atomics.notify(state, ${STARTED})
for (;;) {
  Atomics.wait(state, ${BUSY}, 0, ${IDLE_POLL_MS})
  Atomics.wait(state, ${ALWAYS_ZERO}, 0, ${BUSY_POLL_MS})
  const resident = (state[${RESIDENT_MIB}] = residentBytes() / ${MIB})
  if (resident <= limit && process.ppid === parentPid) continue
  try {
    if (resident > limit) require('node:fs').writeSync(2, '${OVER_MEMORY_LIMIT}\\n')
  } finally {
    process.kill(process.pid, 'SIGKILL')
  }
}`

export interface Watchdog {
  /** Blocks until the thread is watching. Before that, nothing would stop a script from filling the container. */
  waitForStart(): void
  setBusy(busy: boolean): void
  /** As last measured. */
  residentMiB(): number
}

/**
 * Kills this process when it passes its memory limit or loses its parent. It is a thread because a script that loops
 * never yields to the main one, and it measures resident memory because V8's own limit leaves Buffers out.
 */
export function startWatchdog(parentPid: number, limit: number): Watchdog {
  const state = new Int32Array(new SharedArrayBuffer(16))
  // The thread's output is not piped, as that would have the main thread set up streams that it may never need.
  const options = { eval: true, execArgv: [], env: {}, stdout: true, stderr: true }
  new Worker(THREAD, { ...options, workerData: { state, parentPid, limit } }).unref()
  return {
    waitForStart() {
      if (Atomics.wait(state, STARTED, 0, MAX_START_MS) === 'timed-out') throw new Error('The watchdog did not start')
    },
    setBusy(busy) {
      Atomics.store(state, BUSY, busy ? 1 : 0)
      if (busy) Atomics.notify(state, BUSY)
    },
    residentMiB: () => Atomics.load(state, RESIDENT_MIB),
  }
}
