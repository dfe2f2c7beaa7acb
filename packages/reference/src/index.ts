export { externalName, fromField } from './extractors.ts'
export { lookupsFor } from './lookups.ts'
export {
  type Extractor,
  type Lookup,
  type MultiResolution,
  type MultiResolutionRequest,
  type Policy,
  type Reference,
  type Resolution,
  ResolutionError,
  type ResolutionRequest,
  type Selector,
} from './model.ts'
export { resolve, resolveMultiple } from './resolve.ts'
export { createResolver, type Resolver } from './resolver.ts'
