export type {
  BaseCompositeConstructor,
  BaseCompositeInstance,
  Capabilities,
  Composite,
  ConnectionSecret,
  GeneratedSecret,
  GenerateOptions,
  ScriptLogger,
} from './composite.ts'
export type { Condition, Conditions, Events, ObservedCondition } from './conditions.ts'
export type { GoHelpers, GoMergeOptions } from './go.ts'
export type {
  Base64Helpers,
  CidrHelpers,
  ExternalTagsFunction,
  HashHelpers,
  JsonHelpers,
  KnownFunction,
  NullValue,
  UnknownFunction,
  YamlHelpers,
} from './helpers.ts'
export type { Loose } from './kinds.ts'
export type {
  Reference,
  RequiredObject,
  Requirement,
  RequirementOptions,
  ResolveAllOptions,
  ResolveOptions,
  Selector,
} from './required.ts'
export type { Resource, ResourceOptions, Resources } from './resource.ts'
export type { NonEmptyFunction, SprigHelpers, UnquotedFunction } from './sprig.ts'
