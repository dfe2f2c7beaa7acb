import { isDeepStrictEqual } from 'node:util'
import { controllerOf, getField, ignoreNotFound, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { InputError } from '../files/input-error.ts'
import { type Manifest, manifestOf } from '../files/manifest.ts'
import { objectAt, objectsAt, without } from '../json.ts'
import { unservedBy } from '../schemas/definitions.ts'
import { keyWithin } from './association.ts'
import { Catalog, compositeTypeOf, describeRivals, nameOf, type Type } from './catalog.ts'
import { isBoundTo } from './claim.ts'
import { conditionsOf } from './conditions.ts'
import { MACHINERY } from './machinery.ts'
import { authored } from './naming.ts'
import type { Inputs, Scene } from './scene.ts'
import { identityOf, type Store } from './store.ts'

/** How many XRs of one Composition may lie inside one another. */
const MAX_SELF_DEPTH = 64
/** How many XRs of a run may lie inside another of their own Composition. */
const MAX_SELF_NESTED = 1000

/** An XR, and those that it lies inside. */
export interface Lineage {
  /** The keys that lead to it, with slashes between them. Empty for the XR at the top. */
  path: string
  composition: Manifest
  xr: KubeObject
  parent?: Lineage
}

/** How a composed resource runs as an XR, or why Crossplane could not run it. */
export type Nested = { inputs: Inputs; warning?: string } | { problem: string }

/** Finds out which composed resources are XRs or claims with a Composition at hand, and what each runs with. */
export class Nesting {
  #top: Inputs
  #catalog: Catalog
  readonly #replacements: Manifest[] = []
  readonly #selfNested = new Set<string>()

  constructor(top: Inputs) {
    this.#top = top
    this.#catalog = this.#newCatalog()
  }

  composes(type: Type): boolean {
    return this.#catalog.composes(type)
  }

  /** Whether an XRD says that this is an XR or a claim. */
  defines(type: Type): boolean {
    return this.#catalog.definitionOf(type) !== undefined
  }

  /** From now on this Composition stands in place of the one at the top, or of the included one of its name. */
  use(composition: Manifest, { atTop }: { atTop: boolean }): void {
    if (atTop) this.#top = { ...this.#top, composition }
    else this.#replacements.push(composition)
    this.#catalog = this.#newCatalog()
  }

  /** Nothing, for a resource that is no XR or whose Composition is not at hand. */
  resolve(object: KubeObject, path: string, parent: Pick<Scene, 'legacy'>): Nested | undefined {
    const xrd = this.#catalog.definitionOf(object)
    // In a version that is not served it could never be created, so it composes nothing.
    const selection = unservedBy(xrd, object) ? undefined : this.#catalog.select(object)
    if (!selection) return undefined
    // Where no Composition of its kind was included, nothing says that the cluster lacks the one that it asks for.
    if ('problem' in selection) return new Catalog(this.#top.included ?? []).composes(object) ? selection : undefined

    const { composition } = selection
    const type = compositeTypeOf(composition)
    const xr = manifestOf(object.kind === type.kind ? { ...object, ...type } : object, `the nested XR ${path}`)
    const isModern = !!object.metadata.namespace || getField(object, 'spec.crossplane') !== undefined
    const legacy = !isModern && (parent.legacy || MACHINERY.some((field) => getField(object, ['spec', field])))
    return {
      inputs: { ...this.#top, xr, composition, xrd, legacy, observed: [], required: [] },
      warning: selection.rivals.length > 0 ? `${describeRivals(selection)}. This run takes the first` : undefined,
    }
  }

  /**
   * What exists already of a nested XR: its resources and, for a claim, its XR. Those of a live cluster are copied to the
   * store. Gives nothing if the XR has reported on resources of which none is known, as it would seem to have lost them.
   */
  async existing(object: KubeObject, store: Store): Promise<Manifest[] | undefined> {
    const fetch = async (key: ObjectKey) => {
      if (store.peek(key) || store.wasDeleted(identityOf(key))) return
      const found = this.#top.cluster && (await ignoreNotFound(this.#top.cluster.get(key)))
      if (found) await store.create(found)
    }
    const bound = objectAt(object, 'spec.resourceRef')
    if (bound.name) await fetch(bound as unknown as ObjectKey)
    const behind = store.objects().find((each) => isBoundTo(each, object))
    const xr = behind ?? object
    const path = getField(xr, 'spec.crossplane') ? 'spec.crossplane.resourceRefs' : 'spec.resourceRefs'
    const { namespace, uid } = xr.metadata
    const references = objectsAt(xr, path).filter(({ name }) => name)
    await Promise.all(references.map((each) => fetch({ ...each, ...(namespace && { namespace }) } as ObjectKey)))

    const resources = store.objects().filter((each) => {
      return controllerOf(each)?.uid === uid && keyWithin(xr, each)
    })
    const composesNothing = getField(xr, path) !== undefined && references.length === 0
    if (resources.length === 0 && !composesNothing && conditionsOf(object).length > 0) return undefined
    return [...(behind ? [behind] : []), ...resources].map((each) =>
      manifestOf(each, `${each.kind} ${each.metadata.name}`),
    )
  }

  /** Refuses an XR that would go on composing itself. */
  checkEnds(lineage: Lineage): void {
    const alike: Lineage[] = []
    for (let above = lineage.parent; above; above = above.parent) {
      if (nameOf(above.composition) === nameOf(lineage.composition)) alike.push(above)
    }
    if (alike.length === 0) return
    const twin = alike.find(({ xr }) => isSameRequest(xr, lineage.xr))
    const { path, composition, xr } = lineage
    const shown = path.replace(/^((?:[^/]*\/){4}).*\/.*(\/[^/]*)$/, '$1…$2')
    const refuse = (why: string) => {
      const reason = `${xr.kind} composes itself without end: the Composition "${nameOf(composition)}" runs again for ${shown}, ${why}`
      return new InputError(reason, composition.placeOf(['spec', 'compositeTypeRef']))
    }
    if (twin) throw refuse(`which is the same as ${twin.path || 'the XR at the top'}`)
    if (alike.length >= MAX_SELF_DEPTH) throw refuse(`and the limit is ${MAX_SELF_DEPTH} inside one another`)
    if (this.#selfNested.add(path).size > MAX_SELF_NESTED) throw refuse(`and the limit is ${MAX_SELF_NESTED} such XRs`)
  }

  #newCatalog(): Catalog {
    const { included = [], xrd, composition } = this.#top
    return new Catalog([...included, ...this.#replacements, ...(xrd ? [xrd] : []), composition])
  }
}

/** Whether a Composition has nothing to tell two XRs apart by. A name counts if somebody chose it. */
function isSameRequest(above: KubeObject, below: KubeObject): boolean {
  if (identityOf(keyOf(above)) === identityOf(keyOf(below))) return true
  const request = (xr: KubeObject) => {
    const { labels, annotations } = objectAt(authored(xr), 'metadata')
    return { labels, annotations, spec: without(objectAt(xr, 'spec'), ...MACHINERY) }
  }
  return (
    [above, below].every(({ metadata }) => metadata.generateName) && isDeepStrictEqual(request(above), request(below))
  )
}
