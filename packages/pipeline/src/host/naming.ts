import type { JsonObject } from '@crossweave/proto'
import { addControllerReference, apiGroup, generatedName, type KubeObject, metadataOf } from '@crossweave/resource'
import { mapFields, without } from '../json.ts'
import { PipelineError } from './pipeline-error.ts'

export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name'
export const COMPOSITE_LABEL = 'crossplane.io/composite'
export const CLAIM_NAME_LABEL = 'crossplane.io/claim-name'
export const CLAIM_NAMESPACE_LABEL = 'crossplane.io/claim-namespace'
const CLAIM_LABELS = [CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL]

const SUBDOMAIN = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/

/** A desired resource as Crossplane applies it: named, in its namespace, labelled, and owned by the XR. */
export function withHostMetadata(key: string, desired: JsonObject, xr: KubeObject, live?: KubeObject): KubeObject {
  const written = metadataOf(desired)
  // A live resource keeps its identity, whatever the function says.
  const identity = live?.metadata ?? written
  const xrLabels = xr.metadata.labels ?? {}
  const inherited = [COMPOSITE_LABEL, ...(CLAIM_LABELS.every((label) => xrLabels[label]) ? CLAIM_LABELS : [])]
  const generateName = identity.generateName || (identity.name ? undefined : `${xrLabels[COMPOSITE_LABEL]}-`)
  const namespace = xr.metadata.namespace || identity.namespace
  const object = {
    ...desired,
    metadata: {
      ...without(written, 'generateName', 'namespace'),
      name: identity.name || generatedName(String(generateName), xr.metadata.uid, key),
      ...(generateName && { generateName }),
      ...(namespace && { namespace }),
      annotations: { ...nullsAsEmpty(written.annotations), [KEY_ANNOTATION]: key },
      labels: {
        ...nullsAsEmpty(written.labels),
        ...Object.fromEntries(inherited.map((label) => [label, xrLabels[label] ?? ''])),
      },
    },
  }
  addControllerReference(object, xr)
  return object as JsonObject as KubeObject
}

/** Crossplane reads labels and annotations as text in order to add its own, and so writes a null back as "". */
function nullsAsEmpty(texts: Record<string, string | null> | null | undefined): Record<string, string> {
  return mapFields(texts ?? {}, (text) => text ?? '')
}

/** Refuses what Crossplane could not apply. */
export function checkIdentity(key: string, object: JsonObject): asserts object is KubeObject {
  for (const field of ['apiVersion', 'kind']) {
    if (!object[field] || typeof object[field] !== 'string')
      throw new PipelineError(`resource "${key}" has no ${field}`)
  }
  const { name } = metadataOf(object)
  if (!name) throw new PipelineError(`resource "${key}" has no metadata.name`)
  const allowsColons = apiGroup(String(object.apiVersion)) === 'rbac.authorization.k8s.io'
  if (
    typeof name !== 'string' ||
    name.length > 253 ||
    !SUBDOMAIN.test(allowsColons ? name.replaceAll(':', '') : name)
  ) {
    const rule = 'use up to 253 lower-case letters, digits, "-" and ".", with a letter or digit at each end'
    throw new PipelineError(`resource "${key}" has the invalid name ${JSON.stringify(name)}: ${rule}`)
  }
}

/** The part of a composed resource that a function decides: no status, and no metadata that Crossplane adds or fixes. */
export function authored(object: JsonObject): JsonObject {
  const { labels = {}, annotations = {} } = metadataOf(object)
  const metadata = {
    ...without(metadataOf(object), 'name', 'generateName', 'namespace', 'ownerReferences'),
    labels: without(labels, COMPOSITE_LABEL, ...CLAIM_LABELS),
    annotations: without(annotations, KEY_ANNOTATION),
  }
  return { ...without(object, 'status'), metadata }
}
