import { type FunctionRequest, type FunctionResponse, type JsonObject, type JsonValue, lazy } from '@crossweave/proto'
import { type GoMap, isMap } from './go/value.ts'

export const ENVIRONMENT_KEY = 'apiextensions.crossplane.io/environment'

/** The environment that earlier steps left. */
export function environmentOf(request: FunctionRequest): JsonObject {
  return request.context?.structAt(ENVIRONMENT_KEY)?.toJSON() ?? {}
}

/** An environment has a type, so that Go can take it for a Kubernetes object. */
export function withEnvironmentType<T extends GoMap>(environment: T): T {
  const isTyped = [environment.apiVersion, environment.kind].some((field) => field && typeof field === 'string')
  return isTyped ? environment : { ...environment, apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' }
}

/** Maps merge at any depth. Anything else in `over` replaces what is in `under`. */
export function overlay(under: JsonObject, over: JsonObject): JsonObject {
  const merged = Object.entries(over).map(([key, value]) => {
    const below = Object.hasOwn(under, key) ? under[key] : undefined
    return [key, isMap(value) && isMap(below) ? overlay(below as JsonObject, value as JsonObject) : value]
  })
  return { ...under, ...Object.fromEntries(merged) }
}

export function setContext(response: FunctionResponse, key: string, value: JsonValue): void {
  response.context = { ...lazy(response.context).toJSON(), [key]: value }
}
