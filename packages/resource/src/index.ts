export { type Applicator, type ApplyOption, patchingApplicator, updatingApplicator } from './applicator.ts'
export type { Client, ListQuery, Reader } from './client.ts'
export { conditionStatus, findCondition, type StatusCondition, statusAmong } from './conditions.ts'
export {
  type ConnectionDetails,
  connectionDetailsOf,
  connectionSecretFor,
  localConnectionSecretFor,
  propagateConnectionSecret,
} from './connection-secret.ts'
export { ApiError, ignoreNotFound, isConflict, isNotFound, NotAllowedError, NotControllableError } from './errors.ts'
export { EXTERNAL_NAME_ANNOTATION, externalTags } from './external.ts'
export { type FieldPath, formatFieldPath, getField, isWithin, parseFieldPath, setField } from './field-path.ts'
export {
  allowUpdateIf,
  CONNECTION_SECRET_TYPE,
  connectionSecretMustBeControllableBy,
  controllersMustMatch,
  mustBeControllableBy,
} from './guards.ts'
export { copyJson, isObject } from './json.ts'
export { lastApplied } from './last-applied.ts'
export { MemoryClient, type MemoryClientOptions } from './memory-client.ts'
export {
  apiGroup,
  hasLabels,
  type KubeObject,
  keyOf,
  metadataOf,
  type ObjectKey,
  type ObjectMeta,
  type OwnerReference,
  typeOf,
} from './object.ts'
export { byKey, compare, sortingKeys } from './order.ts'
export { addControllerReference, controllerOf, controllerReference, haveSameController } from './ownership.ts'
export { AUTOSCALER_CONDITIONS_ANNOTATION } from './readiness/kubernetes.ts'
export {
  allowsConditions,
  awaitsStatus,
  hasNoStatus,
  hasReadinessRule,
  hasUnknownReadiness,
  isReady,
  reportsConditions,
  reportsReadiness,
} from './readiness.ts'
export { type CompositeScope, compositeScope } from './scope.ts'
export { FIXED_TIME, generatedName, stableUid } from './stable-names.ts'
export { firstFew, summarize } from './summarize.ts'
export { listAt, objectAt, objectsAt, textAt } from './typed-fields.ts'
