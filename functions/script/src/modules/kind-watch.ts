import { setTimeout as sleep } from 'node:timers/promises'
import { apiPath, type Connection } from '@crossweave/kubernetes'
import { ApiError } from '@crossweave/resource'
import type { Logger } from '@crossweave/runner'
import { type ClusterFile, MODULE_LABEL, type WatchedKind } from './cluster-modules.ts'
import { filesOf, KINDS, originOf, type WatchedObject } from './object-files.ts'

const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 10_000
/** What was last seen is served through a restart of the API server, but not for ever. */
const STALE_AFTER_MS = 60_000
const WATCH_SECONDS = 300

export interface KindWatchOptions {
  connection: Connection
  kind: WatchedKind
  namespace: string | undefined
  logger: Logger
  signal: AbortSignal
  changed(): void
}

/**
 * Follows the labelled objects of one kind in one namespace, or in all. It tells when what it has is incomplete or has
 * gone stale, which decides whether a script may run.
 */
export class KindWatch {
  /** Why the files may be incomplete, or undefined when they are not. */
  unsynced: string | undefined
  /** Resolves when the first list has succeeded or failed. */
  readonly tried: Promise<void>
  readonly #options: KindWatchOptions
  readonly #name: string
  #objects = new Map<string, ClusterFile[]>()
  #failingSince: number | undefined

  constructor(options: KindWatchOptions) {
    this.#options = options
    this.#name = `${KINDS[options.kind].kind}s${options.namespace ? ` in ${options.namespace}` : ''}`
    this.unsynced = `the watch of ${this.#name} has not synced yet`
    this.tried = new Promise((resolve) => void this.#follow(resolve))
  }

  files(): ClusterFile[] {
    return [...this.#objects.values()].flat()
  }

  async #follow(tried: () => void): Promise<void> {
    const { signal } = this.#options
    for (let retry = FIRST_RETRY_MS; !signal.aborted; retry = Math.min(retry * 2, LAST_RETRY_MS)) {
      try {
        const resourceVersion = await this.#list()
        tried()
        const began = Date.now()
        await this.#watch(resourceVersion)
        if (Date.now() - began > LAST_RETRY_MS) retry = FIRST_RETRY_MS
      } catch (error) {
        if (!signal.aborted) this.#failed(error)
        tried()
      }
      await sleep(retry, undefined, { signal }).catch(() => {})
    }
  }

  async #list(): Promise<string> {
    const { connection, kind, signal, changed } = this.#options
    const list = await connection.send<ObjectList>('GET', this.#path({}), undefined, signal)
    this.#objects = new Map(list.items.map((object) => [originOf(kind, object), this.#read(object)]))
    this.unsynced = this.#failingSince = undefined
    changed()
    return list.metadata.resourceVersion
  }

  /** Resolves when the server ends the watch, as it does every few minutes. */
  async #watch(resourceVersion: string): Promise<void> {
    const { connection, kind, logger, signal, changed } = this.#options
    const path = this.#path({ watch: 'true', resourceVersion, timeoutSeconds: String(WATCH_SECONDS) })
    for await (const { type, object } of connection.watch<WatchedObject>(path, signal)) {
      if (type !== 'ADDED' && type !== 'MODIFIED' && type !== 'DELETED') continue
      const origin = originOf(kind, object)
      if (type === 'DELETED') this.#objects.delete(origin)
      else this.#objects.set(origin, this.#read(object))
      logger.info(`Shared modules ${type.toLowerCase()}`, { origin })
      changed()
    }
  }

  #path(query: Record<string, string>): string {
    const { kind, namespace } = this.#options
    const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : ''
    return `${apiPath(KINDS[kind].apiVersion)}${scope}/${kind}?${new URLSearchParams({ labelSelector: MODULE_LABEL, ...query })}`
  }

  #read(object: WatchedObject): ClusterFile[] {
    const { kind, logger } = this.#options
    const { files, ignored } = filesOf(kind, object)
    if (ignored.length > 0) logger.warn('These are not file names', { origin: originOf(kind, object), ignored })
    return files
  }

  #failed(error: unknown): void {
    const reason = describeFailure(error)
    this.#options.logger.warn(`Cannot watch ${this.#name} for shared modules`, { reason })
    this.#failingSince ??= Date.now()
    if (!this.unsynced && Date.now() - this.#failingSince < STALE_AFTER_MS) return
    this.unsynced = `the watch of ${this.#name} is not synced (${reason})`
    this.#options.changed()
  }
}

interface ObjectList {
  metadata: { resourceVersion: string }
  items: WatchedObject[]
}

/** The server's messages may quote an object, which may be a Secret, so only their codes are passed on. */
function describeFailure(error: unknown): string {
  if (!(error instanceof ApiError)) return (error as Error).message
  if (error.code === 200) return 'the answer is not JSON'
  if (error.code === 403) return "HTTP 403: the function's service account needs to list and watch them"
  if (error.code === 404) return 'HTTP 404: the cluster does not serve this kind'
  return `HTTP ${error.code}`
}
