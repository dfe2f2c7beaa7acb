import { isDeepStrictEqual } from 'node:util'
import { isUsage } from '@crossweave/graph'
import { type FieldChange, fieldChanges, isManaged } from '@crossweave/pipeline'
import type { JsonValue } from '@crossweave/proto'
import { formatFieldPath, getField, type KubeObject } from '@crossweave/resource'
import type { Sighting } from '../finding.ts'
import { brief, type Scene } from '../scene.ts'
import { joined } from './losses.ts'

/** A field that says which thing a resource is, so that another value rightly makes another resource. */
const IDENTIFIES =
  /name|id$|identifier|region|location|zone|engine|cidr|prefix|suffix|kind|type$|provider|cloud|domain/i

/** What an edit of the XR did that it cannot have meant. Both scenes are at rest. */
export function judgeEdit(before: Scene, after: Scene): Sighting[] {
  const [was, is] = [before, after].map(({ xrs }) => xrs[0]?.xr.spec)
  const edits = fieldChanges(was, is).filter(({ path }) => !path.includes('resourceRefs'))
  const sightings = onlyMovesItems(was, is, edits) ? shifted(before, after) : rekeyed(before, after, edits)
  return sightings.length > 0 ? [joined(sightings)] : []
}

function onlyMovesItems(was: JsonValue | undefined, is: JsonValue | undefined, edits: FieldChange[]): boolean {
  const path = edits[0]?.path ?? []
  return [...path.keys(), path.length].some((depth) => {
    const at = path.slice(0, depth)
    const [from, to] = [getField(was, at), getField(is, at)]
    const isAll = edits.every((edit) => isDeepStrictEqual(edit.path.slice(0, depth), at))
    if (!isAll || !Array.isArray(from) || !Array.isArray(to)) return false
    const distinct = new Set(to.map((item) => JSON.stringify(item))).size === to.length
    return distinct && to.every((item) => from.some((each) => isDeepStrictEqual(each, item)))
  })
}

/** Resources that are keyed by their place in a list take on their neighbours' values. */
function shifted(before: Scene, after: Scene): Sighting[] {
  const [old, now] = [desiredIn(before), desiredIn(after)]
  return [...now].flatMap(([path, object]): Sighting[] => {
    const earlier = old.get(path)
    const changes = earlier && after.live.has(path) && isManaged(object) ? fieldChanges(earlier.spec, object.spec) : []
    const taken = changes.filter((change) => change.after !== undefined)
    const [first] = taken
    const hadThem = (other: KubeObject) =>
      taken.every((each) => isDeepStrictEqual(getField(other.spec, each.path), each.after))
    const [from] = [...old].find(([each, other]) => each !== path && other.kind === object.kind && hadThem(other)) ?? []
    if (!first || from === undefined || isDeepStrictEqual(old.get(from), now.get(from))) return []
    const field = formatFieldPath(['spec', ...first.path])
    const detail = `${path} takes the ${field} that ${from} had, as its key is its place in a list`
    const subjects = [`${after.familyOf(path)} by index`]
    return [{ harm: 'changed', subjects, details: [detail], resources: [path], place: after.placeOf(path) }]
  })
}

/** A key that holds a setting makes a change to the setting delete the resource. */
function rekeyed(before: Scene, after: Scene, edits: FieldChange[]): Sighting[] {
  const [edit] = edits
  if (!edit || edits.length > 1 || [edit.before, edit.after].some((value) => !value || typeof value === 'object'))
    return []
  const field = edit.path.at(-1)
  if (typeof field !== 'string' || IDENTIFIES.test(field)) return []
  const [was, is] = [String(edit.before), String(edit.after)]
  return [...before.live.values()].flatMap(({ path, object, isNested }): Sighting[] => {
    const renamed = path.replace(was, () => is)
    const isNew = !before.live.has(renamed) && after.live.get(renamed)?.object.kind === object.kind
    if (after.live.has(path) || !isNew || !(isManaged(object) || isNested)) return []
    const detail = `${path} (${object.kind}) is deleted and made again as ${renamed}, as its key holds ${field}, now ${brief(edit.after)}`
    const subjects = [`${after.familyOf(renamed)} by ${field}`]
    return [{ harm: 'deleted', subjects, details: [detail], resources: [path], place: after.placeOf(renamed) }]
  })
}

export function desiredIn({ xrs }: Scene): Map<string, KubeObject> {
  const all = xrs.flatMap(({ prefix, desired }) => [...desired].map(([key, object]) => [prefix + key, object] as const))
  return new Map(all.filter(([, object]) => !isUsage(object)))
}
