declare global {
  /** `crossweave types` adds to these interfaces. They are global so that generated files need no import. */
  namespace Crossweave {
    /** The top-level fields of each known kind, by `"<apiVersion> <kind>"`. */
    interface Kinds {}

    /** The `spec` and `status` of each known XR as its own script sees them, by `"<apiVersion> <kind>"`. */
    interface Composites {}

    /** What `crossweave check` knows and an editor cannot: the XR in hand, and that it can excuse a plain `string`. */
    interface Checking {}

    /** A value that no schema describes. */
    // biome-ignore lint/suspicious/noExplicitAny: data with no schema must be usable without casts
    type Loose = any

    /** A field's value, or `null` or `undefined` to leave the field out. The tag keeps this name in error messages. */
    type Settable<T> = T | (T & { readonly __settable?: never }) | null | undefined

    /** One of a schema's `enum`. Any `string` fits too, as TypeScript widens the literals in a shared object. */
    type Choice<T extends string> = Checking extends { closedEnums: true } ? T : T | (string & Record<never, never>)

    /** An object to assign: any of its fields, at any depth. */
    type Fields<T> = { [Field in keyof T]?: Input<T[Field]> }

    /** What may be assigned to a field that reads as `T`. */
    type Input<T> = 0 extends 1 & T
      ? Loose
      : [T] extends [string | number | boolean | null | undefined]
        ? Settable<T>
        : [T] extends [readonly (infer Item)[]]
          ? readonly Input<Item>[] | null | undefined
          : Fields<T> | null | undefined

    /** A list in desired state. It grows on demand, and takes partial items. */
    interface List<Item> extends Array<Item> {
      push(...items: (Item | Input<Item>)[]): number
      unshift(...items: (Item | Input<Item>)[]): number
    }

    /** A map of scalars in desired state. */
    interface Dictionary<Value> {
      [key: string]: Settable<Value>
    }
  }
}

export type Loose = Crossweave.Loose

/** An object with any fields. */
export interface LooseObject {
  [field: string]: Loose
}

/** The top-level fields of a kind that has no generated types. */
export interface LooseKind extends LooseObject {
  spec?: Loose
  data?: Loose
  readonly status?: Loose
}

/** Offers `Known` for completion, and accepts any string. */
type Suggest<Known> = Known | (string & Record<never, never>)

type ApiVersionIn<Key> = Key extends `${infer Version} ${string}` ? Version : never
type KindIn<Key, Version extends string> = Key extends `${Version} ${infer Kind}` ? Kind : never

export type ApiVersion = Suggest<ApiVersionIn<keyof Crossweave.Kinds>>
export type KindName<Version extends string> = Suggest<KindIn<keyof Crossweave.Kinds, Version>>

type Find<Table, A extends string, B extends string, Otherwise> = `${A} ${B}` extends keyof Table
  ? Table[`${A} ${B}`]
  : `${B} ${A}` extends keyof Table
    ? Table[`${B} ${A}`]
    : Otherwise

/** The top-level fields of a kind, named by its `apiVersion` and `kind` in either order. */
export type KindOf<A extends string, B extends string> = Find<Crossweave.Kinds, A, B, LooseKind>

export interface CompositeShape {
  spec: Loose
  status: Loose
}

type CompositeInHand = Crossweave.Checking extends { composite: infer Shape } ? Shape : CompositeShape

/** The `spec` and `status` of an XR, named by its `apiVersion` and `kind` in either order. */
export type CompositeOf<A extends string, B extends string> = Extract<
  Find<Crossweave.Composites, A, B, CompositeInHand>,
  CompositeShape
>
