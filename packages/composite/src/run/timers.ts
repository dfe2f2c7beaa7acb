import { Label, operations, raw } from '@crossweave/tracking'
import { method } from '../members/hosts.ts'
import type { Pass } from '../pass.ts'

type Timer = NodeJS.Timeout | NodeJS.Immediate

/** The timers of one pass. None may outlive it, and an error in one fails it. */
export class Timers {
  readonly #pending = new Map<unknown, { timer: Timer; clear(): void; started: Error }>()

  constructor(
    private readonly pass: Pass,
    private readonly fail: (error: unknown) => void,
  ) {}

  /** The global function of this name. */
  global(name: string): object {
    return method(this.pass, ([first, ...rest]) => {
      if (name.startsWith('clear')) return this.#clear(raw(first))
      if (name === 'queueMicrotask' || name === 'nextTick') return queueMicrotask(this.#callback(first, rest))
      return this.#start(name, first, rest)
    })
  }

  /** Clears every timer, and gives the error for one that the script left running. */
  stop(): Error | undefined {
    const left = [...this.#pending.values()].find(({ timer }) => timer.hasRef())
    for (const timer of [...this.#pending.keys()]) this.#clear(timer)
    return left?.started
  }

  #start(name: string, callback: unknown, args: unknown[]): Timer {
    if (this.pass.t.closed !== undefined) throw new Error(this.pass.t.closed)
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
    const control = t.control
    return () => {
      t.control = control
      try {
        operations.call(t, callback, undefined, args, 'The callback')
      } catch (error) {
        this.fail(error)
      } finally {
        t.control = Label.NONE
      }
    }
  }
}
