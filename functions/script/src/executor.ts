import { crc32 } from 'node:zlib'
import type { FunctionRequest } from '@crossweave/proto'
import type { Call, Handler, Logger } from '@crossweave/runner'
import { timeLimitMessage } from './limits.ts'
import type { ClusterModules } from './modules/cluster-modules.ts'
import { Pool } from './pool/pool.ts'
import type { ScriptSettings } from './script-runner.ts'
import type { PoolSizes } from './sizing.ts'

/** Somewhere to run scripts. */
export interface Executor {
  run(request: FunctionRequest, script: string, call: Call): ReturnType<Handler>
  close(): Promise<void>
}

export interface ExecutorOptions extends PoolSizes {
  settings: ScriptSettings
  logger: Logger
  cluster(): ClusterModules | undefined
}

export function pooledExecutor({ settings, limits, logger, cluster, ...sizes }: ExecutorOptions): Executor {
  const pool = new Pool({
    ...sizes,
    // Whoever bundles this package emits the worker under the same name, beside this code.
    entry: new URL('./script-worker.js', import.meta.url),
    settings: {
      ...settings,
      maxMemoryMiB: limits.maxMemoryMiB,
      idleSeconds: limits.workerIdleSeconds,
      parentPid: process.pid,
    },
    limits,
    logger,
    cluster,
  })
  return {
    run(request, text, { logger, signal }) {
      const metadata = request.observed.composite?.resource.structAt('metadata')
      const script = crc32(text)
      const subject = crc32(metadata?.stringAt('uid') ?? metadata?.stringAt('name') ?? '', script)
      return pool.run({ request: request.bytes, script, subject, logger, signal })
    },
    close: () => pool.close(),
  }
}

export function inProcessExecutor({ settings, limits, cluster }: ExecutorOptions): Executor {
  const runner = import('./script-runner.ts').then(({ createScriptRunner }) => createScriptRunner(settings))
  return {
    async run(request, _, { logger, signal }) {
      const runScript = await runner
      signal.throwIfAborted()
      const stop = new AbortController()
      const cancel = () => stop.abort(new Error('The call was cancelled'))
      const timer = setTimeout(() => stop.abort(new Error(timeLimitMessage(limits))), limits.timeoutSeconds * 1000)
      signal.addEventListener('abort', cancel)
      try {
        return await runScript(request, { logger, signal: stop.signal, cluster: cluster() })
      } finally {
        clearTimeout(timer)
        signal.removeEventListener('abort', cancel)
      }
    },
    async close() {},
  }
}
