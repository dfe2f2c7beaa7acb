import { types } from 'node:util'
import { ownProperty } from './data.ts'
import type { Label } from './label.ts'
import { doubtMember, doubtMembership, reachableFrom } from './marks.ts'
import { isObject } from './tracked.ts'
import type { Tracker } from './tracker.ts'

/**
 * Native code that is given a secret may leave it in its other inputs, as `secret.copy(target)` does. Call this before
 * it runs, and the result after, to label what it has changed.
 */
export function watchForSecret(
  t: Tracker,
  label: Label,
  inputs: unknown[],
  code: { kind: string; onlyReads?: boolean },
): () => void {
  // RegExp.$1 and its kin keep the last match.
  if (inputs.some(types.isRegExp)) doubtMembership(t, t.realm.regExp, label)
  const watched =
    code.onlyReads || (code.kind !== 'foreign' && !inputs.some(ArrayBuffer.isView))
      ? []
      : reachableFrom(t, inputs.filter(isObject))
  const before = watched
    .filter((object) => typeof object === 'object' && !types.isProxy(object))
    .map((object) => [object, snapshot(object)] as const)
  return () => {
    for (const [object, earlier] of before) {
      const changed = [...snapshot(object)].filter(
        ([key, value]) => !earlier.has(key) || !Object.is(earlier.get(key), value),
      )
      if (changed.length === 0) continue
      if (!isCollection(object)) for (const [key] of changed) doubtMember(t, object, key as string, label)
      else Object.assign(t.ownShadow(object), { sealed: true, shape: t.ownShadow(object).shape.join(label) })
    }
  }
}

function isCollection(object: object): boolean {
  return ArrayBuffer.isView(object) || types.isMap(object) || types.isSet(object)
}

function snapshot(object: object): Map<unknown, unknown> {
  if (types.isMap(object) || types.isSet(object)) return new Map(object.entries())
  if (ArrayBuffer.isView(object))
    return new Map([['', Buffer.from(object.buffer, object.byteOffset, object.byteLength).toString('latin1')]])
  return new Map(Object.getOwnPropertyNames(object).map((key) => [key, ownProperty(object, key)?.value]))
}
