import type { PoolLimits } from '../limits.ts'
import type { Exit } from './worker-process.ts'

/** What a worker's watchdog writes to stderr before it kills the worker. */
export const OVER_MEMORY_LIMIT = 'The worker is over its memory limit'
const V8_OUT_OF_MEMORY = /out of memory|Allocation failed|Fatal JavaScript invalid (size|array length)/i

export interface ExitCause {
  message: string
  /** Nothing points at the script: the kernel or an operator may have ended the worker. */
  external: boolean
}

/** Why a worker died in mid-call. */
export function exitCause({ code, signal, stderr, corruptedChannel }: Exit, limits: PoolLimits): ExitCause {
  if (corruptedChannel) {
    return { external: false, message: 'The script wrote to a file descriptor that belongs to its worker' }
  }
  if (!signal) {
    return { external: false, message: `The script made its process exit with code ${code}` }
  }
  if (stderr.includes(OVER_MEMORY_LIMIT) || V8_OUT_OF_MEMORY.test(stderr)) {
    return {
      external: false,
      message: `The script ran out of memory: it reached the memory limit of ${limits.maxMemoryMiB} MiB (--max-script-memory)`,
    }
  }
  const hint = signal === 'SIGKILL' ? '. The container may be out of memory' : ''
  return { external: true, message: `The script's process was killed by ${signal} each time it was tried${hint}` }
}
