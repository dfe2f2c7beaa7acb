import { fieldChanges, type Round } from '@crossweave/pipeline'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import type { Sighting } from '../finding.ts'
import { fieldPattern, type Scene } from '../scene.ts'
import { placeOf } from '../source/locate.ts'
import { joined } from './losses.ts'

/** What these rounds changed, though nothing had happened. No value is shown, as it may be a random secret. */
export function churnIn(rounds: readonly Round[], before: Scene | undefined, scene: Scene, why: string): Sighting[] {
  const sightings: Sighting[] = []
  const add = (subject: string, detail: string, resources: string[], place: Sighting['place']) =>
    sightings.push({ harm: 'never-settles', subjects: [subject], details: [`${detail} ${why}`], resources, place })
  const changed = (path: string, field: FieldPath) =>
    add(
      `${scene.familyOf(path)} ${fieldPattern(field)}`,
      `${path} ${formatFieldPath(field)} changes`,
      [path],
      scene.placeOf(path, field),
    )
  for (const { changed: changes, created, deleted } of rounds) {
    for (const { key, fields } of changes) for (const { path } of fields) changed(key, path)
    for (const path of [...created, ...deleted]) {
      const kind = (scene.live.get(path) ?? before?.live.get(path))?.object.kind
      if (kind)
        add(
          scene.familyOf(path, kind),
          `a resource of the kind ${kind} is created or deleted`,
          [],
          scene.placeOfGuard(path, kind),
        )
    }
  }
  for (const { prefix, xr, steps, connection } of scene.xrs) {
    const earlier = before?.xrs.find((each) => each.prefix === prefix)
    if (!earlier) continue
    const [was, is] = [earlier.connection, connection].map((details) =>
      Object.fromEntries([...details].map(([name, bytes]) => [name, Buffer.from(bytes).toString()])),
    )
    const changes = [
      ...fieldChanges(earlier.xr.status, xr.status, ['status']),
      ...fieldChanges(was, is, ['connection']),
    ]
    for (const { path: field } of changes.filter(({ path }) => sightings.length === 0 || path[1] !== 'conditions')) {
      const detail = `${formatFieldPath(field)} of ${prefix.slice(0, -1) || 'the XR'} changes`
      add(`${xr.kind} ${fieldPattern(field)}`, detail, [], placeOf(steps, { field }))
    }
  }
  return sightings.length > 0 ? [joined(sightings)] : []
}
