import { GRAPH_KEY } from '@crossweave/graph'
import { Ready, responseTo } from '@crossweave/proto'
import { getField, isReady } from '@crossweave/resource'
import { runHandler } from '@crossweave/runner'
import { manifestOf } from '../src/files/index.ts'

const TYPE = { apiVersion: 'example.org/v1', kind: 'App' }

export const manifests = (...objects) => objects.map((object) => manifestOf(object, 'test'))

/** Inputs whose pipeline is these handlers. `step` adds fields to every step. */
export function inputs(
  handlers,
  { spec = {}, metadata = { name: 'shop', namespace: 'team' }, step = {}, ...more } = {},
) {
  const all = [handlers].flat()
  const pipeline = all.map((_, index) => ({ step: `s${index}`, functionRef: { name: `${index}` }, ...step }))
  const [xr, composition] = manifests(
    { ...TYPE, metadata, spec },
    { kind: 'Composition', metadata: { name: 'app' }, spec: { compositeTypeRef: TYPE, pipeline } },
  )
  return { xr, composition, run: ({ functionName }, request) => runHandler(all[functionName], request), ...more }
}

/**
 * A handler around `compose({spec, live, read})`, which gives resources by key. `read(key, field)` gives a live field,
 * and publishes a wait if there is none. Unlike the script function, it protects nothing: tests decide what is left out.
 */
export function composing(compose) {
  return (request) => {
    const response = responseTo(request)
    const { composite, resources } = request.observed
    const waits = []
    const read = (key, from, usedAs) => {
      const source = resources.get(key)
      const detail = from.startsWith('connection.') && source?.connectionDetails.get(from.slice('connection.'.length))
      const value = detail ? Buffer.from(detail).toString() : getField(source?.resource.toJSON(), from)
      if (value === undefined) waits.push({ of: { resource: key }, from, usedAs })
      return value
    }
    const live = Object.fromEntries([...resources].map(([key, { resource }]) => [key, resource.toJSON()]))
    for (const [key, resource] of Object.entries(compose({ spec: composite.resource.toJSON().spec, live, read }))) {
      const ready = resources.has(key) && isReady(resources.get(key).resource) ? Ready.TRUE : Ready.FALSE
      if (resource) response.desired.resources.set(key, { resource, ready })
    }
    if (waits.length > 0) response.desired.composite = { ready: Ready.FALSE }
    response.context = { [GRAPH_KEY]: { edges: [], waits } }
    return response
  }
}

export function managed(kind, forProvider = {}, metadata = {}) {
  return { apiVersion: 'ec2.example.org/v1', kind, metadata, spec: { forProvider } }
}

/** A Usage between two Things, by name. */
export function usage(by, of, spec = {}) {
  const end = (name) => ({ apiVersion: 'ec2.example.org/v1', kind: 'Thing', resourceRef: { name } })
  return { apiVersion: 'protection.crossplane.io/v1beta1', kind: 'Usage', spec: { by: end(by), of: end(of), ...spec } }
}

export const thing = (name, forProvider = {}) => managed('Thing', forProvider, { name })

export function observed(key, object, metadata = {}) {
  const annotations = { 'crossplane.io/composition-resource-name': key }
  return { ...object, metadata: { name: key, namespace: 'team', annotations, ...metadata } }
}
