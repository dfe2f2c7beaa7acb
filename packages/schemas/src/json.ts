// The helpers of @crossweave/resource, with the path spread out.
import type { JsonValue } from '@crossweave/proto'
import * as resource from '@crossweave/resource'

export { type FieldPath as Path, isObject } from '@crossweave/resource'

export const valueAt = (root: JsonValue | undefined, ...path: resource.FieldPath) => resource.getField(root, path)
export const textAt = (root: JsonValue | undefined, ...path: resource.FieldPath) => resource.textAt(root, path)
export const listAt = (root: JsonValue | undefined, ...path: resource.FieldPath) => resource.listAt(root, path)
