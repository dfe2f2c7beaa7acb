import type { Read } from '@crossweave/graph'
import { EXTERNAL_NAME_ANNOTATION, formatFieldPath, parseFieldPath } from '@crossweave/resource'

export type Path = readonly (string | number)[]

export const EXTERNAL_NAME: Path = ['metadata', 'annotations', EXTERNAL_NAME_ANNOTATION]

/** Where readiness comes from. */
export const READINESS: Path = ['status', 'conditions']
export const READINESS_FIELD = formatFieldPath(READINESS)

export function isOfConditions({ from }: Pick<Read, 'from'>): boolean {
  return from === READINESS_FIELD || from.startsWith(`${READINESS_FIELD}[`)
}

/** A path of the graph as steps. A key with brackets in it does not survive the trip, and then all of the object is meant. */
export function publishedPath(text: string): Path {
  try {
    return parseFieldPath(text)
  } catch {
    return []
  }
}

/** The key of the composed resource that was read, if it was one. */
export function keyOf({ of }: Pick<Read, 'of'>): string | undefined {
  return 'resource' in of ? of.resource : undefined
}

export function nameOf({ of, about }: Pick<Read, 'of' | 'about'>): string {
  if ('resource' in of) return of.resource
  if ('requirement' in of) return about ?? of.requirement
  return `${of.kind} ${of.namespace ? `${of.namespace}/` : ''}${of.name}`
}

export function describeRead(read: Read): string {
  if (read.from === READINESS_FIELD) return `the readiness of ${nameOf(read)}`
  return read.from === '' ? nameOf(read) : `${read.from} of ${nameOf(read)}`
}
