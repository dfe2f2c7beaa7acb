import { holdsClasses } from '@crossweave/authoring/project'
import type { FunctionOptions } from '@crossweave/function-script'
import type { Step } from '@crossweave/pipeline'
import { connect, type FunctionClient, type FunctionInstance, type Logger, runHandler } from '@crossweave/runner'
import { runStandIn, type StandInName } from '@crossweave/stand-ins'
import { type BuiltinName, builtins } from './builtins.ts'
import type { Executable } from './executable.ts'
import type { Target } from './targets.ts'

/** Where a step's function runs: in this process, as one of ours, from a team's source or as a stand-in, or over gRPC. */
export type Runtime = { builtin: BuiltinName } | { entry: string } | { standIn: StandInName } | Target

/** The functions of one command. Each is started or dialled once, when it is first needed. */
export class Functions {
  readonly #options: FunctionOptions & { logger: Logger }
  readonly #instances = new Map<string, Promise<FunctionInstance>>()
  readonly #clients = new Map<string, FunctionClient>()
  readonly #executables = new Map<string, Executable>()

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
    if ('standIn' in runtime) return runStandIn(runtime.standIn, request, { logger: this.#options.logger, signal })
    if ('executable' in runtime) return this.#runExecutable(runtime.executable, step, request, signal)
    if ('entry' in runtime) {
      const { handler } = await this.#startOwn(runtime.entry, step)
      return runHandler(handler, request, { logger: this.#options.logger, signal })
    }
    try {
      return await this.#dial(runtime.target).run(request, { signal })
    } catch (cause) {
      const where = `function "${step.functionName}" at ${runtime.target}`
      const what = isUnavailable(cause)
        ? 'nothing answers there; start the function with --insecure'
        : (cause as Error).message
      throw new Error(`step "${step.name}" could not call ${where}: ${what}`, { cause })
    }
  }

  #dial(target: string): FunctionClient {
    const client = this.#clients.get(target) ?? connect(target)
    this.#clients.set(target, client)
    return client
  }

  /** One that has ended is started again, as the next run of `--watch` may find it mended. */
  async #runExecutable(path: string, step: Step, request: Uint8Array, signal?: AbortSignal): Promise<Uint8Array> {
    const { Executable } = await import('./executable.ts')
    const known = this.#executables.get(path)
    const executable = known && !known.hasEnded ? known : new Executable(path)
    this.#executables.set(path, executable)
    try {
      return await this.#dial(await unlessAborted(executable.address, signal)).run(request, { signal })
    } catch (cause) {
      const what = isUnavailable(cause) ? `it stopped answering${await executable.stop()}` : (cause as Error).message
      throw new Error(`step "${step.name}" could not call function "${step.functionName}" in ${path}: ${what}`, {
        cause,
      })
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
    await Promise.allSettled([
      ...[...this.#instances.values()].map(async (instance) => (await instance).close?.()),
      ...[...this.#executables.values()].map((executable) => executable.stop()),
    ])
  }
}

function isUnavailable(error: unknown): boolean {
  return (error as { code?: number }).code === 14
}

function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    promise.then(resolve, reject)
    signal?.throwIfAborted()
    signal?.addEventListener('abort', () => reject(signal.reason), { once: true })
  })
}
