// The parts that function-patch-and-transform's input and a Resources-mode Composition have in common.
import type * as z from 'zod/mini'
import { anyMap, anything, flag, type Item, integer, struct, structs, text } from '../input.ts'

/** The function grew out of Crossplane v1's composer, and the two differ in details. */
export type Dialect = 'function' | 'v1'

const TRANSFORMS = structs({
  type: text,
  math: struct({ type: text, multiply: integer, clampMin: integer, clampMax: integer }),
  map: anyMap,
  match: struct({
    patterns: structs({ type: text, literal: text, regexp: text, result: anything }),
    fallbackValue: anything,
    fallbackTo: text,
  }),
  string: struct({
    type: text,
    fmt: text,
    convert: text,
    trim: text,
    regexp: struct({ match: text, group: integer }),
    join: struct({ separator: text }),
    replace: struct({ search: text, replace: text }),
  }),
  convert: struct({ toType: text, format: text }),
})

export const PATCH_FIELDS = {
  type: text,
  fromFieldPath: text,
  toFieldPath: text,
  combine: struct({ variables: structs({ fromFieldPath: text }), strategy: text, string: struct({ fmt: text }) }),
  transforms: TRANSFORMS,
}
export const FUNCTION_POLICY = struct({ fromFieldPath: text, toFieldPath: text })
export const V1_POLICY = struct({
  fromFieldPath: text,
  mergeOptions: struct({ keepMapValues: flag, appendSlice: flag }),
})

export const TEMPLATE_FIELDS = {
  name: text,
  base: anyMap,
  connectionDetails: structs({
    name: text,
    type: text,
    fromConnectionSecretKey: text,
    fromFieldPath: text,
    value: text,
  }),
  readinessChecks: structs({
    type: text,
    fieldPath: text,
    matchString: text,
    matchInteger: integer,
    matchCondition: struct({ type: text, status: text }),
  }),
}

export type Transform = Item<typeof TRANSFORMS>
export type ConnectionDetail = Item<typeof TEMPLATE_FIELDS.connectionDetails>
export type ReadinessCheck = Item<typeof TEMPLATE_FIELDS.readinessChecks>
export type Patch = z.infer<z.ZodMiniObject<typeof PATCH_FIELDS>> & {
  patchSetName?: string | null | undefined
  policy?: (z.infer<typeof FUNCTION_POLICY> & z.infer<typeof V1_POLICY>) | null | undefined
}
export type Template = z.infer<z.ZodMiniObject<typeof TEMPLATE_FIELDS>> & { patches?: Patch[] | null | undefined }

export interface Templates {
  resources?: Template[] | null | undefined
  patchSets?: Pick<Template, 'name' | 'patches'>[] | null | undefined
  environment?: Pick<Template, 'patches'> | null | undefined
}
