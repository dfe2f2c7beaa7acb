export { isClusterScoped } from './built-in/scopes.ts'
export { type CheckOptions, checkObject, checkStatus, type Verdict, wholeObject } from './check-object.ts'
export { applyDefaults } from './defaults.ts'
export { APPROXIMATE, CRD, type DefinedKind, isDefinition, kindsOf, scopeOf, XRD } from './definitions.ts'
export { scalarFor } from './example.ts'
export { MACHINERY_FIELDS, METADATA } from './machinery.ts'
export { builtInKind, builtInKinds, isQuantityField, kindInDocument } from './open-api.ts'
export { type Fit, fitOf, nearestPath, shapeOf } from './paths.ts'
export { readSchema, SchemaError } from './read-schema.ts'
export {
  childOf,
  type KindName,
  type KindSchema,
  listOf,
  OPEN_OBJECT,
  objectOf,
  type Schema,
  schemaAt,
  TEXT,
  TEXT_MAP,
  withFields,
} from './schema.ts'
export { didYouMean, suggest } from './suggest.ts'
export { validate } from './validate.ts'
export type { Violation } from './violation.ts'
export { writeSchema } from './write-schema.ts'
