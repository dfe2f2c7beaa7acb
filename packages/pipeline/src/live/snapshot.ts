import type { ClusterReader } from '@crossweave/kubernetes'
import type { JsonObject } from '@crossweave/proto'
import { ApiError, type KubeObject, keyOf, type ListQuery, type ObjectKey, type Reader } from '@crossweave/resource'

/** From this many objects of a kind on, to list the kind costs less than to get each. */
const WORTH_LISTING = 50
const KINDS_AT_ONCE = 4

/** A cluster as a run over many XRs sees it: nothing is read twice, and a kind of which much is wanted is read in pages. */
export class Snapshot implements Reader {
  /** As JSON text, which takes a fraction of the memory and gives each reader a copy. */
  readonly #answers = new Map<string, Promise<string>>()
  readonly #documents = new Map<string, Promise<JsonObject>>()

  constructor(private readonly cluster: ClusterReader) {}

  get(key: ObjectKey): Promise<KubeObject> {
    return this.#once(slotOf(key), () => this.cluster.get(key))
  }

  list(query: ListQuery): Promise<KubeObject[]> {
    return this.#once(JSON.stringify(query), () => this.cluster.list(query))
  }

  openApi(apiVersion: string): Promise<JsonObject> {
    const document = this.#documents.get(apiVersion) ?? this.cluster.openApi(apiVersion)
    this.#documents.set(apiVersion, document)
    return document
  }

  /** Reads ahead. What it does not find, or cannot list, is asked for by name when it is wanted. */
  async load(keys: readonly ObjectKey[], onRead: (count: number) => void): Promise<void> {
    const kinds = new Map<string, ObjectKey[]>()
    for (const key of keys) {
      const id = `${key.apiVersion} ${key.kind}`
      if (!kinds.get(id)?.push(key)) kinds.set(id, [key])
    }
    const waiting = [...kinds.values()].filter((ofKind) => ofKind.length >= WORTH_LISTING)
    let count = 0
    const onPage = (found: number) => {
      count += found
      onRead(count)
    }
    const work = async () => {
      for (let ofKind = waiting.pop(); ofKind; ofKind = waiting.pop()) {
        await this.#loadKind(ofKind, onPage).catch((error) => {
          if (!(error instanceof ApiError)) throw error
        })
      }
    }
    await Promise.all(Array.from({ length: KINDS_AT_ONCE }, work))
  }

  async #loadKind(keys: readonly ObjectKey[], onPage: (found: number) => void): Promise<void> {
    const { apiVersion, kind, namespace } = keys[0] as ObjectKey
    const wanted = new Set(keys.map(slotOf))
    const query = { apiVersion, kind, ...(keys.every((key) => key.namespace === namespace) && { namespace }) }
    for await (const page of this.cluster.pages(query)) {
      const found = page.filter((object) => wanted.has(slotOf(keyOf(object))))
      for (const object of found) this.#answers.set(slotOf(keyOf(object)), Promise.resolve(JSON.stringify(object)))
      onPage(found.length)
    }
  }

  async #once<T>(slot: string, read: () => Promise<T>): Promise<T> {
    const answer = this.#answers.get(slot) ?? read().then((value) => JSON.stringify(value))
    this.#answers.set(slot, answer)
    return JSON.parse(await answer)
  }
}

function slotOf({ apiVersion, kind, namespace = '', name }: ObjectKey): string {
  return `${apiVersion} ${kind} ${namespace}/${name}`
}
