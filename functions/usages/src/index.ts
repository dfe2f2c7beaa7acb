import { type Handler, runFunction } from '@crossweave/runner'
import { addUsages } from './add-usages.ts'

/** The usages function, to call in process. */
export function createFunction(): { handler: Handler } {
  return { handler: (request, { logger }) => addUsages(request, logger) }
}

/** Serves the function over gRPC with the conventional flags, until SIGTERM. */
export function main(argv: string[]): Promise<void> {
  // The heap is so small beside a large request that V8 would mark all of it on every third call, which costs a fifth of
  // the time. This is the most that V8 would let it grow by itself.
  process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=300')
  return runFunction({ name: 'function-usages', create: createFunction }, argv)
}
