export { RESERVED_CONDITION_TYPES } from './conditions.ts'
export { Capability, Ready, Severity, Status, Target } from './enums.ts'
export { decodeWith, LazyList, LazyStruct, lazy } from './lazy-struct.ts'
export type {
  Condition,
  DesiredResource,
  FunctionRequest,
  FunctionResponse,
  JsonObject,
  JsonValue,
  LazyValue,
  Requirements,
  Resource,
  ResourceSelector,
  Result,
  SchemaSelector,
  State,
  WritableObject,
  WritableStruct,
  WritableValue,
} from './model.ts'
export { setOwn } from './read-value.ts'
export { decodeRequest, encodeRequest, type WritableRequest } from './request.ts'
export { encodeRequirements, hasRequirements } from './requirements.ts'
export { decodeRequirements, decodeResponse, encodeResponse, fatalResponse, responseTo } from './response.ts'
export type { WritableState } from './state.ts'
export { toJson } from './to-json.ts'
export { MAX_DEPTH } from './wire/format.ts'
