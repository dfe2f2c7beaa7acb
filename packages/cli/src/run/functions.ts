import { holdsClasses } from '@crossweave/authoring/project'
import type { FunctionOptions } from '@crossweave/function-script'
import type { Step } from '@crossweave/pipeline'
import { connect, type FunctionClient, type FunctionInstance, type Logger, runHandler } from '@crossweave/runner'
import { type BuiltinName, builtins } from './builtins.ts'

/** Where a step's function runs: in this process, as one of ours or from a team's source, or at a gRPC target. */
export type Runtime = { builtin: BuiltinName } | { entry: string } | { target: string }

/** The functions of one command. Each is started or dialled once, when it is first needed. */
export class Functions {
  readonly #options: FunctionOptions & { logger: Logger }
  readonly #instances = new Map<string, Promise<FunctionInstance>>()
  readonly #clients = new Map<string, FunctionClient>()

  constructor(options: FunctionOptions & { logger: Logger }) {
    this.#options = options
  }

  /** The script function forks its worker as it starts, so starting it early lets the two processes load side by side. */
  start(name: BuiltinName): Promise<FunctionInstance> {
    const instance = this.#instances.get(name) ?? builtins[name]().then((fn) => fn.createFunction(this.#options))
    this.#instances.set(name, instance)
    return instance
  }

  async call(name: BuiltinName, request: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> {
    const { handler } = await this.start(name)
    return runHandler(handler, request, { logger: this.#options.logger, signal })
  }

  async run(runtime: Runtime, step: Step, request: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> {
    if ('builtin' in runtime) return this.call(runtime.builtin, request, signal)
    if ('entry' in runtime) {
      const { handler } = await this.#startOwn(runtime.entry, step)
      return runHandler(handler, request, { logger: this.#options.logger, signal })
    }
    const client = this.#clients.get(runtime.target) ?? connect(runtime.target)
    this.#clients.set(runtime.target, client)
    try {
      return await client.run(request, { signal })
    } catch (cause) {
      const where = `function "${step.functionName}" at ${runtime.target}`
      const isUnavailable = (cause as { code?: number }).code === 14
      const what = isUnavailable
        ? 'nothing answers there; start the function with --insecure'
        : (cause as Error).message
      throw new Error(`step "${step.name}" could not call ${where}: ${what}`, { cause })
    }
  }

  /** A failure is not kept, as the next run of `--watch` may find the source mended. */
  async #startOwn(entry: string, step: Step): Promise<FunctionInstance> {
    if (!this.#instances.has(entry) && !(await holdsClasses(entry))) {
      throw new Error(
        `step "${step.name}" calls the program ${entry}. Start it with crossweave serve FOLDER --insecure, and pass a ` +
          'file with its Function, annotated render.crossplane.io/runtime: Development',
      )
    }
    const options = { ...this.#options, composites: entry }
    const instance = this.#instances.get(entry) ?? builtins.script().then((fn) => fn.createFunction(options))
    this.#instances.set(entry, instance)
    return instance
  }

  async close(): Promise<void> {
    for (const client of this.#clients.values()) client.close()
    await Promise.allSettled([...this.#instances.values()].map(async (instance) => (await instance).close?.()))
  }
}
