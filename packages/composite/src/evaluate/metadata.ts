import type { JsonObject } from '@crossweave/proto'
import { EXTERNAL_NAME_ANNOTATION, isObject } from '@crossweave/resource'
import { describeType } from '../members/hosts.ts'
import { StepError } from '../step-error.ts'

/**
 * Makes every label and annotation text, as Crossplane drops a whole map for one value that is not. An empty external
 * name is left out, as it would overwrite the live one. Says whether there was such a name.
 */
export function normalizeMetadata({ metadata }: JsonObject, name: string): boolean {
  if (!isObject(metadata)) return false
  for (const field of ['labels', 'annotations']) {
    const map = metadata[field]
    if (!isObject(map)) continue
    for (const [key, value] of Object.entries(map)) {
      if (value === null) delete map[key]
      else if (typeof value !== 'object') map[key] = String(value)
      else throw new StepError(`The ${field} of ${name} must be text, and one is ${describeType(value)}`)
    }
  }
  const { annotations } = metadata
  if (!isObject(annotations) || annotations[EXTERNAL_NAME_ANNOTATION] !== '') return false
  delete annotations[EXTERNAL_NAME_ANNOTATION]
  if (Object.keys(annotations).length === 0) delete metadata.annotations
  return true
}
