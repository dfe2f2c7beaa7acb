import { isUsage } from '@crossweave/graph'
import { getField } from '@crossweave/resource'
import type { Cast } from '../histories/cast.ts'
import type { Requirements } from './requirements.ts'
import type { Scene } from './scene.ts'
import { linesOf } from './source/lines.ts'

const CLOCK = /\{\{.*\b(now|ago|date|unixEpoch)\b|\bDate(\.now)?\(|\bdatetime\b/

/** What there is for events to happen to, once an XR has come up. */
export function castOf(scene: Scene, { sole }: Requirements): Cast {
  const { madeUp } = scene.run.overall
  const actors = [...scene.live.values()]
    .filter(({ object }) => !isUsage(object))
    .map(({ path, object, isNested }) => {
      const fields = madeUp
        .filter(({ key, field }) => key === path && /^(status|connection)\./.test(field))
        .map(({ field }) => field)
      const hasConnection = getField(object, 'spec.writeConnectionSecretToRef') !== undefined
      return { path, family: scene.familyOf(path), isNested, hasStatus: !!object.status, hasConnection, fields }
    })
  const supplied = new Set(scene.run.supplied.map(({ kind, name }) => `${kind} ${name}`))
  const required = [...sole.values()]
    .filter(({ key }) => supplied.has(`${key.kind} ${key.name}`))
    // A resource for each object that a selector finds is meant to come and go with it.
    .filter(({ key, isByName }) => isByName || !actors.some(({ path }) => path.includes(key.name)))
    .map(({ key }) => key)
  const readsClock = scene.xrs.some(({ steps }) => steps.flatMap(linesOf).some(({ text }) => CLOCK.test(text)))
  return { actors, required, readsClock }
}
