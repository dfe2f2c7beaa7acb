import { UsageError } from './flags.ts'

/** In MiB. */
export interface ServerSizes {
  /** The largest request. */
  maxRecvMessageSize: number
  /** What the requests and responses of all calls may take together. */
  maxCallMemory: number
}

/** gRPC holds each message twice: in the pieces that cross the wire, and whole. */
export const COPIES = 2
/** Large requests get half of the calls' memory, and the largest must fit in that. */
const MEMORY_PER_REQUEST = 2 * COPIES
const LARGEST_REQUEST = 64
/** Enough for a request of 4 MiB, which Go functions accept. */
export const LEAST_CALL_MEMORY = 16
const MOST_CALL_MEMORY = 2048
/** Node, gRPC and the server's own heap, with every place in its queue taken. */
const SERVER_BASE = 128

/** Fills in the sizes that were not given. Calls get `share` of the container's memory. */
export function serverSizes(given: Partial<ServerSizes>, containerMiB: number, share = 1 / 4): ServerSizes {
  const needed = (given.maxRecvMessageSize ?? 0) * MEMORY_PER_REQUEST
  const fitting = Math.min(Math.floor(containerMiB * share), MOST_CALL_MEMORY)
  const { maxCallMemory = Math.max(fitting, needed, LEAST_CALL_MEMORY) } = given
  if (maxCallMemory < needed) {
    throw new UsageError(
      `--max-call-memory must be ${needed} or more for a --max-recv-message-size of ${given.maxRecvMessageSize}, not ${maxCallMemory}`,
    )
  }
  const { maxRecvMessageSize = Math.min(Math.floor(maxCallMemory / MEMORY_PER_REQUEST), LARGEST_REQUEST) } = given
  return { maxRecvMessageSize, maxCallMemory }
}

/**
 * The most that a server of these sizes holds, apart from what its handler does. The calls' memory counts twice: ended
 * calls are garbage for a while, and the allocator keeps some of what is then freed.
 */
export function serverMemoryMiB({ maxCallMemory }: ServerSizes): number {
  return SERVER_BASE + 2 * maxCallMemory
}
