import { type Handler, runFunction } from '@crossweave/runner'
import { addUsages } from './add-usages.ts'

/** The usages function, to call in process. */
export function createFunction(): { handler: Handler } {
  return { handler: (request, { logger }) => addUsages(request, logger) }
}

/** Serves the function over gRPC with the conventional flags, until SIGTERM. */
export function main(argv: string[]): Promise<void> {
  return runFunction({ name: 'function-usages', create: createFunction }, argv)
}
