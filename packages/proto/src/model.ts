import type { Capability, Ready, Severity, Status, Target } from './enums.ts'
import type { LazyList, LazyStruct } from './lazy-struct.ts'

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject
export type JsonObject = { [key: string]: JsonValue }

/** What a lazy read gives: scalars decoded, containers still as bytes. */
export type LazyValue = null | boolean | number | string | LazyStruct | LazyList

/** What can be written: JSON with lazy parts anywhere in it, which pass through as bytes. `undefined` is left out. */
export type WritableValue = LazyValue | undefined | readonly WritableValue[] | WritableObject
export type WritableObject = { [key: string]: WritableValue }
export type WritableStruct = LazyStruct | WritableObject

/** A resource as it was read. */
export interface Resource {
  readonly resource: LazyStruct
  readonly connectionDetails: ReadonlyMap<string, Uint8Array>
  readonly ready: Ready
}

export interface State {
  readonly composite: Resource | undefined
  /** In wire order, which the host randomises. */
  readonly resources: ReadonlyMap<string, Resource>
}

/** A RunFunctionRequest. Each part is read from `bytes` on first use. */
export interface FunctionRequest {
  readonly bytes: Uint8Array
  readonly tag: string
  readonly capabilities: readonly Capability[]
  readonly observed: State
  readonly desired: State
  readonly input: LazyStruct | undefined
  readonly context: LazyStruct | undefined
  readonly extraResources: ReadonlyMap<string, readonly Resource[]>
  readonly requiredResources: ReadonlyMap<string, readonly Resource[]>
  /** A kind that the host does not know has an entry with no schema. */
  readonly requiredSchemas: ReadonlyMap<string, LazyStruct | undefined>
  readonly credentials: ReadonlyMap<string, ReadonlyMap<string, Uint8Array>>
}

/** A resource to write. A `Resource` that was read is one, and passes through as its bytes; replace it to change it. */
export interface DesiredResource {
  readonly resource?: WritableStruct
  readonly connectionDetails?: ReadonlyMap<string, Uint8Array>
  readonly ready?: Ready
}

export interface Result {
  severity: Severity
  message: string
  reason?: string
  target?: Target
}

export interface Condition {
  type: string
  status: Status
  reason: string
  message?: string
  target?: Target
}

export interface ResourceSelector {
  apiVersion: string
  kind: string
  matchName?: string
  matchLabels?: Record<string, string>
  namespace?: string
}

export interface SchemaSelector {
  apiVersion: string
  kind: string
}

export interface Requirements {
  resources: Map<string, ResourceSelector>
  extraResources: Map<string, ResourceSelector>
  schemas: Map<string, SchemaSelector>
}

/** A RunFunctionResponse to fill in. `responseTo` starts one from a request. */
export interface FunctionResponse {
  tag: string
  ttlSeconds?: number
  desired: { composite?: DesiredResource; resources: Map<string, DesiredResource> }
  context?: WritableStruct
  results: Result[]
  conditions: Condition[]
  requirements: Requirements
  output?: WritableStruct
}
