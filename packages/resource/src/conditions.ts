import { LazyList, LazyStruct, type LazyValue } from '@crossweave/proto'

/** An entry of an object's `status.conditions`. */
export interface StatusCondition {
  type: string
  /** `True`, `False` or `Unknown`. */
  status: string
  reason?: string
  message?: string
  lastTransitionTime?: string
}

/** The object's first condition of this type. */
export function findCondition(object: LazyStruct, type: string): StatusCondition | undefined {
  const entry = conditionEntry(object, type)
  if (!entry) return undefined
  const condition: StatusCondition = { type, status: entry.stringAt('status') ?? 'Unknown' }
  for (const field of ['reason', 'message', 'lastTransitionTime'] as const) {
    const text = entry.stringAt(field)
    if (text !== undefined) condition[field] = text
  }
  return condition
}

const TYPE_AND_STATUS = ['type', 'status']

/** A condition's status alone, which spares decoding its message. */
export function conditionStatus(object: LazyStruct, type: string): string | undefined {
  return statusAmong(object.at('status', 'conditions'), type)
}

/** The same, given the object's `status.conditions`. */
export function statusAmong(conditions: LazyValue | undefined, type: string): string | undefined {
  if (!(conditions instanceof LazyList)) return undefined
  for (let index = 0; index < conditions.length; index++) {
    const entry = conditions.get(index)
    if (!(entry instanceof LazyStruct)) continue
    const found = entry.pick(TYPE_AND_STATUS)
    if (found[0] === type) return typeof found[1] === 'string' ? found[1] : undefined
  }
  return undefined
}

function conditionEntry(object: LazyStruct, type: string): LazyStruct | undefined {
  for (const entry of object.listAt('status', 'conditions') ?? []) {
    if (entry instanceof LazyStruct && entry.stringAt('type') === type) return entry
  }
  return undefined
}
