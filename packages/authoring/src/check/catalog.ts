import type { Manifest } from '@crossweave/pipeline/files'
import { type Definition, kindsIn, unservedBy } from '@crossweave/pipeline/schemas'
import { apiGroup, listAt, textAt } from '@crossweave/resource'
import { builtInKind, builtInKinds, type KindName, type KindSchema } from '@crossweave/schemas'
import type { StoredKind } from '../types/stored.ts'

export type FromOpenApi = (type: KindName) => Promise<KindSchema | undefined>

/** A kind, with its whole definition if the user gave that. */
type KnownKind = StoredKind & { manifest?: Manifest }

/**
 * The kinds whose schemas are known. Of two definitions of one kind, the first counts. OpenAPI goes before the
 * project's types, and Kubernetes' own come last.
 */
export class Catalog {
  readonly #defined: readonly KnownKind[]
  readonly #loaded = new Map<StoredKind, Definition | undefined>()
  /** What OpenAPI has said of the kinds that were fetched. */
  readonly #served = new Map<string, KindSchema>()
  readonly #fromOpenApi: FromOpenApi | undefined
  readonly #onError: (error: unknown) => void

  /** A definition that turns out to be wrong goes to `onError`, and its kind then has no schema. */
  constructor(kinds: readonly KnownKind[], onError: (error: unknown) => void, fromOpenApi?: FromOpenApi) {
    this.#fromOpenApi = fromOpenApi
    this.#defined = kinds
    this.#onError = onError
  }

  get kinds(): KindName[] {
    return [...this.#defined, ...this.#served.values(), ...builtInKinds()]
  }

  /** Asks OpenAPI for a kind whose definition was not given. From then on, `schemaOf` has the answer too. */
  async fetch(type: KindName): Promise<KindSchema | undefined> {
    if (!this.#fromOpenApi || this.#givenFor(type)) return undefined
    const found = await this.#fromOpenApi(type)
    if (found) this.#served.set(`${type.apiVersion} ${type.kind}`, found)
    return found
  }

  /** Fetches each kind that a script may name: any of its quoted versions with any of its quoted kinds. */
  async fetchNamedIn(script: string): Promise<void> {
    if (!this.#fromOpenApi) return
    const quoted = (pattern: RegExp) => new Set(script.match(new RegExp(`(?<=['"\`])${pattern.source}(?=['"\`])`, 'g')))
    const kinds = quoted(/[A-Z][A-Za-z0-9]*/)
    for (const apiVersion of quoted(/([a-z0-9][a-z0-9.-]*\/)?v\d+((alpha|beta)\d+)?/)) {
      for (const kind of kinds) await this.fetch({ apiVersion, kind })
    }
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
      return unservedBy(this.#givenFor(type), type)
    } catch (error) {
      this.#onError(error)
      return undefined
    }
  }

  schemaOf(apiVersion: unknown, kind: unknown): KindSchema | undefined {
    const type = { apiVersion: String(apiVersion), kind: String(kind) }
    return this.#served.get(`${apiVersion} ${kind}`) ?? this.find(apiVersion, kind) ?? builtInKind(type)
  }

  /** The XRD or CRD that the user gave for a kind, in whichever version. */
  #givenFor({ apiVersion, kind }: KindName): Manifest | undefined {
    return this.#defined.find((known) => known.kind === kind && apiGroup(known.apiVersion) === apiGroup(apiVersion))
      ?.manifest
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
