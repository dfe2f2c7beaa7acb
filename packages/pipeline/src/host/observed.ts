import { controllerOf, type KubeObject, metadataOf } from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import { formatPlace, InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, textAt } from '../json.ts'
import { associate, type Entries, referenceList, refersTo } from './association.ts'
import type { Type } from './catalog.ts'
import { isBoundTo } from './claim.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL, COMPOSITE_LABEL, KEY_ANNOTATION } from './naming.ts'
import { isSecret } from './store.ts'

/** Marks a resource that `render` printed only to show its unknowns. */
export const HELD_ANNOTATION = 'crossweave.fn.crossplane.io/held'

export const RENDER_API_VERSION = 'render.crossplane.io/v1beta1'

/**
 * Sorts what was given as observed state into composed resources by key, the XR itself, and others: connection Secrets
 * and all that belongs to nested XRs.
 */
export function sortObserved(manifests: readonly Manifest[], xr: KubeObject, entries?: Entries) {
  const observed = new Map<string, KubeObject>()
  const sources = new Map<string, Manifest>()
  const others: KubeObject[] = []
  const isNested = nestingTest(manifests, xr)
  const isXr = ({ value }: Manifest) =>
    value.apiVersion === xr.apiVersion && value.kind === xr.kind && metadataOf(value).name === xr.metadata.name
  const previous = manifests.findLast(isXr)?.value
  const references = [xr, previous].map(referenceList).find((list) => list.length > 0) ?? []
  const associated = entries && associate(entries, references, manifests.filter(isReal))
  for (const manifest of manifests.filter(isReal)) {
    const object = kubeObjectOf(manifest)
    const key = associated?.has(manifest) ? associated.get(manifest) : object.metadata.annotations?.[KEY_ANNOTATION]
    if (isXr(manifest) || isBoundTo(xr, object)) {
      // The XR or the claim that counts is the one that was given as such.
    } else if (key === null || isNested(object)) {
      others.push(object)
    } else if (key) {
      const first = sources.get(key)
      if (first) {
        throw new InputError(`"${key}" is already observed, at ${formatPlace(first.placeOf())}`, manifest.placeOf())
      }
      checkBelongs(manifest, object, xr)
      observed.set(key, object)
      sources.set(key, manifest)
    } else if (isSecret(object) && !references.some((reference) => refersTo(reference, object))) {
      others.push(object)
    } else {
      const advice = entries
        ? ", or a place in the XR's spec.resourceRefs"
        : references.some((reference) => refersTo(reference, object))
          ? '. Crossplane runs no pipeline for an XR that has a resource without it. If this one is of an unnamed entry, name the entries in Resources mode first: crossweave convert writes that Composition'
          : ''
      const reason = `an observed resource needs its key in the annotation ${KEY_ANNOTATION}${advice}`
      throw new InputError(reason, manifest.placeOf(['metadata', 'annotations']))
    }
  }
  return { observed, others, previous }
}

/** `render` prints more than objects that exist. */
function isReal({ value }: Manifest): boolean {
  return value.apiVersion !== RENDER_API_VERSION && !textAt(value, ['metadata', 'annotations', HELD_ANNOTATION])
}

/** The XR of a claim, if it is among what was observed, or as much of it as its resources tell. */
export function findBound(manifests: readonly Manifest[], claim: KubeObject, type: Type): KubeObject | undefined {
  const whole = manifests.find(({ value }) => value.kind === type.kind && isBoundTo(value, claim))
  if (whole) return kubeObjectOf(whole)
  for (const { value } of manifests) {
    const [owner, { labels = {} }] = [controllerOf(value), metadataOf(value)]
    const isOurs = labels[CLAIM_NAME_LABEL] === claim.metadata.name && labels[COMPOSITE_LABEL] === owner?.name
    if (owner?.kind !== type.kind || !isOurs || labels[CLAIM_NAMESPACE_LABEL] !== claim.metadata.namespace) continue
    return { ...type, metadata: { name: owner.name, uid: owner.uid } }
  }
  return undefined
}

/** Tells whether an object belongs to another of the observed objects, and not to the XR itself. */
function nestingTest(manifests: readonly Manifest[], xr: KubeObject): (object: KubeObject) => boolean {
  const given = new Set(manifests.map(({ value }) => `${value.kind} ${textAt(value, 'metadata.name')}`))
  given.delete(`${xr.kind} ${xr.metadata.name}`)
  return (object) => {
    const { kind, name } = controllerOf(object) ?? objectAt(object, 'spec.claimRef')
    return given.has(`${kind} ${name}`)
  }
}

function checkBelongs(manifest: Manifest, object: KubeObject, xr: KubeObject): void {
  const { name, namespace, uid } = xr.metadata
  const owner = controllerOf(object)
  // An XR file has no uid, and resources saved from a cluster do. The name then has to tell.
  if (owner && (uid ? owner.uid !== uid : owner.kind !== xr.kind || owner.name !== name)) {
    const reason = `this resource is controlled by ${owner.kind} "${owner.name}" (uid ${owner.uid}), which is not the XR`
    throw new InputError(reason, manifest.placeOf(['metadata', 'ownerReferences']))
  }
  if (namespace && object.metadata.namespace !== namespace) {
    const reason = `an observed resource must be in its XR's namespace, "${namespace}"`
    throw new InputError(reason, manifest.placeOf(['metadata', 'namespace']))
  }
}
