import type { LazyStruct } from '@crossweave/proto'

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

/** A condition's status alone, which spares decoding its message. */
export function conditionStatus(object: LazyStruct, type: string): string | undefined {
  return conditionEntry(object, type)?.stringAt('status')
}

function conditionEntry(object: LazyStruct, type: string): LazyStruct | undefined {
  for (const entry of object.listAt('status', 'conditions') ?? []) {
    if (typeof entry === 'object' && entry !== null && 'stringAt' in entry && entry.stringAt('type') === type)
      return entry
  }
  return undefined
}
