import { type JsonObject, type JsonValue, type LazyStruct, setOwn } from '@crossweave/proto'
import { getField, isObject, lastApplied } from '@crossweave/resource'
import { ANY } from '../../lifecycle/paths.ts'
import type { Path } from '../../reads.ts'
import { asWritten } from './stored.ts'

type Value = JsonValue | undefined

/**
 * Leaves these paths of a live object as they are. A field that Crossplane still owns is sent again, as to leave it out
 * would remove it. One that another manager has taken is left out, as to send it would take it back.
 */
export function leaveToOthers(json: JsonObject, paths: readonly Path[], live: LazyStruct): JsonObject {
  if (paths.length === 0) return json
  const [applied, observed] = [lastApplied(live), asWritten(live)]
  return paths.reduce((result, path) => leave(result, applied, observed, path) as JsonObject, json)
}

function leave(written: Value, applied: Value, observed: Value, path: Path): Value {
  const [step, ...rest] = path
  if (step === undefined) return applied
  if (Array.isArray(written)) return leaveItems(written, applied, observed, step, rest)
  if (!isObject(written ?? applied)) return written

  const members: JsonObject = { ...(written as JsonObject | undefined) }
  const keys = step === ANY ? Object.keys({ ...(isObject(applied) && applied), ...members }) : [String(step)]
  // If Crossplane owns nothing here, the object may be one atomic value, which an apply replaces whole.
  const isReplaced = applied === undefined && Object.keys(members).some((key) => !keys.includes(key))
  for (const key of keys) {
    const [before, now, stored] = [applied, members, observed].map((object) => getField(object, [key]))
    const value = leave(now, isReplaced ? stored : before, stored, rest)
    if (value === undefined) delete members[key]
    else setOwn(members, key, value)
  }
  const isEmptied =
    Object.keys(members).length === 0 && (written === undefined || Object.keys(written as object).length > 0)
  return isEmptied ? undefined : members
}

/** Others may add items or reorder them, so an item with a name goes by that. One that is not live yet is written whole. */
function leaveItems(
  items: JsonValue[],
  applied: Value,
  observed: Value,
  step: string | number,
  rest: Path,
): JsonValue[] {
  return items.map((item, index) => {
    const name = getField(item, ['name'])
    const find = (list: Value) =>
      name === undefined || rest[0] === 'name'
        ? getField(list, [index])
        : Array.isArray(list)
          ? list.find((other) => getField(other, ['name']) === name)
          : undefined
    const stored = find(observed)
    if ((step !== ANY && step !== index) || stored === undefined) return item
    return leave(item, find(applied) ?? stored, stored, rest) ?? {}
  })
}
