import { GRAPH_KEY } from '@crossweave/graph'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { runHandler } from '@crossweave/runner'
import { createFunction } from '../src/index.ts'

export const { handler } = createFunction()
export const AWS = 'ec2.aws.upbound.io/v1beta1'
export const READY = { conditions: [{ type: 'Ready', status: 'True' }] }
export const MODERN_HOST = ['CAPABILITY_CAPABILITIES', 'CAPABILITY_REQUIRED_RESOURCES']

const xr = (metadata, spec) => ({
  apiVersion: 'example.org/v1',
  kind: 'App',
  metadata: { name: 'app', ...metadata },
  spec,
})
export const XR = {
  namespaced: xr({ namespace: 'a' }, { crossplane: {} }),
  cluster: xr({}, { crossplane: {} }),
  legacy: xr({}, { resourceRefs: [] }),
}

/** A resource that is ready. */
export function object(kind, name, { apiVersion = AWS, metadata = {}, atProvider = undefined, ...rest } = {}) {
  return {
    apiVersion,
    kind,
    metadata: { name, ...metadata },
    status: { ...READY, ...(atProvider && { atProvider }) },
    ...rest,
  }
}

export function edge(by, of, to = 'spec.forProvider.id', from = 'status.atProvider.id') {
  return { by, of: typeof of === 'string' ? { resource: of } : of, fields: [{ to, from }] }
}

export const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]))
export const wrap = (objects) => mapValues(objects, (resource) => ({ resource }))
export const isUsage = (resource) => resource.kind.endsWith('Usage')

export async function call(request, step = handler) {
  return responseToJson(await runHandler(step, requestFromJson(JSON.parse(JSON.stringify(request)))))
}

/** One call. Unless `desired` says otherwise, every observed resource but the Usages is desired as it is. */
export async function run({ xr = XR.cluster, observed = {}, desired, graph, context, capabilities, ...rest }) {
  const live = Object.entries(observed).filter(([, resource]) => !isUsage(resource))
  desired ??= Object.fromEntries(live.map(([key, { status, ...resource }]) => [key, resource]))
  const response = await call({
    meta: { tag: 'tag', capabilities },
    observed: { composite: { resource: xr }, resources: wrap(observed) },
    desired: { resources: wrap(desired) },
    context: { ...context, ...(graph && { [GRAPH_KEY]: graph }) },
    ...rest,
  })
  const added = Object.entries(response.desired?.resources ?? {}).filter(([key]) => !Object.hasOwn(desired, key))
  const usages = Object.fromEntries(added.map(([key, { resource }]) => [key, resource]).filter(([, r]) => isUsage(r)))
  return {
    response,
    usages,
    keys: Object.keys(usages).sort(),
    reasons: mapValues(usages, (usage) => usage.spec.reason),
    messages: (response.results ?? []).map(({ message }) => message),
  }
}

/** Usages as they are observed once Crossplane has created them. */
export const created = (usages, namespace) =>
  mapValues(usages, (usage, key) => ({
    ...usage,
    metadata: { name: key.toLowerCase().replaceAll('_', '-'), ...(namespace && { namespace }), ...usage.metadata },
    status: READY,
  }))
