import { fromJson, type Json, type Value } from '@crossweave/go-text'
import { Capability, type FunctionRequest, LazyStruct, Ready, type Resource, type State } from '@crossweave/proto'

/** What a template has as its dot: the request in protobuf's JSON, which leaves out all that is empty. */
export function requestData(request: FunctionRequest): Value {
  const { tag, capabilities } = request
  const meta = {
    tag: tag || undefined,
    capabilities: capabilities.length > 0 ? capabilities.map(capabilityName) : undefined,
  }
  const [extraResources, requiredResources] = [request.extraResources, request.requiredResources].map((answers) =>
    mapOf(answers, (items) => ({ items: items.length > 0 ? items.map(resourceJson) : undefined })),
  )
  const json = {
    meta: (meta.tag ?? meta.capabilities) ? meta : undefined,
    observed: stateJson(request.observed),
    desired: stateJson(request.desired),
    input: request.input?.toJSON(),
    context: request.context?.toJSON(),
    credentials: mapOf(request.credentials, (data) => ({ credentialData: { data: mapOf(data, base64) } })),
    requiredSchemas: mapOf(request.requiredSchemas, (schema) => ({ openapiV3: schema?.toJSON() })),
    requiredResources,
    extraResources,
  }
  const data = fromJson(json, 'int64') as Map<string, Value>
  // The function offers the answers under their old name too, as one and the same map.
  if (requiredResources && !extraResources) data.set('extraResources', data.get('requiredResources'))
  return data as Value
}

/** Undefined for an empty map. */
export function mapOf<T, Result>(map: ReadonlyMap<string, T>, change: (item: T) => Result) {
  return map.size > 0 ? Object.fromEntries(Array.from(map, ([key, item]) => [key, change(item)])) : undefined
}

export function base64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64')
}

export function bodyOf({ resource }: Resource) {
  return resource === LazyStruct.EMPTY ? undefined : resource.toJSON()
}

function stateJson({ composite, resources }: State): Json {
  return { composite: composite && resourceJson(composite), resources: mapOf(resources, resourceJson) }
}

function resourceJson(resource: Resource): Json {
  return {
    resource: bodyOf(resource),
    connectionDetails: mapOf(resource.connectionDetails, base64),
    ready: resource.ready ? `READY_${Ready[resource.ready]}` : undefined,
  }
}

function capabilityName(capability: Capability): Json {
  return capability in Capability ? `CAPABILITY_${Capability[capability]}` : capability
}
