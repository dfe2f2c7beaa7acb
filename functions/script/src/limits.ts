export const MIB = 1024 * 1024

/** More than etcd holds in one object, so no Composition that a cluster accepts is refused. */
export const MAX_SCRIPT_BYTES = 2 * MIB
export const MAX_MODULE_BYTES = 16 * MIB
/** For compiling one module, or loading a native one. */
export const MAX_PREPARING_SECONDS = 60

/** What one call may log, and apart from that what it may print. */
export const MAX_LOG_BYTES = 4 * MIB
export const MAX_LOG_ENTRY_BYTES = 64 * 1024

export interface PoolLimits {
  /** How long one call may run, not counting its wait for a worker. @default 10 */
  timeoutSeconds: number
  /** The resident memory of one worker: heap, Buffers and Node itself. @default 512, or less to fit the container */
  maxMemoryMiB: number
  /** The most worker processes. More than there are cores are used only while calls run long. @default 8, or what fits the container */
  maxWorkers: number
  /** The most calls that may wait for a worker. @default 512 */
  maxWaitingScripts: number
  /** After this long with nothing to do, a spare worker ends and the last gives back memory. @default 30 */
  workerIdleSeconds: number
}

/** For a large container with no CPU limit. */
export const DEFAULT_LIMITS: PoolLimits = {
  timeoutSeconds: 10,
  maxMemoryMiB: 512,
  maxWorkers: 8,
  maxWaitingScripts: 512,
  workerIdleSeconds: 30,
}

/** Below these no script could run. */
export const LEAST_LIMITS: PoolLimits = {
  timeoutSeconds: 0.1,
  maxMemoryMiB: 128,
  maxWorkers: 1,
  maxWaitingScripts: 1,
  workerIdleSeconds: 0.1,
}

export function poolLimits(given: Partial<PoolLimits>): PoolLimits {
  const limits = { ...DEFAULT_LIMITS }
  for (const [name, least] of Object.entries(LEAST_LIMITS) as [keyof PoolLimits, number][]) {
    const value = given[name] ?? limits[name]
    if (!Number.isFinite(value) || value < least) throw new RangeError(`${name} must be ${least} or more, not ${value}`)
    limits[name] = Number.isInteger(least) ? Math.floor(value) : value
  }
  return limits
}

export function timeLimitMessage({ timeoutSeconds }: PoolLimits): string {
  return `The script timed out: it reached the time limit of ${timeoutSeconds} s (--script-timeout)`
}
