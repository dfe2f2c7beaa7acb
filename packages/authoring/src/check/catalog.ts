import type { Definition } from '@crossweave/pipeline/schemas'
import type { StoredKind } from '../types/store.ts'

/** The kinds whose schemas are known. Of two definitions of one kind, the first counts. */
export class Catalog {
  readonly kinds: readonly StoredKind[]
  readonly #loaded = new Map<StoredKind, Definition | undefined>()

  constructor(definitions: readonly Definition[], stored: readonly StoredKind[]) {
    this.kinds = [...definitions.map((definition) => ({ ...definition, load: () => definition })), ...stored]
  }

  find(apiVersion: unknown, kind: unknown): Definition | undefined {
    const entry = this.kinds.find((known) => known.apiVersion === apiVersion && known.kind === kind)
    if (entry && !this.#loaded.has(entry)) this.#loaded.set(entry, entry.load())
    return entry && this.#loaded.get(entry)
  }
}
