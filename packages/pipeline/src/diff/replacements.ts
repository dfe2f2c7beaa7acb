import type { Edge, Instance } from '@crossweave/graph'
import { type FieldPath, type KubeObject, parseFieldPath } from '@crossweave/resource'
import type { FieldChange } from '../changes.ts'
import { Keys } from '../keys.ts'
import { changesTo } from './fields.ts'
import type { Future } from './future.ts'
import type { Replaced } from './model.ts'

/** `old` and `next` are Crossplane's keys. Nothing is masked yet. */
export type Replacement = Pick<Replaced, 'key' | 'when' | 'causes' | 'fields' | 'dependents'> & {
  old: string
  next: string
}

/** Each live object in service that another is to take over from. `edges` has the script's keys. */
export function findReplacements(
  live: ReadonlyMap<string, KubeObject>,
  desired: ReadonlyMap<string, KubeObject>,
  edges: readonly Edge[],
  future: Future,
): Replacement[] {
  const objects = new Map([...future.created, ...live, ...desired])
  const [before, after] = [new Keys(live), new Keys(objects)]
  const groups = after.groups()
  const found = [...before.groups().values()].flatMap(([current]): Omit<Replacement, 'dependents'>[] => {
    const { under: old, serial, marks } = current as Instance
    const key = after.keyOf(old)
    const isComing = ({ under }: Instance) => desired.has(under) || !live.has(under)
    const next = groups.get(key)?.find((other) => other.under !== old && other.serial > serial && isComing(other))
    const [from, to] = [live.get(old), next && objects.get(next.under)]
    if (!next || !from || !to) return []

    const fields = changesTo(from, to)
    if (!to.metadata.generateName && to.metadata.name !== from.metadata.name) {
      fields.unshift({ path: ['metadata', 'name'], before: from.metadata.name, after: to.metadata.name })
    }
    const records = Object.entries(next.marks.written ?? {})
    // The records tell best, but have nothing on a secret, or on a path that is new.
    const causes = records
      .filter(([path, record]) => record === 'secret' || record !== marks.written?.[path])
      .filter(([path]) => fields.some((field) => isAt(field, parseFieldPath(path))))
      .map(([path]) => path)
    const when = live.has(next.under) ? 'begun' : desired.has(next.under) ? 'now' : 'later'
    return [{ key, old, next: next.under, when, causes, fields: when === 'later' ? [] : fields }]
  })

  const replaced = new Set(found.map(({ key }) => key))
  const follows = (key: string) => replaced.has(key) || (future.changed?.has(key) ?? true)
  return found.map((replacement) => {
    const { key, when } = replacement
    const dependents = edges
      .filter(
        ({ by, of }) => 'resource' in of && of.resource === key && by !== key && (when === 'begun' || follows(by)),
      )
      .map(({ by, fields }) => ({
        key: by,
        fields: outermost(fields.flatMap(({ to }) => to || [])),
        replaced: replaced.has(by),
      }))
    return { ...replacement, dependents }
  })
}

function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !paths.some((other) => path.startsWith(`${other}.`)))
}

function isAt({ path }: FieldChange, pattern: FieldPath): boolean {
  return pattern.every((step, index) => index >= path.length || step === '*' || step === path[index])
}
