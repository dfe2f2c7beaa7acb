import { type Handler, runFunction } from '@crossweave/runner'
import { transform } from './transform.ts'

/** The status function, to call in process. */
export function createFunction(): { handler: Handler } {
  return { handler: (request, { logger }) => transform(request, logger) }
}

/** Serves the function over gRPC with the conventional flags, until SIGTERM. */
export function main(argv: string[]): Promise<void> {
  return runFunction({ name: 'function-status', create: createFunction }, argv)
}
