import { listOf, OPEN_OBJECT, objectOf, type Schema, schemaAt, TEXT, TEXT_MAP, withFields } from './schema.ts'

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
}
const resourceRefs = listOf(REFERENCE)

const LEGACY_SPEC = {
  ...SELECTION,
  resourceRefs,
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

const CLAIM_SPEC = {
  ...SELECTION,
  compositeDeletePolicy: { ...TEXT, enum: ['Background', 'Foreground'] },
  resourceRef: objectOf({ apiVersion: TEXT, kind: TEXT, name: TEXT }, ['apiVersion', 'kind', 'name']),
  writeConnectionSecretToRef: BY_NAME,
  publishConnectionDetailsTo: OPEN_OBJECT,
}

const SPECS = {
  modern: {
    crossplane: { ...objectOf({ ...SELECTION, resourceRefs }), description: 'How Crossplane composes this XR.' },
  },
  legacy: LEGACY_SPEC,
  claim: CLAIM_SPEC,
}

/** An XR's name becomes the value of a label. */
const MAX_NAME = 63

/** The schema of the CRD that Crossplane makes of an XRD's. It copies only some keywords, and adds fields of its own. */
export function withMachinery(schema: Schema, style: keyof typeof SPECS): Schema {
  const copied = (name: string): Schema => {
    const { properties, required, rules, oneOf, description } = schema.properties?.get(name) ?? {}
    return { properties, required, rules, oneOf, description }
  }
  const rest = schema.properties?.get('spec')?.rest
  const maxLength = Math.min(schemaAt(schema, ['metadata', 'name'])?.maxLength ?? MAX_NAME, MAX_NAME)
  const fields = {
    metadata: objectOf({ name: { ...TEXT, maxLength } }),
    spec: withFields({ ...copied('spec'), rest: rest?.type ? undefined : rest }, SPECS[style]),
    status: withFields(copied('status'), { conditions: CONDITIONS, ...(style !== 'modern' && LEGACY_STATUS) }),
  }
  return { ...objectOf(fields, ['spec']), description: schema.description, rules: schema.rules }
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

/** The schema of a field that holds a whole object. */
export function embeddedObject(schema: Schema): Schema {
  const required = [...new Set([...(schema.required ?? []), 'apiVersion', 'kind'])]
  return withFields({ ...schema, required }, { apiVersion: TEXT, kind: TEXT, metadata: OPEN_OBJECT })
}
