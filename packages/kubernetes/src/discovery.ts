import { ApiError } from '@crossweave/resource'
import type { Send } from './connection.ts'

/** A kind that a cluster serves. */
export interface KindInfo {
  apiVersion: string
  kind: string
  plural: string
  namespaced: boolean
  /** As in `kubectl get composite`. */
  categories?: string[]
  shortNames?: string[]
}

interface ResourceList {
  resources?: { name: string; kind: string; namespaced: boolean; categories?: string[]; shortNames?: string[] }[]
}

export class Discovery {
  readonly #send: Send
  readonly #served = new Map<string, Promise<KindInfo[]>>()

  constructor(send: Send) {
    this.#send = send
  }

  async kindInfo(apiVersion: string, kind: string): Promise<KindInfo> {
    const find = (kinds: KindInfo[] | undefined) => kinds?.find((info) => info.kind === kind)
    // A miss asks again, as the kind may have been installed since.
    const info = find(await this.#served.get(apiVersion)) ?? find(await this.#refresh(apiVersion))
    if (info) return info
    throw new ApiError(`the cluster serves no kind ${kind} in ${apiVersion}`, { code: 404, reason: 'NoKindMatch' })
  }

  async kinds(): Promise<KindInfo[]> {
    const { groups } = await this.#send<{ groups: { versions: { groupVersion: string }[] }[] }>('GET', '/apis')
    const apiVersions = ['v1', ...groups.flatMap(({ versions }) => versions.map((each) => each.groupVersion))]
    // An aggregated API that is down, as metrics servers often are, must not hide the rest.
    const lists = apiVersions.map((apiVersion) => this.#refresh(apiVersion).catch(emptyOn(503)))
    return (await Promise.all(lists)).flat()
  }

  #refresh(apiVersion: string): Promise<KindInfo[]> {
    const kinds = this.#send<ResourceList>('GET', apiPath(apiVersion))
      .then(({ resources = [] }) =>
        resources
          .filter(({ name }) => !name.includes('/'))
          .map(({ name, kind, namespaced, categories, shortNames }) => ({
            apiVersion,
            kind,
            plural: name,
            namespaced,
            ...(categories && { categories }),
            ...(shortNames && { shortNames }),
          })),
      )
      .catch(emptyOn(404))
    this.#served.set(
      apiVersion,
      kinds.catch(() => []),
    )
    return kinds
  }
}

export function apiPath(apiVersion: string): string {
  const parts = apiVersion.split('/')
  if (parts.length > 2) throw new TypeError(`${JSON.stringify(apiVersion)} is not an apiVersion`)
  return `/${parts.length === 1 ? 'api' : 'apis'}/${parts.map(pathSegment).join('/')}`
}

/** A name must not be able to address anything but its own object. */
export function pathSegment(name: string): string {
  if (!name || name === '.' || name === '..' || /[/%]/.test(name)) {
    throw new TypeError(`${JSON.stringify(name)} is not a Kubernetes name`)
  }
  return encodeURIComponent(name)
}

function emptyOn(code: number): (error: unknown) => KindInfo[] {
  return (error) => {
    if (error instanceof ApiError && error.code === code) return []
    throw error
  }
}
