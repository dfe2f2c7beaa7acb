// What a script has in scope without an import.
import type { BaseCompositeConstructor, BaseCompositeInstance } from './composite.ts'
import type { GoHelpers } from './go.ts'
import type * as helpers from './helpers.ts'
import type { NonEmptyFunction, SprigHelpers, UnquotedFunction } from './sprig.ts'

declare global {
  const BaseComposite: BaseCompositeConstructor
  type BaseComposite<A extends string = string, B extends string = string> = BaseCompositeInstance<A, B>
  const known: helpers.KnownFunction
  const Null: helpers.NullValue
  const Unknown: helpers.UnknownFunction
  const externalTags: helpers.ExternalTagsFunction
  const Yaml: helpers.YamlHelpers
  const YamlAll: helpers.YamlHelpers['parseAll']
  const Json: helpers.JsonHelpers
  const Base64: helpers.Base64Helpers
  const B64Encode: helpers.Base64Helpers['encode']
  const B64Decode: helpers.Base64Helpers['decode']
  const Hash: helpers.HashHelpers
  const Cidr: helpers.CidrHelpers
  const Go: GoHelpers
  const Sprig: SprigHelpers
  const unquoted: UnquotedFunction
  const nonEmpty: NonEmptyFunction
}
