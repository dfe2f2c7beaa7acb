import { script, usages } from './manifests.ts'

const API = 'example.org/v1'
const OPEN = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true }
const STATUS = { type: 'object', properties: { host: { type: 'string' }, by: { type: 'string' } } }

/** A Composition around the body of `compose()`, in which `nest(key, kind, spec)` composes an XR. */
export function compositionOf(kind, body, { name = kind.toLowerCase(), labels = undefined, ...spec } = {}) {
  const nest = `const nest = (key, kind, spec = {}) => { const xr = this.resources[key]('${API}', kind); xr.spec = spec; return xr }`
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name, ...(labels && { labels }) },
    spec: {
      compositeTypeRef: { apiVersion: API, kind },
      mode: 'Pipeline',
      pipeline: [script(`${nest}\n${body}`), usages],
      ...spec,
    },
  }
}

/** A legacy XRD, unless it is given a scope. With a kind such as XBucket, its claim is a Bucket. */
export function definitionOf(kind, { properties = {}, ...spec } = {}) {
  const names = (each) => ({ kind: each, plural: `${each.toLowerCase()}s` })
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { ...OPEN, properties }, status: STATUS } } }
  return {
    apiVersion: `apiextensions.crossplane.io/${spec.scope ? 'v2' : 'v1'}`,
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${names(kind).plural}.example.org` },
    spec: {
      group: 'example.org',
      names: names(kind),
      ...(kind.startsWith('X') && { claimNames: names(kind.slice(1)) }),
      versions: [{ name: 'v1', served: true, referenceable: true, schema }],
      ...spec,
    },
  }
}

export function objectOf(kind, spec = {}, metadata = { name: 'shop', namespace: 'team' }) {
  return { apiVersion: API, kind, metadata, spec }
}

export const NETWORK = compositionOf(
  'Net',
  `const vpc = add('vpc', 'VPC')
  const subnet = add('subnet', 'Subnet', { vpcId: vpc.status.atProvider.id })
  this.status.subnetId = subnet.status.atProvider.id`,
)

export const APP = compositionOf(
  'App',
  `const net = nest('net', 'Net')
  add('server', 'Instance', { subnetId: net.status.subnetId })`,
)
