import { parentPort, Worker, workerData } from 'node:worker_threads'
import { InputError } from '@crossweave/pipeline/files'
import type { Fault, Searcher } from './search.ts'

type Call = { method: 'trial'; args: [number, number] } | { method: 'shrink'; args: [Fault] } | { method: 'close' }
type Reply = { value: unknown } | { error: { message: string; stack?: string; isInput: boolean } }

export interface SearcherThread<F extends Fault, Facts> {
  searcher: Promise<Searcher<F, Facts>>
  close(): Promise<void>
}

/** How long a thread may take to end its functions. */
const CLOSE_MS = 3000

/** Starts a module that calls `serveSearcher`, and gives it `data`. */
export function startSearcher<F extends Fault, Facts>(module: URL, data: unknown): SearcherThread<F, Facts> {
  // What it would print, the main thread prints too.
  const worker = new Worker(module, { workerData: data, stdout: true, stderr: true })
  for (const stream of [worker.stdout, worker.stderr]) stream.resume()
  const pending: { resolve(value: unknown): void; reject(error: Error): void }[] = []
  const reply = <T>() =>
    new Promise<T>((resolve, reject) => pending.push({ resolve: resolve as (value: unknown) => void, reject }))
  const call = <T>(message: Call) => {
    worker.postMessage(message)
    return reply<T>()
  }
  worker.on('message', (message: Reply) => {
    const caller = pending.shift()
    if ('value' in message) return caller?.resolve(message.value)
    const { isInput, message: text, stack } = message.error
    caller?.reject(isInput ? new InputError(text) : Object.assign(new Error(text), { stack }))
  })
  worker.on('error', (error: Error) => {
    for (const caller of pending.splice(0)) caller.reject(error)
  })
  const exited = new Promise((resolve) => worker.once('exit', resolve))
  const searcher = reply().then(
    (): Searcher<F, Facts> => ({
      trial: (...args) => call({ method: 'trial', args }),
      shrink: (...args) => call({ method: 'shrink', args }),
    }),
  )
  // The main thread may fail first, on the same input, and never ask for this one.
  searcher.catch(() => {})
  return {
    searcher,
    async close() {
      worker.postMessage({ method: 'close' } satisfies Call)
      const timer = setTimeout(() => worker.terminate(), CLOSE_MS)
      await exited
      clearTimeout(timer)
    },
  }
}

/** The other side of `startSearcher`. What `create` hands to `onClose` is called before the thread ends. */
export async function serveSearcher<Data, F extends Fault, Facts>(
  create: (data: Data, onClose: (close: () => Promise<void>) => void) => Promise<Searcher<F, Facts>>,
): Promise<void> {
  const closers: (() => Promise<void>)[] = []
  const starting = create(workerData as Data, (close) => closers.push(close))
  parentPort?.on('message', async (call: Call) => {
    if (call.method === 'close') {
      await Promise.allSettled(closers.map((close) => close()))
      process.exit()
    }
    const searcher = await starting
    await answer(call.method === 'trial' ? searcher.trial(...call.args) : searcher.shrink(call.args[0] as F))
  })
  await answer(starting.then(() => undefined))
}

async function answer(work: Promise<unknown>): Promise<void> {
  const reply = await work.then(
    (value): Reply => ({ value }),
    (error: Error): Reply => ({
      error: { message: error.message, stack: error.stack, isInput: error instanceof InputError },
    }),
  )
  parentPort?.postMessage(reply)
}
