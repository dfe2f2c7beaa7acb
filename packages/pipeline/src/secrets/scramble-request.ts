import type { FunctionRequest, JsonObject, Resource, WritableRequest } from '@crossweave/proto'
import { mapValues } from '../json.ts'
import { PathSet } from './paths.ts'
import { scrambleBytes, scrambleSecrets } from './scramble.ts'

/**
 * The request with other secrets, or nothing if it has none. `secret` are the paths that earlier steps filled with one,
 * and `observed` those that another XR did.
 */
export function scrambleRequest(
  request: FunctionRequest,
  secret: PathSet,
  observed: PathSet,
): WritableRequest | undefined {
  let hasSecrets = false
  const json = (object: JsonObject, paths: PathSet) => {
    const changed = scrambleSecrets(object, paths) as JsonObject
    hasSecrets ||= JSON.stringify(changed) !== JSON.stringify(object)
    return changed
  }
  const details = (map: ReadonlyMap<string, Uint8Array>) => {
    hasSecrets ||= map.size > 0
    return mapValues(map, scrambleBytes)
  }
  const resource = (each: Resource, paths = new PathSet()) => ({
    resource: json(each.resource.toJSON(), paths),
    connectionDetails: details(each.connectionDetails),
    ready: each.ready,
  })
  const state = ({ composite, resources }: FunctionRequest['desired'], paths: PathSet, xrPaths: PathSet) => ({
    composite: composite && resource(composite, xrPaths),
    resources: mapValues(resources, (each, key) => resource(each, paths.below(['resources', key]))),
  })
  const items = (list: readonly Resource[]) => list.map((each) => resource(each))
  const changed = {
    tag: `${request.tag}-probe`,
    capabilities: request.capabilities,
    input: request.input,
    requiredSchemas: request.requiredSchemas,
    observed: state(request.observed, observed, observed.below(['composite'])),
    desired: state(request.desired, secret, secret),
    context: request.context && json(request.context.toJSON(), secret.below(['context'])),
    requiredResources: mapValues(request.requiredResources, items),
    extraResources: mapValues(request.extraResources, items),
    credentials: mayLogIn(request) ? request.credentials : mapValues(request.credentials, details),
  }
  return hasSecrets ? changed : undefined
}

/** Any function but a template may log in with its credentials. A wrong password can lock an account, so they stay. */
export function mayLogIn(request: FunctionRequest): boolean {
  return request.credentials.size > 0 && request.input?.stringAt('kind') !== 'GoTemplate'
}
