import type { FieldPath } from '@crossweave/resource'
import type { Template, Templates } from '../patch-and-transform/input.ts'

type Part = Pick<Template, 'patches' | 'connectionDetails'>

/** Each part of a Composition that can have patches, with its path. */
export function* partsOf({ patchSets, resources, environment }: Templates): Iterable<[Part, FieldPath]> {
  for (const [index, part] of (patchSets ?? []).entries()) yield [part, ['patchSets', index]]
  for (const [index, part] of (resources ?? []).entries()) yield [part, ['resources', index]]
  if (environment) yield [environment, ['environment']]
}
