import { setTimeout as sleep } from 'node:timers/promises'
import type { Logger } from '@crossweave/runner'
import { CoreV1Api, CustomObjectsApi, type KubeConfig, Watch } from '@kubernetes/client-node'
import { type ClusterFile, MODULE_LABEL, type WatchedKind } from './cluster-modules.ts'
import { filesOf, KINDS, originOf, type WatchedObject } from './object-files.ts'

const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 10_000
/** What was last seen is served through a restart of the API server, but not for ever. */
const STALE_AFTER_MS = 60_000
const LIST_TIMEOUT_MS = 30_000
const WATCH_SECONDS = 300

export interface KindWatchOptions {
  config: KubeConfig
  kind: WatchedKind
  namespace: string | undefined
  logger: Logger
  signal: AbortSignal
  changed(): void
}

/**
 * Follows the labelled objects of one kind in one namespace, or in all. The client's own informer does not tell when
 * its cache is complete or has gone stale, which is what decides here whether a script may run.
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

  async #list(): Promise<string | undefined> {
    const { config, kind, namespace, signal, changed } = this.#options
    const timeout = sleep(LIST_TIMEOUT_MS, undefined, { signal, ref: false }).then(() => {
      throw new Error(`no answer in ${LIST_TIMEOUT_MS / 1000} s`)
    })
    const list = (await Promise.race([listObjects(config, kind, namespace), timeout])) as ObjectList
    this.#objects = new Map(list.items.map((object) => [originOf(kind, object), this.#read(object)]))
    this.unsynced = this.#failingSince = undefined
    changed()
    return list.metadata.resourceVersion
  }

  /** Resolves when the server ends the watch, as it does every few minutes. */
  #watch(resourceVersion: string | undefined): Promise<void> {
    const { config, kind, namespace, logger, signal, changed } = this.#options
    const { apiVersion } = KINDS[kind]
    const path = `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace ? `/namespaces/${namespace}` : ''}/${kind}`
    const query = { labelSelector: MODULE_LABEL, resourceVersion, timeoutSeconds: WATCH_SECONDS }
    const onEvent = (type: string, object: WatchedObject) => {
      if (type !== 'ADDED' && type !== 'MODIFIED' && type !== 'DELETED') return
      const origin = originOf(kind, object)
      if (type === 'DELETED') this.#objects.delete(origin)
      else this.#objects.set(origin, this.#read(object))
      logger.info(`Shared modules ${type.toLowerCase()}`, { origin })
      changed()
    }
    let stop = () => {}
    let overdue: NodeJS.Timeout | undefined
    return new Promise<void>((resolve, reject) => {
      let ended = false
      const onEnd = (error?: unknown) => {
        ended = true
        if (error) reject(error)
        else resolve()
      }
      new Watch(config).watch(path, query, onEvent, onEnd).then((request) => {
        if (ended) return
        stop = () => request.abort()
        if (signal.aborted) stop()
        signal.addEventListener('abort', stop)
        overdue = setTimeout(stop, WATCH_SECONDS * 1000 + LIST_TIMEOUT_MS)
      }, reject)
    }).finally(() => {
      clearTimeout(overdue)
      signal.removeEventListener('abort', stop)
    })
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
  metadata: { resourceVersion?: string }
  items: WatchedObject[]
}

function listObjects(config: KubeConfig, kind: WatchedKind, namespace: string | undefined): Promise<unknown> {
  const query = { labelSelector: MODULE_LABEL }
  const core = config.makeApiClient(CoreV1Api)
  if (kind === 'configmaps') {
    return namespace ? core.listNamespacedConfigMap({ ...query, namespace }) : core.listConfigMapForAllNamespaces(query)
  }
  if (kind === 'secrets') {
    return namespace ? core.listNamespacedSecret({ ...query, namespace }) : core.listSecretForAllNamespaces(query)
  }
  const [group, version] = KINDS[kind].apiVersion.split('/') as [string, string]
  return config.makeApiClient(CustomObjectsApi).listClusterCustomObject({ ...query, group, version, plural: kind })
}

/** The client's errors may quote a response's body, which may hold a Secret, so only their codes are passed on. */
function describeFailure(error: unknown): string {
  if (error instanceof SyntaxError) return 'the answer is not JSON'
  const { code, statusCode, message } = error as { code?: string | number; statusCode?: number; message?: string }
  const status = statusCode ?? (typeof code === 'number' ? code : undefined)
  if (status === 403) return "HTTP 403: the function's service account needs to list and watch them"
  if (status === 404) return 'HTTP 404: the cluster does not serve this kind'
  return status ? `HTTP ${status}` : String(code ?? message)
}
