const TYPE = { apiVersion: 'example.org/v1', kind: 'App' }

export function xr(spec = {}, metadata = { name: 'shop', namespace: 'team' }) {
  return { ...TYPE, metadata, spec }
}

export function xrd(properties, more = {}) {
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } } }
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'apps.example.org' },
    spec: {
      group: 'example.org',
      names: { kind: 'App', plural: 'apps' },
      versions: [{ name: 'v1', served: true, referenceable: true, schema }],
      ...more,
    },
  }
}

export function composition(...pipeline) {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'app' },
    spec: { compositeTypeRef: TYPE, mode: 'Pipeline', pipeline },
  }
}

/** A script step around the body of `compose()`, in which `add(key, kind, forProvider)` composes a managed resource. */
export function script(body, step = 'compose') {
  const composite = `export default class extends BaseComposite {
  compose() {
    const add = (key, kind, forProvider = { region: 'eu' }) => {
      const resource = this.resources[key]('cloud.example.org/v1', kind)
      resource.spec.forProvider = forProvider
      return resource
    }
${body}
  }
}
`
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  return { step, functionRef: { name: 'crossweave-script' }, input }
}

export const usages = { step: 'protect', functionRef: { name: 'crossweave-usages' } }

/** A status step that copies the provider's error from any resource whose key fits `pattern`. */
export function status(pattern) {
  const conditions = [{ type: 'Synced', status: 'False', message: '(?P<Error>.+)' }]
  const condition = { type: 'Provisioned', status: 'False', reason: 'ProviderError', message: '{{ .Error }}' }
  const hook = {
    matchers: [{ type: 'AnyResourceMatchesAllConditions', resources: [{ name: pattern }], conditions }],
    setConditions: [{ target: 'CompositeAndClaim', condition }],
  }
  const type = { apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1', kind: 'StatusTransformation' }
  return {
    step: 'report',
    functionRef: { name: 'crossweave-status' },
    input: { ...type, statusConditionHooks: [hook] },
  }
}

export function developmentFunction(name, target) {
  const annotations = {
    'render.crossplane.io/runtime': 'Development',
    'render.crossplane.io/runtime-development-target': target,
  }
  const spec = { package: `example.org/${name}:v1` }
  return { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', metadata: { name, annotations }, spec }
}

/** `network`, then `subnet`, then `db`. */
export const CHAIN = `
    const network = add('network', 'Network', { cidr: this.spec.cidr })
    const subnet = add('subnet', 'Subnet', { networkId: network.status.atProvider.id })
    const db = add('db', 'Database', { subnetId: subnet.status.atProvider.id, size: this.spec.size })
    this.status.endpoint = db.status.atProvider.endpoint`
