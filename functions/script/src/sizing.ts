import { availableParallelism } from 'node:os'
import { type ContainerLimits, type ServerSizes, serverMemoryMiB, serverSizes } from '@crossweave/runner'
import { DEFAULT_LIMITS, LEAST_LIMITS, MIB, type PoolLimits, poolLimits } from './limits.ts'

/** What a worker can add between two checks of its memory. */
const OVERSHOOT_MIB = 64
/** The Kubernetes client, and the modules that it watches. */
const WATCH_MIB = 128
/** With fewer workers than this, one stuck script holds up healthy ones. So workers get smaller before they get fewer. */
const FEW_WORKERS = 4
const SMALL_WORKER_MIB = 256
/** Half of what a function without workers gives its calls. */
const CALLS_SHARE = 1 / 8
const MAX_WAITING_BYTES = 512 * MIB

export interface PoolSizes {
  limits: PoolLimits
  /** How many scripts can compute at once. */
  cores: number
  /** The requests of the calls that wait for a worker, together. */
  maxWaitingBytes: number
}

interface Sizes extends PoolSizes {
  server: ServerSizes
  /** The most that the server and its workers hold together. */
  neededMiB: number
}

/** Fits the limits that were not given into what the others leave of the container. */
export function chooseSizes(
  given: Partial<PoolLimits & ServerSizes>,
  { memoryMiB, cpus }: ContainerLimits,
  watching: boolean,
): Sizes {
  const server = serverSizes(given, memoryMiB, CALLS_SHARE)
  const serverMiB = serverMemoryMiB(server) + (watching ? WATCH_MIB : 0)
  const room = memoryMiB - serverMiB
  const cores = Math.min(availableParallelism(), Math.ceil(cpus ?? Number.POSITIVE_INFINITY))

  // Half of the workers are kept for calls that run long.
  const useful = cpus === undefined ? DEFAULT_LIMITS.maxWorkers : Math.max(FEW_WORKERS, 2 * cores)
  const countOf = (workerMiB: number) => Math.floor(room / (workerMiB + OVERSHOOT_MIB))
  const fitting =
    given.maxMemoryMiB === undefined
      ? Math.max(countOf(DEFAULT_LIMITS.maxMemoryMiB), Math.min(FEW_WORKERS, countOf(SMALL_WORKER_MIB)))
      : countOf(given.maxMemoryMiB)
  const maxWorkers = given.maxWorkers ?? clamp(fitting, LEAST_LIMITS.maxWorkers, useful)
  const maxMemoryMiB =
    given.maxMemoryMiB ??
    clamp(room / maxWorkers - OVERSHOOT_MIB, LEAST_LIMITS.maxMemoryMiB, DEFAULT_LIMITS.maxMemoryMiB)

  const limits = poolLimits({ ...given, maxWorkers, maxMemoryMiB })
  return {
    limits,
    server,
    cores,
    // Held twice, this is three quarters of the calls' memory. So the pool, which can tell a stuck script's calls from
    // the others, refuses calls before the server must.
    maxWaitingBytes: Math.min((server.maxCallMemory * MIB * 3) / 8, MAX_WAITING_BYTES),
    neededMiB: serverMiB + limits.maxWorkers * (limits.maxMemoryMiB + OVERSHOOT_MIB),
  }
}

function clamp(value: number, least: number, most: number): number {
  return value >= least ? Math.min(value, most) : least
}
