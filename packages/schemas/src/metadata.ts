import type { JsonObject, JsonValue } from '@crossweave/proto'
import { apiGroup, type FieldPath, isObject, listAt, objectAt, textAt } from '@crossweave/resource'
import {
  asPrefix,
  DNS_1035_LABEL,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  LABEL_VALUE,
  type NameForm,
  PATH_SEGMENT,
  QUALIFIED_NAME,
} from './names.ts'
import type { Complaint, KindName } from './schema.ts'

const MAX_ANNOTATION_BYTES = 256 * 1024

const CRON_JOB_NAME: NameForm = {
  fits: (name) => name.length <= 52 && DNS_SUBDOMAIN.fits(name),
  must: DNS_SUBDOMAIN.must.replace('253', '52'),
}

/** The kinds whose names are no DNS subdomains, by group and kind. */
const NAME_FORMS = new Map<string, NameForm>([
  [' Namespace', DNS_LABEL],
  [' Service', DNS_1035_LABEL],
  ['apps StatefulSet', DNS_LABEL],
  ['batch CronJob', CRON_JOB_NAME],
  ...[
    ' Event',
    'apiregistration.k8s.io APIService',
    'certificates.k8s.io CertificateSigningRequest',
    'certificates.k8s.io ClusterTrustBundle',
    'networking.k8s.io IPAddress',
    'policy PodDisruptionBudget',
    'storage.k8s.io CSIDriver',
    ...['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'].map((kind) => `rbac.authorization.k8s.io ${kind}`),
  ].map((id) => [id, PATH_SEGMENT] as const),
])

/** What the API server has against an object's metadata. Values of the wrong type are left to the schema. */
export function* checkMetadata(metadata: JsonObject, { apiVersion, kind }: KindName): Iterable<Complaint> {
  const form = NAME_FORMS.get(`${apiGroup(apiVersion)} ${kind}`) ?? DNS_SUBDOMAIN
  yield* checkName(metadata, ['name'], form)
  const prefix = textAt(metadata, ['generateName'])
  if (prefix && !form.fits(asPrefix(prefix)) && form !== CRON_JOB_NAME) yield [['generateName'], form.must]
  yield* checkName(metadata, ['namespace'], DNS_LABEL)
  yield* checkLabels(metadata, 'labels')
  yield* checkAnnotations(metadata)
  for (const index of listAt(metadata, ['finalizers']).keys()) {
    yield* checkName(metadata, ['finalizers', index], QUALIFIED_NAME)
  }
}

/** A name that is missing or empty is not complained of. */
export function* checkName(object: JsonValue, path: FieldPath, form: NameForm): Iterable<Complaint> {
  const name = textAt(object, path)
  if (name && !form.fits(name)) yield [path, form.must]
}

export function* checkLabels(object: JsonValue, ...path: FieldPath): Iterable<Complaint> {
  for (const key of Object.keys(objectAt(object, path))) {
    if (!QUALIFIED_NAME.fits(key)) yield [[...path, key], `has a key that ${QUALIFIED_NAME.must}`]
    yield* checkName(object, [...path, key], LABEL_VALUE)
  }
}

export function* checkAnnotations(object: JsonValue, ...parent: FieldPath): Iterable<Complaint> {
  const path = [...parent, 'annotations']
  let bytes = 0
  for (const [key, value] of Object.entries(objectAt(object, path))) {
    if (!QUALIFIED_NAME.fits(key.toLowerCase())) yield [[...path, key], `has a key that ${QUALIFIED_NAME.must}`]
    bytes += Buffer.byteLength(key) + (isObject(value) ? 0 : Buffer.byteLength(String(value ?? '')))
  }
  if (bytes > MAX_ANNOTATION_BYTES) yield [path, `must have at most ${MAX_ANNOTATION_BYTES / 1024} KiB in all`]
}
