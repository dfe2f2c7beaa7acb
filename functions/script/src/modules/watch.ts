import { setMaxListeners } from 'node:events'
import { openConnection } from '@crossweave/kubernetes'
import type { Logger } from '@crossweave/runner'
import type { ClusterModules, WatchedKind } from './cluster-modules.ts'
import { KindWatch } from './kind-watch.ts'
import { KINDS } from './object-files.ts'

export interface WatchOptions {
  kinds: readonly WatchedKind[]
  /** Limits ConfigMaps and Secrets to these. */
  namespaces: readonly string[]
  logger: Logger
  signal: AbortSignal
}

export interface ModuleWatch {
  /** The same object for as long as nothing changes. */
  current(): ClusterModules
  /** Resolves when every watch has synced or failed once. */
  tried: Promise<unknown>
}

/** Watches the cluster for shared modules until the signal is aborted. */
export async function watchModules({ kinds, namespaces, logger, signal }: WatchOptions): Promise<ModuleWatch> {
  const connection = await openConnection()
  setMaxListeners(0, signal)
  let snapshot: ClusterModules | undefined
  const changed = () => {
    snapshot = undefined
  }
  const watches = [...new Set(kinds)].flatMap((kind) => {
    const places = KINDS[kind].namespaced && namespaces.length > 0 ? [...new Set(namespaces)] : [undefined]
    return places.map((namespace) => new KindWatch({ connection, kind, namespace, logger, signal, changed }))
  })
  return {
    current: () =>
      (snapshot ??= {
        files: watches.flatMap((watch) => watch.files()),
        unsynced: watches.find((watch) => watch.unsynced)?.unsynced,
      }),
    tried: Promise.all(watches.map((watch) => watch.tried)),
  }
}
