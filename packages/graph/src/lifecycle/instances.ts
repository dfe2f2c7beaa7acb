import type { FunctionRequest, LazyStruct } from '@crossweave/proto'
import { compare } from '@crossweave/resource'
import { append } from '../collections.ts'
import { type Marks, type Place, readMarks } from './marks.ts'

/** A live object, as one of those that stand for a script's key. */
export interface Instance extends Place {
  object: LazyStruct
  marks: Marks
}

export function readInstance(under: string, object: LazyStruct): Instance {
  const marks = readMarks(object, under)
  return { key: under, under, serial: 1, ...marks.place, object, marks }
}

/** The instances of each key. The first is in service. */
export function groupInstances(instances: Iterable<Instance>): Map<string, Instance[]> {
  const groups = new Map<string, Instance[]>()
  for (const instance of instances) append(groups, instance.key, instance)
  for (const group of groups.values()) {
    group.sort(
      (a, b) => Number(a.pending ?? 0) - Number(b.pending ?? 0) || b.serial - a.serial || compare(a.under, b.under),
    )
  }
  return groups
}

/** The key that a script uses, for each of Crossplane's keys that is another. */
export function scriptKeys(request: FunctionRequest): Map<string, string> {
  const keys = new Map<string, string>()
  // What is desired comes last, as an earlier step may have moved it just now.
  for (const [under, { resource }] of [...request.observed.resources, ...request.desired.resources]) {
    const key = readMarks(resource, under).place?.key
    if (key !== undefined) keys.set(under, key)
  }
  return keys
}

/**
 * What to call live objects in front of a person, by Crossplane's key. The one in service has the script's key, and the
 * others of that key have their serial after it, as in `db~2`. Guards are left out.
 */
export function displayKeys(objects: Iterable<readonly [string, LazyStruct]>): Map<string, string> {
  const instances = [...objects]
    .map(([under, object]) => readInstance(under, object))
    .filter(({ marks }) => !marks.guard)
  return new Map(
    [...groupInstances(instances).values()].flatMap((group) =>
      group.map(({ key, under, serial }, index) => [under, index === 0 ? key : `${key}~${serial}`] as const),
    ),
  )
}
