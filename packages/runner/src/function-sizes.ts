import type { ContainerLimits } from './container.ts'
import { flagName } from './flags.ts'
import type { Logger } from './logger.ts'
import { type ServerSizes, serverMemoryMiB, serverSizes } from './server-sizes.ts'

export interface FunctionSizes {
  server: ServerSizes
  /** The function's other sizes, keyed as their flags are. */
  own?: Record<string, number>
  /** The most that the function holds at these sizes. */
  neededMiB: number
}

/** The sizes of a server that has the container to itself. */
export function sizesAlone(given: Partial<ServerSizes>, { memoryMiB }: ContainerLimits): FunctionSizes {
  const server = serverSizes(given, memoryMiB)
  return { server, neededMiB: serverMemoryMiB(server) }
}

/** For the log. */
export function describeSizes({ server, own, neededMiB }: FunctionSizes, { memoryMiB, cpus }: ContainerLimits) {
  return { ...own, ...server, neededMiB, containerMiB: memoryMiB, containerCpus: cpus }
}

/** Only a warning, because flags win and most loads never reach every limit at once. */
export function warnIfTooLarge(sizes: FunctionSizes, { memoryMiB }: ContainerLimits, logger: Logger): void {
  if (sizes.neededMiB <= memoryMiB) return
  const flags = Object.entries({ ...sizes.own, ...sizes.server }).map(([key, value]) => `--${flagName(key)}=${value}`)
  logger.warn(
    `with ${flags.join(' ')} the function can take ${sizes.neededMiB} MiB, but its container has ${memoryMiB} MiB ` +
      'and may be killed under load: raise its memory limit, or leave out any of these flags that you gave',
  )
}
