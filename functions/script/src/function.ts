import { fatalResponse } from '@crossweave/proto'
import { firstFew } from '@crossweave/resource'
import {
  containerLimits,
  describeProblem,
  type FunctionSizes,
  type Handler,
  readInput,
  silentLogger,
} from '@crossweave/runner'
import { ownClassFor } from './composites.ts'
import { inProcessExecutor, pooledExecutor } from './executor.ts'
import { findScriptText } from './find-script.ts'
import { inputSchema, outlineOf, ownInputSchema } from './input.ts'
import { startWatch } from './modules/lazy-watch.ts'
import { type FunctionOptions, scriptSettings } from './options.ts'
import { chooseSizes } from './sizing.ts'
import { stepLogger } from './step-logger.ts'

export interface ScriptFunction {
  handler: Handler
  /** Ends the workers and the watches. Idle workers keep no process alive, but watches do. */
  close(): Promise<void>
  /** How the container's memory is divided. `runFunction` sizes its server by this. */
  sizes?: FunctionSizes
}

/** The script function. Its first worker starts at once, so call this early and load other things meanwhile. */
export function createFunction(options: FunctionOptions = {}): ScriptFunction {
  const { isolation = 'pool', logger = silentLogger, watchModules: kinds = [], watchNamespaces = [] } = options
  const settings = scriptSettings(options)
  const createExecutor = isolation === 'none' ? inProcessExecutor : pooledExecutor
  const { server, neededMiB, ...pool } = chooseSizes(options, containerLimits(), settings.watching)
  const own = { maxWorkers: pool.limits.maxWorkers, maxScriptMemory: pool.limits.maxMemoryMiB }
  const executor = createExecutor({ ...pool, settings, logger, cluster: () => watch?.current() })
  const watch = settings.watching ? startWatch({ kinds, namespaces: watchNamespaces, logger }) : undefined

  return {
    sizes: isolation === 'none' ? undefined : { server, own, neededMiB },
    async handler(request, call) {
      const { input } = request
      let logger = call.logger
      try {
        const own = ownClassFor(request, settings.composites)
        const { problems } = readInput(own ? ownInputSchema : inputSchema, outlineOf(input))
        if (problems)
          throw new Error(`The step's input is invalid: ${firstFew(problems.map(describeProblem), 5).join('; ')}`)
        logger = stepLogger(logger, input?.stringAt('step'))
        const script = own ? `class ${own.kind}` : findScriptText(request, settings.allowInlined)
        if (watch) await watch.started
        return await executor.run(request, script, { logger, signal: call.signal })
      } catch (error) {
        const { message } = error as Error
        const composite = request.observed.composite?.resource.stringAt('metadata', 'name')
        logger[call.signal.aborted ? 'debug' : 'warn'](message, { composite })
        return fatalResponse(request, message)
      }
    },
    close() {
      watch?.close()
      return executor.close()
    },
  }
}
