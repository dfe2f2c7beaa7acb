import { xrd } from './manifests.ts'

const text = { type: 'string' }
const integer = { type: 'integer' }
const object = (properties, more = {}) => ({ type: 'object', properties, ...more })
const tags = { type: 'object', additionalProperties: text }

export const XRD = xrd({
  region: { ...text, default: 'eu' },
  size: { ...text, enum: ['small', 'large'] },
  count: integer,
  zones: { type: 'array', items: text, default: ['a'] },
  tags,
  owner: object({ team: text }),
  backup: object({ window: text }),
})
XRD.spec.versions[0].schema.openAPIV3Schema.properties.status = object({
  id: text,
  extra: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
})

/** As Upjet writes it. */
const requiredParameter = (field) => ({
  rule: `!('*' in self.managementPolicies || 'Create' in self.managementPolicies) || has(self.forProvider.${field})`,
  message: `spec.forProvider.${field} is a required parameter`,
})

function crd(kind, forProvider, required = []) {
  const spec = object(
    {
      deletionPolicy: { ...text, enum: ['Delete', 'Orphan'] },
      managementPolicies: { type: 'array', items: { ...text, enum: ['*', 'Observe'] }, default: ['*'] },
      forProvider,
    },
    { required: ['forProvider'], 'x-kubernetes-validations': required.map(requiredParameter) },
  )
  const schema = { openAPIV3Schema: object({ spec, status: object({ atProvider: object({ id: text }) }) }) }
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.cloud.example.org` },
    spec: { group: 'cloud.example.org', names: { kind }, scope: 'Namespaced', versions: [{ name: 'v1', schema }] },
  }
}

export const CRDS = [
  crd(
    'Network',
    object(
      {
        region: text,
        cidrBlock: text,
        size: { ...integer, maximum: 10 },
        tags,
        rules: { type: 'array', items: object({ port: integer, from: object({ cidr: text }) }) },
      },
      { required: ['region'] },
    ),
  ),
  crd('Subnet', object({ networkId: { ...text, pattern: '^net-[0-9]{20}$' }, zone: { ...text, pattern: '^[a-z]$' } }), [
    'zone',
  ]),
]
