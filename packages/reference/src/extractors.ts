import { EXTERNAL_NAME_ANNOTATION, type FieldPath, getField, metadataOf, parseFieldPath } from '@crossweave/resource'
import type { Extractor } from './model.ts'

/** Extracts the name in the external system, which for most kinds is the id. */
export const externalName: Extractor = (object) => metadataOf(object).annotations?.[EXTERNAL_NAME_ANNOTATION]

/** Extracts the string, number or boolean at a path, such as `status.atProvider.arn`, as text. */
export function fromField(path: FieldPath | string): Extractor {
  const segments = typeof path === 'string' ? parseFieldPath(path) : path
  return (object) => {
    const value = getField(object, segments)
    return value === undefined || typeof value === 'object' ? undefined : String(value)
  }
}
