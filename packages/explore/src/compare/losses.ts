import { isDeepStrictEqual } from 'node:util'
import { EXTERNAL_NAME_ANNOTATION, getField, type KubeObject } from '@crossweave/resource'
import { holdsRealValue } from './differences.ts'
import type { Difference } from './model.ts'
import type { Side } from './side.ts'

/**
 * Whether a change in a switch takes away something that was live, and does not just mend the old Composition's broken
 * output. `wasLive` has the objects from before the switch, by path.
 */
export function isLoss(
  { part, resource = '', path, before, after }: Difference,
  wasLive: ReadonlyMap<string, KubeObject>,
  { run }: Side,
  isFirstRound: boolean,
): boolean {
  if (part === 'resource') return wasLive.has(resource) && after === undefined
  // Later, a field may rightly follow a resource that only now comes up.
  if (part !== 'field' || !isFirstRound || !holdsRealValue(before)) return false

  const live = run.live()
  const hasIt = (object: KubeObject | undefined) => isDeepStrictEqual(getField(object, path), before)
  if (!hasIt(wasLive.get(resource)) || hasIt(live.find((each) => each.path === resource)?.object)) return false
  if (typeof after !== 'string') return true

  const onlyGainsQuotes = JSON.stringify(before) === after
  const names = live.flatMap(({ object }) => object.metadata.annotations?.[EXTERNAL_NAME_ANNOTATION] || [])
  const onlyGainsBlankedName = names.some((name) => after.replaceAll(name, '') === before)
  return !onlyGainsQuotes && !onlyGainsBlankedName
}
