import { listOf, OPEN_OBJECT, objectOf, type Schema, TEXT, TEXT_MAP, withFields } from './schema.ts'

const INTEGER: Schema = { type: 'integer' }
const BY_NAME = objectOf({ name: TEXT }, ['name'])
const BY_LABELS = objectOf({ matchLabels: TEXT_MAP }, ['matchLabels'])
const REFERENCE = objectOf({ apiVersion: TEXT, kind: TEXT, name: TEXT, namespace: TEXT }, ['apiVersion', 'kind'])

const SELECTION = {
  compositionRef: BY_NAME,
  compositionSelector: BY_LABELS,
  compositionRevisionRef: BY_NAME,
  compositionRevisionSelector: BY_LABELS,
  compositionUpdatePolicy: { ...TEXT, enum: ['Automatic', 'Manual'] },
  resourceRefs: listOf(REFERENCE),
}

const LEGACY_SPEC = {
  ...SELECTION,
  claimRef: { ...REFERENCE, required: ['apiVersion', 'kind', 'name', 'namespace'] },
  writeConnectionSecretToRef: objectOf({ name: TEXT, namespace: TEXT }, ['name', 'namespace']),
  // Only Crossplane v1 has these two.
  publishConnectionDetailsTo: OPEN_OBJECT,
  environmentConfigRefs: listOf(OPEN_OBJECT),
}

const CONDITIONS = listOf(
  objectOf({
    type: TEXT,
    status: TEXT,
    reason: TEXT,
    message: TEXT,
    lastTransitionTime: TEXT,
    observedGeneration: INTEGER,
  }),
)

const LEGACY_STATUS = { connectionDetails: objectOf({ lastPublishedTime: TEXT }), claimConditionTypes: listOf(TEXT) }

/** The fields of an XR's spec that are Crossplane's own. */
export const MACHINERY_FIELDS: ReadonlySet<string> = new Set(['crossplane', ...Object.keys(LEGACY_SPEC)])

/** An XRD's schema with the fields that Crossplane adds when it makes the CRD. */
export function withMachinery(schema: Schema, legacy: boolean): Schema {
  const crossplane = { ...objectOf(SELECTION), description: 'How Crossplane composes this XR.' }
  return withFields(schema, {
    spec: withFields(schema.properties?.get('spec'), legacy ? LEGACY_SPEC : { crossplane }),
    status: withFields(schema.properties?.get('status'), { conditions: CONDITIONS, ...(legacy && LEGACY_STATUS) }),
  })
}

/** Every object's metadata, which a CRD leaves undescribed. */
export const METADATA = objectOf({
  name: TEXT,
  generateName: TEXT,
  namespace: TEXT,
  labels: TEXT_MAP,
  annotations: TEXT_MAP,
  finalizers: listOf(TEXT),
  ownerReferences: listOf(OPEN_OBJECT),
  managedFields: listOf(OPEN_OBJECT),
  uid: TEXT,
  resourceVersion: TEXT,
  selfLink: TEXT,
  generation: INTEGER,
  creationTimestamp: TEXT,
  deletionTimestamp: TEXT,
  deletionGracePeriodSeconds: INTEGER,
})
