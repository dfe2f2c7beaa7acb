import { decodeWith, type Resource } from '@crossweave/proto'
import { defineData, Missing, objectOf, observe, type Path, raw, Source, Tracked } from '@crossweave/tracking'
import { decodeText } from '../helpers/encodings.ts'
import { lazy } from '../lazy.ts'
import type { Pass } from '../pass.ts'
import { READINESS } from '../reads.ts'
import { isFlapping } from './readiness.ts'
import { hideWrappedSecret, noteSecretText, SECRET_PATHS } from './secrets.ts'
import type { Subject } from './subject.ts'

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
      for (const path of SECRET_PATHS) this.root.at(path).secret = true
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
      // The object as a whole is as secret as any of its fields, while the others have sources of their own.
      const origin = [...this.#fields.values()].some((field) => field.label.secret && !field.label.waiting)
        ? this.root.asSecret()
        : this.root
      const shadow = t.ownShadow(object)
      shadow.origin = origin
      // Which fields it has is not known until its status has come.
      if (!('status' in object) && !this.root.child('status').isSettled) {
        shadow.membership = this.root.child('status').label('waiting', true)
      }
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
    const json = decodeWith(this.pass.t.realm, this.resource?.resource.get(name))
    const source = this.root.child(name)
    if (json === undefined) return new Missing(source)
    if (source.secret) noteSecretText(this.pass, json)
    if (name === 'status') source.child('conditions').flapWhen(lazy(() => isFlapping(this)))
    return observe(this.pass.t, json, source, (object, at) => hideWrappedSecret(this.pass, object, at))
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
  return observe(pass.t, objectOf(pass.t, Object.entries(detailsOf(pass, details, as))), source)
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
