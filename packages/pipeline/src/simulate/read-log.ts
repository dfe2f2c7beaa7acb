import type { ObjectKey, Reader } from '@crossweave/resource'
import { identityOf, type Store } from '../host/store.ts'

/** Notes what is read from the store, to tell later whether any of it has changed. */
export class ReadLog implements Reader {
  readonly #store: Store
  readonly #keys = new Map<string, ObjectKey>()
  readonly #kinds = new Set<string>()

  constructor(store: Store) {
    this.#store = store
  }

  get(key: ObjectKey): ReturnType<Reader['get']> {
    // A key's namespace is passed over if the object has none.
    for (const each of [key, { ...key, namespace: undefined }]) this.#keys.set(identityOf(each), each)
    return this.#store.get(key)
  }

  list(query: Parameters<Reader['list']>[0]): ReturnType<Reader['list']> {
    this.#kinds.add(query.kind)
    return this.#store.list(query)
  }

  /** Equal for as long as all that was ever read stays as it is. */
  fingerprint(): string {
    const objects = [...this.#keys.values()].map((key) => this.#store.peek(key)?.metadata.resourceVersion)
    return [...objects, ...[...this.#kinds].map((kind) => this.#store.revisionOf(kind))].join()
  }
}
