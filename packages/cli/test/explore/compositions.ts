import type { ExploreOptions } from '@crossweave/cli/testing'

const GROUP = 'example.org'
export const AWS = 'aws.m.upbound.io/v1beta1'

const text = { type: 'string' }
const FIELDS = {
  region: { type: 'string', enum: ['eu-west-1', 'us-east-1'] },
  size: { type: 'string', enum: ['small', 'medium', 'large'], default: 'small' },
  replicas: { type: 'integer', minimum: 0, maximum: 5 },
  bytes: { type: 'integer', minimum: 1 },
  encrypted: { type: 'boolean' },
  team: { type: 'string', pattern: '^[a-z0-9]{1,8}$' },
  zones: {
    type: 'array',
    maxItems: 3,
    'x-kubernetes-list-type': 'set',
    items: { type: 'string', enum: ['a', 'b', 'c'] },
  },
  backup: { type: 'object', properties: { window: { type: 'string', enum: ['night', 'day'] } } },
}

export const XR = {
  apiVersion: `${GROUP}/v1`,
  kind: 'Store',
  metadata: { name: 'shop', namespace: 'team' },
  spec: { region: 'eu-west-1', team: 'sales', zones: ['a', 'b'], backup: { window: 'night' } },
}

export function xrdOf(kind: string) {
  const spec = { type: 'object', required: ['region'], properties: FIELDS }
  const status = { type: 'object', properties: { id: text, note: text, count: { type: 'integer' } } }
  const schema = { openAPIV3Schema: { type: 'object', required: ['spec'], properties: { spec, status } } }
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.${GROUP}` },
    spec: {
      group: GROUP,
      scope: 'Namespaced',
      names: { kind, plural: `${kind.toLowerCase()}s` },
      versions: [{ name: 'v1', served: true, referenceable: true, schema }],
    },
  }
}

export function compositionOf(pipeline: object[], kind = 'Store') {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: kind.toLowerCase() },
    spec: { compositeTypeRef: { apiVersion: `${GROUP}/v1`, kind }, mode: 'Pipeline', pipeline },
  }
}

const SETTINGS = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'settings', namespace: 'team' },
  data: { cidr: '10.1.0.0/16' },
}

export function optionsFor(pipeline: object[]): ExploreOptions {
  return { composition: compositionOf(pipeline), xrd: xrdOf('Store'), xr: XR, required: SETTINGS }
}

export const AUTO_READY = { step: 'ready', functionRef: { name: 'function-auto-ready' } }

/** A managed resource in a template. `more` is YAML at the level of its annotations. */
export function managed(key: string, kind: string, forProvider = '', more = ''): string {
  return `---
apiVersion: ec2.${AWS}
kind: ${kind}
metadata:
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: ${key}
    ${more}
spec:
  writeConnectionSecretToRef: { name: "${key}-details" }
  forProvider:
    region: {{ $spec.region }}
    ${forProvider}
`
}

export function usage(of: string, by: string): string {
  const end = (kind: string) =>
    `{ apiVersion: ec2.${AWS}, kind: ${kind}, resourceSelector: { matchControllerRef: true } }`
  return `---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata:
  annotations:
    gotemplating.fn.crossplane.io/composition-resource-name: ${by.toLowerCase()}-uses-${of.toLowerCase()}
spec: { of: ${end(of)}, by: ${end(by)} }
`
}

/** A template that composes `vpc` and then `body`, and has `$spec`, `$seen`, `$vpc` and `$id`. */
export function template(body: string, after: object[] = [AUTO_READY]): object[] {
  const source = `{{- $spec := .observed.composite.resource.spec }}
{{- $seen := .observed.resources | default dict }}
{{- $vpc := dig "vpc" "resource" dict $seen }}
{{- $id := dig "vpc" "resource" "status" "atProvider" "id" "" $seen }}
${managed('vpc', 'VPC')}${body}`
  const input = {
    apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
    kind: 'GoTemplate',
    source: 'Inline',
    inline: { template: source },
  }
  return [{ step: 'render', functionRef: { name: 'function-go-templating' }, input }, ...after]
}

/** A script that composes `vpc` and then runs `body`. `ec2(key, kind, forProvider)` composes another. */
export function script(body: string): object[] {
  const composite = `export default class extends BaseComposite {
  compose() {
    const ec2 = (key, kind, forProvider = {}) => {
      const resource = this.resources[key]('ec2.${AWS}', kind)
      resource.spec.forProvider = { region: this.spec.region, ...forProvider }
      return resource
    }
    const vpc = ec2('vpc', 'VPC')
    ${body}
  }
}`
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  return [{ step: 'compose', functionRef: { name: 'crossweave-script' }, input }]
}

/** Patches that compose `vpc`, whose id goes to the XR's status, and `db` with these fields. */
export function patches(db: object, forProvider: object = {}): object[] {
  const base = (kind: string, more = {}) => ({
    apiVersion: `ec2.${AWS}`,
    kind,
    spec: { forProvider: { region: 'eu-west-1', ...more } },
  })
  const id = { type: 'ToCompositeFieldPath', fromFieldPath: 'status.atProvider.id', toFieldPath: 'status.id' }
  const resources = [
    { name: 'vpc', base: base('VPC'), patches: [id] },
    { name: 'db', base: base('Instance', forProvider), ...db },
  ]
  const input = { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources }
  return [{ step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }]
}
