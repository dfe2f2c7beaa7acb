import { createHash } from 'node:crypto'
import type { JsonObject } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, getField, type KubeObject, keyOf } from '@crossweave/resource'
import type { Manifest } from '../files/manifest.ts'
import { objectAt, objectsAt, textAt, without } from '../json.ts'
import type { Type } from './catalog.ts'
import { conditionsOf, withConditions } from './conditions.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL } from './naming.ts'
import { saysReady } from './readiness.ts'

/** The fields of a spec that are the claim's alone, or the XR's alone. */
const NOT_COPIED = [
  'compositeDeletePolicy',
  'resourceRef',
  'writeConnectionSecretToRef',
  'compositionRevisionRef',
  'claimRef',
  'resourceRefs',
  'crossplane',
]
/** What Crossplane writes into an XR's spec, and a claim that says nothing of it leaves alone. */
const XR_OWN = ['compositionRef', 'compositionRevisionRef', 'resourceRefs', 'writeConnectionSecretToRef']
const STATUS_NOT_COPIED = ['conditions', 'connectionDetails', 'claimConditionTypes']

/** The characters of the suffix that Kubernetes gives a generated name. */
const SUFFIX_CHARACTERS = 'bcdfghjklmnpqrstvwxz2456789'
const MAX_PREFIX = 58

/** Whether an object is a claim of this XRD, in a version that it has. */
export function isClaim(object: JsonObject, xrd: Manifest | undefined): boolean {
  const group = textAt(xrd?.value, 'spec.group')
  const versions = objectsAt(xrd?.value, 'spec.versions').map(({ name }) => `${group}/${name}`)
  return object.kind === textAt(xrd?.value, 'spec.claimNames.kind') && versions.includes(String(object.apiVersion))
}

/** Whether an object is a claim for XRs of this type. With no XRD to say, the usual names do: Bucket for XBucket or CompositeBucket. */
export function isClaimFor(object: JsonObject, type: Type, xrd: Manifest | undefined): boolean {
  if (xrd) return isClaim(object, xrd) && textAt(xrd.value, 'spec.names.kind') === type.kind
  return object.apiVersion === type.apiVersion && [`X${object.kind}`, `Composite${object.kind}`].includes(type.kind)
}

/** The XR that Crossplane applies for a claim. `live` is the XR that is bound to it already. */
export function compositeFor(
  claim: KubeObject,
  type: Type,
  { xrd, live }: { xrd?: Manifest; live?: KubeObject } = {},
): KubeObject {
  const reference = { ...keyOf(claim), namespace: claim.metadata.namespace ?? 'default' }
  const { name, namespace } = reference
  const written = objectAt(claim, 'spec')
  const isEnforced = getField(xrd?.value, 'spec.enforcedCompositionRef') !== undefined
  const isPinned = written.compositionUpdatePolicy === 'Manual'
  const omitted = NOT_COPIED.filter((field) => !(isPinned && field === 'compositionRevisionRef'))
  const kept = Object.entries(objectAt(live, 'spec')).filter(([field]) => XR_OWN.includes(field))

  const externalName = live?.metadata.annotations?.[EXTERNAL_NAME_ANNOTATION]
  const annotations = {
    ...live?.metadata.annotations,
    ...withoutReserved(claim.metadata.annotations),
    ...(externalName && { [EXTERNAL_NAME_ANNOTATION]: externalName }),
  }
  const labels = {
    ...withoutReserved(claim.metadata.labels),
    [CLAIM_NAME_LABEL]: name,
    [CLAIM_NAMESPACE_LABEL]: namespace,
  }
  const bound = live?.metadata.name ?? textAt(claim, 'spec.resourceRef.name')
  return structuredClone({
    ...type,
    metadata: {
      ...live?.metadata,
      ...(bound ? { name: bound } : { generateName: `${name}-`, name: generatedName(name, namespace) }),
      labels: { ...live?.metadata.labels, ...labels },
      ...(Object.keys(annotations).length > 0 && { annotations }),
    },
    spec: {
      ...Object.fromEntries(kept),
      ...without(written, ...omitted, ...(isEnforced ? ['compositionRef'] : [])),
      claimRef: reference,
    },
    ...(live?.status && { status: live.status }),
  }) as KubeObject
}

/** The claim once it has been brought up to date with its XR. */
export function claimAfter(claim: KubeObject, xr: KubeObject): KubeObject {
  const forClaim = getField(xr, 'status.claimConditionTypes')
  const copied = conditionsOf(xr).filter(({ type }) => Array.isArray(forClaim) && forClaim.includes(type))
  const ready = saysReady(xr)
    ? { status: 'True', reason: 'Available' }
    : { status: 'False', reason: 'Waiting', message: 'Claim is waiting for composite resource to become Ready' }
  const externalName = xr.metadata.annotations?.[EXTERNAL_NAME_ANNOTATION]
  const annotations = externalName && { ...claim.metadata.annotations, [EXTERNAL_NAME_ANNOTATION]: externalName }
  const updated = {
    ...claim,
    metadata: { ...claim.metadata, ...(annotations && { annotations }) },
    spec: {
      compositionRef: objectAt(xr, 'spec.compositionRef'),
      ...objectAt(claim, 'spec'),
      resourceRef: { ...keyOf(xr) },
    },
    status: without(objectAt(xr, 'status'), ...STATUS_NOT_COPIED),
  }
  const synced = { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' }
  return withConditions(updated, [synced, ...copied, { type: 'Ready', ...ready }])
}

/** Whether an XR says that it belongs to this claim. */
export function isBoundTo(xr: JsonObject, claim: KubeObject): boolean {
  const { kind, name, namespace } = objectAt(xr, 'spec.claimRef')
  return kind === claim.kind && name === claim.metadata.name && namespace === (claim.metadata.namespace ?? 'default')
}

/** Whether deleting the claim deletes its XR in the foreground, and so waits for all that the XR composes. */
export function deletesInForeground(claim: KubeObject, xrd: Manifest | undefined): boolean {
  const policy = textAt(claim, 'spec.compositeDeletePolicy') ?? textAt(xrd?.value, 'spec.defaultCompositeDeletePolicy')
  return policy === 'Foreground'
}

/** Kubernetes' own labels and annotations, such as kubectl's record of what it applied, stay on the claim. */
function withoutReserved(entries: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(entries).filter(([key]) => !/^[^/]*(kubernetes|k8s)\.io(\/|$)/.test(key)))
}

/** On a cluster the suffix is random. Here it is the same on every run. */
function generatedName(name: string, namespace: string): string {
  const bytes = createHash('sha256').update(`${namespace}/${name}`).digest().subarray(0, 5)
  const suffix = [...bytes].map((byte) => SUFFIX_CHARACTERS[byte % SUFFIX_CHARACTERS.length]).join('')
  return `${name}-`.slice(0, MAX_PREFIX) + suffix
}
