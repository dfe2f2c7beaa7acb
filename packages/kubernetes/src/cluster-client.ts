import type { JsonObject } from '@crossweave/proto'
import {
  ApiError,
  type Client,
  type KubeObject,
  keyOf,
  type ListQuery,
  metadataOf,
  type ObjectKey,
  type Reader,
  typeOf,
} from '@crossweave/resource'
import { openConnection, type Send } from './connection.ts'
import { apiPath, Discovery, type KindInfo, pathSegment } from './discovery.ts'
import type { ClusterOptions } from './kubeconfig.ts'

export interface ClusterQuery extends ListQuery {
  /** A field selector. Each kind has its own few fields that can be selected by. */
  matchFields?: Readonly<Record<string, string>>
}

export interface ClusterReader extends Reader {
  list(query: ClusterQuery): Promise<KubeObject[]>
  /** The context's namespace, or `default`. No call uses it unless it is passed in. */
  readonly namespace: string
  /** Throws an `ApiError` with the reason `NoKindMatch` if the cluster does not serve the kind. */
  kindInfo(apiVersion: string, kind: string): Promise<KindInfo>
  /** Every kind in every served version, a group's preferred version first. */
  kinds(): Promise<KindInfo[]>
  /** What `list` gives, a page at a time, for a kind whose objects are too many to hold. */
  pages(query: ClusterQuery): AsyncIterable<KubeObject[]>
  /** The OpenAPI v3 document of a group version. One that is not served is `NotFound`. */
  openApi(apiVersion: string): Promise<JsonObject>
}

export interface ClusterClient extends ClusterReader, Omit<Client, 'list'> {}

const PAGE_SIZE = 500

/** A view of a cluster that has no means of writing to it. Nothing is sent until the first call. */
export async function connectReadOnly(options?: ClusterOptions): Promise<ClusterReader> {
  return (await open(options)).reader
}

/** A client for a cluster. Nothing is sent until the first call. */
export async function connectCluster(options?: ClusterOptions): Promise<ClusterClient> {
  const { reader, send } = await open(options)
  return {
    ...reader,
    async create(object) {
      const { apiVersion, kind } = typeOf(object)
      const info = await reader.kindInfo(apiVersion, kind)
      return send('POST', ownCollectionPath(info, metadataOf(object).namespace), object)
    },
    update: async (object) => send('PUT', await objectPath(reader, keyOf(object)), object),
    patch: async (key, patch, { subresource } = {}) =>
      send('PATCH', (await objectPath(reader, key)) + (subresource ? `/${subresource}` : ''), patch),
    async delete(key) {
      await send('DELETE', `${await objectPath(reader, key)}?propagationPolicy=Background`)
    },
  }
}

async function open(options: ClusterOptions | undefined): Promise<{ reader: ClusterReader; send: Send }> {
  const { namespace, send } = await openConnection(options)
  const discovery = new Discovery(send)
  const reader: ClusterReader = {
    namespace,
    kindInfo: (apiVersion, kind) => discovery.kindInfo(apiVersion, kind),
    kinds: () => discovery.kinds(),
    openApi: (apiVersion) => openApi(send, apiVersion),
    get: async (key) => send('GET', await objectPath(reader, key)),
    pages: (query) => pages(send, discovery, query),
    async list(query) {
      const objects: KubeObject[] = []
      for await (const page of reader.pages(query)) objects.push(...page)
      return objects
    },
  }
  return { reader, send }
}

async function openApi(send: Send, apiVersion: string): Promise<JsonObject> {
  try {
    return await send('GET', `/openapi/v3${apiPath(apiVersion)}`)
  } catch (error) {
    // Here the API server sends no Status with its 404.
    if (!(error instanceof ApiError) || error.code !== 404) throw error
    throw new ApiError(`the cluster serves no ${apiVersion}`, { code: 404, reason: 'NotFound' })
  }
}

async function* pages(send: Send, discovery: Discovery, wanted: ClusterQuery) {
  const { apiVersion, kind, namespace, matchLabels = {}, matchFields } = wanted
  const info = await discovery.kindInfo(apiVersion, kind)
  const query = new URLSearchParams({ limit: String(PAGE_SIZE), labelSelector: labelSelector(matchLabels) })
  if (matchFields) query.set('fieldSelector', labelSelector(matchFields))
  do {
    const path = `${collectionPath(info, namespace)}?${query}`
    const page = await send<{ items: KubeObject[]; metadata: { continue?: string } }>('GET', path)
    // The items of a built-in kind come without their type.
    yield page.items.map((item): KubeObject => ({ ...item, apiVersion, kind }))
    query.set('continue', page.metadata.continue ?? '')
  } while (query.get('continue'))
}

function labelSelector(matchLabels: Readonly<Record<string, string>>): string {
  const terms = Object.entries(matchLabels).map(([key, value]) => {
    // Other characters are operators in a selector, and would change what it selects.
    if (/^[\w./-]+$/.test(key) && /^[\w.-]*$/.test(value)) return `${key}=${value}`
    throw new TypeError(`${JSON.stringify(`${key}=${value}`)} is not a Kubernetes label`)
  })
  return terms.join(',')
}

async function objectPath(reader: ClusterReader, { apiVersion, kind, name, namespace }: ObjectKey): Promise<string> {
  return `${ownCollectionPath(await reader.kindInfo(apiVersion, kind), namespace)}/${pathSegment(name)}`
}

function ownCollectionPath(info: KindInfo, namespace: string | undefined): string {
  if (info.namespaced && !namespace) throw new TypeError(`a ${info.kind} is namespaced, but no namespace was given`)
  return collectionPath(info, namespace)
}

function collectionPath({ apiVersion, plural, namespaced }: KindInfo, namespace: string | undefined): string {
  return `${apiPath(apiVersion)}${namespaced && namespace ? `/namespaces/${pathSegment(namespace)}` : ''}/${plural}`
}
