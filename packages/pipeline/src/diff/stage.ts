import { ApiError, type KubeObject, keyOf, metadataOf, type ObjectKey, type Reader } from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import { connectionOf } from '../host/connection.ts'
import { createHost } from '../host/create-host.ts'
import { NESTED_MACHINERY } from '../host/machinery.ts'
import { type Observed, type Reconciled, reconcile } from '../host/reconcile.ts'
import { type Inputs, type Scene, setScene } from '../host/scene.ts'
import { asStored, identityOf, Store } from '../host/store.ts'
import { objectAt } from '../json.ts'
import { listsFields } from '../schemas/definitions.ts'
import { misfitsOf } from '../schemas/warnings.ts'
import type { Mistake } from '../schemas/written.ts'

/** An XR among what exists, where nothing is ever applied. It costs a fraction of a simulation's `Engine`. */
export class Stage {
  readonly inputs: Inputs
  readonly scene: Scene
  /** Where the XR does not fit its XRD, which may have been edited too. */
  readonly misfits: Mistake[]
  /** All that was given, and all that steps have read from a cluster, by identity. */
  readonly objects: Map<string, KubeObject>
  readonly #given: ReadonlyMap<string, KubeObject>

  constructor(given: Inputs) {
    this.misfits = given.xrd && listsFields(given.xrd) ? misfitsOf(given) : []
    this.inputs = { ...given, xr: asServed(given.xr, this.misfits) }
    this.scene = setScene(this.inputs, { asApplied: true })
    const { xr, others, observed } = this.scene
    this.#given = new Map(
      [xr, ...others, ...observed.values()].map((object) => [identityOf(keyOf(object)), asStored(object)]),
    )
    this.objects = new Map(this.#given)
  }

  has(key: ObjectKey): boolean {
    return this.#given.has(identityOf(key))
  }

  /** One reconcile. `changed` stand in place of the live resources with their keys. */
  async reconcile(xr = this.scene.xr, changed: ReadonlyMap<string, KubeObject> = new Map()): Promise<Reconciled> {
    const { inputs, scene } = this
    const objects = new Map([
      ...this.#given,
      ...[...changed.values()].map((object) => [identityOf(keyOf(object)), object] as const),
    ])
    const host = createHost(inputs, readerOf(objects))
    const reader: Reader = {
      get: async (key) => this.#note([await host.reader.get(key)])[0] as KubeObject,
      list: async (query) => this.#note(await host.reader.list(query)),
    }
    const observed = new Map<string, Observed>()
    const observing = [...scene.observed].map(async ([under, live]) => {
      const resource = changed.get(under) ?? asStored(live)
      return [under, { resource, connectionDetails: await connectionOf(resource, reader) }] as const
    })
    for (const [under, each] of await Promise.all(observing)) observed.set(under, each)
    return reconcile({ ...host, reader }, { ...scene, context: inputs.context }, xr, observed)
  }

  /** Whatever steps read may be a Secret, whose values must then be masked. */
  #note(found: KubeObject[]): KubeObject[] {
    for (const object of found) this.objects.set(identityOf(keyOf(object)), object)
    return found
  }
}

/** Most pipelines list nothing, and so need no store. */
function readerOf(objects: ReadonlyMap<string, KubeObject>): Reader {
  let store: Store | undefined
  return {
    async get(key) {
      const object = objects.get(identityOf(key)) ?? objects.get(identityOf({ ...key, namespace: undefined }))
      if (object) return object
      throw new ApiError(`${key.kind} "${key.name}" not found`, { code: 404, reason: 'NotFound' })
    },
    list(query) {
      store ??= new Store([...objects.values()])
      return store.list(query)
    },
  }
}

/** Once an XRD has lost a field, the API server drops that from every XR that it serves, and no step sees it. */
function asServed(xr: Manifest, misfits: readonly Mistake[]): Manifest {
  const unknown = misfits.filter(
    ({ rule, path }) => rule === 'unknown' && path[0] === 'spec' && !NESTED_MACHINERY.includes(String(path[1])),
  )
  if (unknown.length === 0 || !metadataOf(xr.value).uid) return xr
  const value = structuredClone(xr.value)
  for (const { path } of unknown) delete objectAt(value, path.slice(0, -1))[String(path.at(-1))]
  return { ...xr, value }
}
