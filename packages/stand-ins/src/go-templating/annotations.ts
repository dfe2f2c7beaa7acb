import { type JsonObject, Ready } from '@crossweave/proto'
import { isMap } from '../go/value.ts'

export const NAME_ANNOTATION = 'gotemplating.fn.crossplane.io/composition-resource-name'
const READY_ANNOTATION = 'gotemplating.fn.crossplane.io/ready'

const READINESS = new Map(Object.entries({ True: Ready.TRUE, False: Ready.FALSE, Unspecified: Ready.UNSPECIFIED }))

/** The manifest's own map, to change in place. */
export function annotationsOf({ metadata }: JsonObject): Record<string, string> {
  if (metadata === undefined || metadata === null) return {}
  if (!isMap(metadata)) throw new Error('metadata must be a map')
  const { annotations = {} } = metadata
  if (!isMap(annotations)) throw new Error('metadata.annotations must be a map')
  const [key] = Object.entries(annotations).find(([, value]) => typeof value !== 'string') ?? []
  if (key !== undefined) throw new Error(`the annotation ${key} must be text: put its value in quotes`)
  return annotations as Record<string, string>
}

/** Reads the function's own annotations, and takes them off. */
export function takeAnnotations(manifest: JsonObject): { name: string | undefined; ready: Ready | undefined } {
  const annotations = annotationsOf(manifest)
  const { [NAME_ANNOTATION]: name, [READY_ANNOTATION]: readiness } = annotations
  if (readiness !== undefined && !READINESS.has(readiness)) {
    throw new Error(`the annotation ${READY_ANNOTATION} must be True, False or Unspecified`)
  }
  delete annotations[NAME_ANNOTATION]
  delete annotations[READY_ANNOTATION]
  return { name, ready: READINESS.get(readiness ?? '') }
}
