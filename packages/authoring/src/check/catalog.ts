import type { Manifest } from '@crossweave/pipeline/files'
import { type Definition, kindsIn, unservedBy } from '@crossweave/pipeline/schemas'
import { apiGroup, listAt, textAt } from '@crossweave/resource'
import { builtInKind, builtInKinds, type KindName, type KindSchema } from '@crossweave/schemas'
import type { StoredKind } from '../types/stored.ts'

/** A kind, with its whole definition if the user gave that. */
type KnownKind = StoredKind & { manifest?: Manifest }

/** The kinds whose schemas are known. Of two definitions of one kind, the first counts, and Kubernetes' own come last. */
export class Catalog {
  readonly #defined: readonly KnownKind[]
  readonly #loaded = new Map<StoredKind, Definition | undefined>()
  readonly #onError: (error: unknown) => void

  /** A definition that turns out to be wrong goes to `onError`, and its kind then has no schema. */
  constructor(kinds: readonly KnownKind[], onError: (error: unknown) => void) {
    this.#defined = kinds
    this.#onError = onError
  }

  get kinds(): KindName[] {
    return [...this.#defined, ...builtInKinds()]
  }

  /** The XRD or CRD of a kind. */
  find(apiVersion: unknown, kind: unknown): Definition | undefined {
    const entry = this.#defined.find((known) => known.apiVersion === apiVersion && known.kind === kind)
    if (!entry || this.#loaded.has(entry)) return entry && this.#loaded.get(entry)
    this.#loaded.set(entry, undefined)
    try {
      this.#loaded.set(entry, entry.load())
    } catch (error) {
      this.#onError(error)
    }
    return this.#loaded.get(entry)
  }

  /** Why a kind cannot be applied in this version, if its XRD or CRD was given. A stored one may lack versions. */
  whyUnserved(type: KindName): string | undefined {
    try {
      const given = this.#defined.find(
        ({ kind, apiVersion }) => kind === type.kind && apiGroup(apiVersion) === apiGroup(type.apiVersion),
      )
      return unservedBy(given?.manifest, type)
    } catch (error) {
      this.#onError(error)
      return undefined
    }
  }

  schemaOf(apiVersion: unknown, kind: unknown): KindSchema | undefined {
    return this.find(apiVersion, kind) ?? builtInKind({ apiVersion: String(apiVersion), kind: String(kind) })
  }
}

/** The kinds that an XRD or a CRD names, a claim's too. Its schemas are read only for one that is used. */
export function namedKinds(manifest: Manifest): KnownKind[] {
  const { value } = manifest
  const kinds = ['names', 'claimNames'].flatMap((names) => textAt(value, ['spec', names, 'kind']) ?? [])
  return listAt(value, ['spec', 'versions']).flatMap((version) => {
    const apiVersion = `${textAt(value, ['spec', 'group'])}/${textAt(version, ['name'])}`
    const loader = (kind: string) => () =>
      kindsIn(manifest).find((each) => each.apiVersion === apiVersion && each.kind === kind)
    return kinds.map((kind) => ({ apiVersion, kind, manifest, load: loader(kind) }))
  })
}
