import { type GoMap, type GoValue, isMap } from '../go/value.ts'

/** Gives an object the name and namespace of a live one, in place. What that lacks is removed. */
export function takeIdentity(object: GoMap, live: GoMap | undefined): void {
  for (const field of ['name', 'namespace'])
    setMetadata(object, field, isMap(live?.metadata) ? live.metadata[field] : '')
}

export function setMetadata(object: GoMap, field: string, value: GoValue | undefined): void {
  if (value && !('metadata' in object)) object.metadata = {}
  if (!isMap(object.metadata)) return
  if (value) object.metadata[field] = value
  else delete object.metadata[field]
}

/** The object that a template starts from. */
export function checkBase(base: GoMap, name: string): GoMap {
  if (base.kind && typeof base.kind === 'string') return base
  throw new Error(`cannot parse base template of composed resource "${name}": it has no kind`)
}
