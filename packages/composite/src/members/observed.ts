import { type Resource, toJson } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION } from '@crossweave/resource'
import { defineData, Missing, observe, type Path, raw, Source, Tracked } from '@crossweave/tracking'
import { decodeText } from '../helpers/encodings.ts'
import type { Pass } from '../pass.ts'
import { READINESS, type Subject } from './subject.ts'

export const EXTERNAL_NAME: Path = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]

type View = 'whole' | 'text' | 'bytes'

/** An object as the cluster has it, or lacks it. Each top-level field is decoded on first use. */
export class Observed {
  readonly root: Source
  /** Apart from the field itself, so that reading a condition by type is not taken for reading them all. */
  readonly readiness: Source
  readonly #fields = new Map<string, Tracked>()
  readonly #views: Partial<Record<View, unknown>> = {}

  constructor(
    private readonly pass: Pass,
    subject: Subject,
    readonly resource: Resource | undefined,
  ) {
    this.root = new Source(subject)
    this.readiness = new Source(subject, READINESS)
    this.root.child('connection').secret = true
    if (resource?.resource.stringAt('kind') === 'Secret') {
      this.root.child('data').secret = true
      // kubectl apply leaves a copy of the data here.
      this.root.at(['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']).secret = true
    }
  }

  field(name: string): unknown {
    let field = this.#fields.get(name)
    if (field === undefined) {
      field = this.#decode(name)
      this.#fields.set(name, field)
    }
    return field
  }

  /** A text field, without decoding those around it. */
  text(path: Path): Tracked {
    const value = this.resource?.resource.stringAt(...path)
    const source = this.root.at(path)
    return value === undefined ? new Missing(source) : new Tracked(value, source.label())
  }

  whole(): unknown {
    return this.#once('whole', () => {
      if (this.resource === undefined) return new Missing(this.root)
      const { t } = this.pass
      const object = t.realm.object()
      for (const name of this.resource.resource.keys()) defineData(object, name, raw(this.field(name)))
      // The object as a whole is as secret as its data, while its other fields have sources of their own.
      const origin = this.root.child('data').secret ? this.root.asSecret() : this.root
      const shadow = t.ownShadow(object)
      shadow.origin = origin
      // Which fields it has is not known until its status has come.
      if (!('status' in object) && !this.root.owner.isSettled([]))
        shadow.membership = this.root.child('status').label('waiting', true)
      return new Tracked(object, origin.label())
    })
  }

  connection(as: 'text' | 'bytes'): unknown {
    return this.#once(as, () => {
      const details = this.resource?.connectionDetails
      const source = this.root.child('connection')
      return details?.size ? observeDetails(this.pass, details, source, as) : new Missing(source)
    })
  }

  #decode(name: string): Tracked {
    const json = toJson(this.resource?.resource.get(name))
    const source = this.root.child(name)
    if (source.secret) for (const text of Object.values(json ?? {})) this.#noteEncodedSecret(text)
    return json === undefined ? new Missing(source) : observe(this.pass.t, json, source)
  }

  #noteEncodedSecret(text: unknown): void {
    if (typeof text === 'string') this.pass.secrets.add(text).add(Buffer.from(text, 'base64').toString())
  }

  #once(view: View, create: () => unknown): unknown {
    this.#views[view] ??= create()
    return this.#views[view]
  }
}

function observeDetails(
  pass: Pass,
  details: ReadonlyMap<string, Uint8Array>,
  source: Source,
  as: 'text' | 'bytes',
): Tracked {
  return observe(pass.t, detailsOf(pass, details, as), source)
}

/** Secret data in key order, as the host sends it in any. */
export function detailsOf(pass: Pass, details: ReadonlyMap<string, Uint8Array>, as: 'text' | 'bytes'): object {
  const entries = [...details.keys()].sort().map((key) => {
    const bytes = details.get(key) as Uint8Array
    const text = decodeText(bytes)
    pass.secrets.add(text)
    return [key, as === 'text' ? text : Buffer.from(bytes)]
  })
  return Object.fromEntries(entries)
}
