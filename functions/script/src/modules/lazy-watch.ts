import { setTimeout as sleep } from 'node:timers/promises'
import type { ClusterModules } from './cluster-modules.ts'
import type { WatchOptions } from './watch.ts'

/** Calls that come as the function starts wait this long for the watches, rather than fail and be retried. */
const FIRST_SYNC_MS = 5000

export interface LazyWatch {
  current(): ClusterModules
  started: Promise<unknown>
  close(): void
}

/** Starts the watches in the background, and loads the Kubernetes client only then. */
export function startWatch(options: Omit<WatchOptions, 'signal'>): LazyWatch {
  const stop = new AbortController()
  const unsynced = (reason: string) => {
    const modules = { files: [], unsynced: reason }
    return (): ClusterModules => modules
  }
  let current = unsynced('the watches have not started yet')
  const started = import('./watch.ts')
    .then(async ({ watchModules }) => {
      const watch = await watchModules({ ...options, signal: stop.signal })
      current = watch.current
      return Promise.race([watch.tried, sleep(FIRST_SYNC_MS, undefined, { ref: false })])
    })
    .catch(({ message: reason }: Error) => {
      options.logger.error('Cannot watch for shared modules', { reason })
      current = unsynced(`the watches cannot start (${reason})`)
    })
  return { current: () => current(), started, close: () => stop.abort() }
}
