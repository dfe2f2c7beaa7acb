import { Null as NullMarker } from '@crossweave/tracking'
import type { BaseCompositeConstructor, BaseCompositeInstance, NullValue } from './api/index.ts'
import { BaseComposite as Implementation } from './base-composite.ts'

export type * from './api/index.ts'
export { Cidr } from './helpers/cidr.ts'
export { B64Decode, B64Encode, Base64, Hash } from './helpers/encodings.ts'
export { externalTags } from './helpers/external-tags.ts'
export { Json, Yaml, YamlAll } from './helpers/formats.ts'
export { Go } from './helpers/go.ts'
export { Sprig } from './helpers/sprig.ts'
export { nonEmpty, unquoted } from './helpers/templates.ts'
export { known, Unknown } from './helpers/unknowns.ts'

/** Writes a JSON null. A plain `null` leaves the field out. */
export const Null = NullMarker as NullValue

/** The class that a script extends. Its `compose()` writes resources as if they all existed already. */
export const BaseComposite = Implementation as unknown as BaseCompositeConstructor
export type BaseComposite<A extends string = string, B extends string = string> = BaseCompositeInstance<A, B>
