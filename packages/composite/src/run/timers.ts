import { isCompiled, operations, raw } from '@crossweave/tracking'
import { method } from '../members/hosts.ts'
import type { Pass } from '../pass.ts'

type Timer = NodeJS.Timeout | NodeJS.Immediate

/** The timers of one pass. None may outlive it, and an error in one fails it. */
export class Timers {
  readonly #globals = new Map<string, object>()
  readonly #pending = new Map<unknown, { timer: Timer; clear(): void; started: Error }>()

  constructor(
    private readonly pass: Pass,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** The global function of this name. */
  global(name: string): object {
    const known = this.#globals.get(name)
    if (known !== undefined) return known
    const created = method(this.pass, ([first, ...rest]) => {
      if (name.startsWith('clear')) return this.#clear(raw(first))
      if (name === 'queueMicrotask' || name === 'nextTick') return queueMicrotask(this.#callback(first, rest))
      return this.#start(name, first, rest)
    })
    this.#globals.set(name, created)
    return created
  }

  /** Clears every timer, and gives the error for one that the script left running. */
  stop(): Error | undefined {
    const left = [...this.#pending.values()].find(({ timer }) => timer.hasRef())
    for (const timer of [...this.#pending.keys()]) this.#clear(timer)
    return left?.started
  }

  #start(name: string, callback: unknown, args: unknown[]): Timer {
    this.pass.t.requireOpen()
    const run = this.#callback(callback, name === 'setImmediate' ? args : args.slice(1))
    const once = () => {
      this.#pending.delete(timer)
      run()
    }
    const delay = Number(raw(args[0])) || 0
    const timer: Timer =
      name === 'setImmediate'
        ? setImmediate(once)
        : name === 'setInterval'
          ? setInterval(run, delay)
          : setTimeout(once, delay)
    const clear = () =>
      name === 'setImmediate' ? clearImmediate(timer as NodeJS.Immediate) : clearTimeout(timer as NodeJS.Timeout)
    const started = new Error(`a timer (${name}) was still pending when compose() ended: await it, or clear it`)
    this.#pending.set(timer, { timer, clear, started })
    return timer
  }

  #clear(timer: unknown): void {
    this.#pending.get(timer)?.clear()
    this.#pending.delete(timer)
  }

  #callback(callback: unknown, args: unknown[]): () => void {
    const { t } = this.pass
    const { flow } = t
    // A timer that only resolves a promise runs none of the script.
    if (typeof raw(callback) === 'function' && isCompiled(raw(callback) as object)) t.tasks.start()
    return () => {
      try {
        t.enterLater(flow, () => operations.call(t, callback, undefined, args, 'The callback'))
      } catch (error) {
        this.fail(error)
      }
    }
  }
}
