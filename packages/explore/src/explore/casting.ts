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
      const mayBeHollow =
        /^kubernetes\.(m\.)?crossplane\.io\//.test(object.apiVersion) &&
        (getField(object, 'spec.readiness.policy') ?? 'SuccessfulCreate') === 'SuccessfulCreate' &&
        fields.some((field) => field.startsWith('status.atProvider.manifest.status'))
      return {
        mayBeHollow,
        path,
        family: scene.familyOf(path),
        isNested,
        hasStatus: !!object.status,
        hasConnection,
        fields,
      }
    })
  const supplied = new Set(scene.run.supplied.map(({ kind, name }) => `${kind} ${name}`))
  const missed = [...sole.values()]
    .filter(({ key }) => supplied.has(`${key.kind} ${key.name}`))
    // A resource for each object that a selector finds is meant to come and go with it.
    .filter(({ key, isByName }) => isByName || !actors.some(({ path }) => path.includes(key.name)))
  const readsClock = scene.xrs.some(({ steps }) => steps.flatMap(linesOf).some(({ text }) => CLOCK.test(text)))
  return {
    actors,
    required: missed.map(({ key }) => key),
    reporting: missed.filter(({ hasStatus }) => hasStatus).map(({ key }) => key),
    readsClock,
  }
}
