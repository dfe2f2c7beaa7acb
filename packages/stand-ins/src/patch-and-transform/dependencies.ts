import type { JsonObject } from '@crossweave/proto'
import { type FieldPath, formatFieldPath, parseFieldPath } from '@crossweave/resource'
import type { GoMap } from '../go/value.ts'
import type { Patch } from './input.ts'
import { type Inlined, isRequired, sidesOf, sourcePaths, targetPath } from './patches.ts'

/** A new resource that is left out, as a Required patch found nothing. */
export interface Hold {
  key: string
  patch: Patch
  object: GoMap
}

/** A Required patch of a field that another resource's patch fills makes the one wait for the other. */
export function graphOf(templates: readonly Inlined[], holds: readonly Hold[]): JsonObject {
  const writers = templates.flatMap(({ name, patches }) =>
    patches.filter((patch) => sidesOf(patch).from === 'composed').map((patch) => ({ key: name, patch })),
  )
  const readsOf = (by: string, patch: Patch) =>
    writers
      .filter((writer) => writer.key !== by && sidesOf(writer.patch).to === sidesOf(patch).from)
      .filter((writer) => sourcePaths(patch).some((path) => overlap(path, targetPath(writer.patch))))
      .flatMap(({ key, patch: writer }) =>
        sourcePaths(writer).map((from) => ({
          by,
          of: { resource: key },
          to: tidy(targetPath(patch)),
          from: tidy(from),
        })),
      )
  const reads = templates.flatMap(({ name, patches }) =>
    patches.filter(isRequired).flatMap((each) => readsOf(name, each)),
  )
  return {
    edges: reads.map(({ by, of, ...field }) => ({ by, of, fields: [field] })),
    waits: holds.flatMap(({ key, patch }) => readsOf(key, patch)),
    held: holds.map(({ key, object }) => ({
      resource: key,
      apiVersion: String(object.apiVersion),
      kind: String(object.kind),
    })),
  }
}

function overlap(a: string, b: string): boolean {
  const [first, second] = [segmentsOf(a), segmentsOf(b)]
  const length = Math.min(first.length, second.length)
  return length > 0 && first.slice(0, length).every((segment, index) => segment === second[index])
}

function tidy(path: string): string {
  return formatFieldPath(segmentsOf(path))
}

/** A malformed path is the patch's own failure, when it is run. */
function segmentsOf(path: string): FieldPath {
  try {
    return parseFieldPath(path)
  } catch {
    return []
  }
}
