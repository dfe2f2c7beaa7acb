import { type JsonValue, LazyList, LazyStruct } from '@crossweave/proto'

export interface ObservedCondition {
  readonly type: string
  readonly status: string
  readonly reason: string
  readonly message: string
}

const BLANK: ObservedCondition = { type: '', status: '', reason: '', message: '' }
const UNKNOWN: ObservedCondition = { ...BLANK, status: 'Unknown' }
const TIMESTAMP =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]?\d|2[0-3]):[0-5]\d:[0-5]\d(?:[.,]\d+)?(?:Z|[+-](?:[01]\d|2[0-4]):(?:[0-5]\d|60))$/

/** A resource that matchers look at. Its conditions are decoded once, and only if one asks. */
export class Subject {
  #conditions: readonly ObservedCondition[] | 'unreadable' | undefined

  constructor(
    readonly key: string,
    private readonly resource: LazyStruct,
  ) {}

  /** As in Go, a missing condition is Unknown, but with no readable `status` at all even its status is blank. */
  condition(type: string): ObservedCondition {
    this.#conditions ??= readConditions(this.resource) ?? 'unreadable'
    if (this.#conditions === 'unreadable') return BLANK
    return this.#conditions.find((condition) => condition.type === type) ?? UNKNOWN
  }
}

/** Go decodes all the conditions into typed structs, so one field of the wrong type hides them all. */
function readConditions(resource: LazyStruct): ObservedCondition[] | undefined {
  const status = resource.get('status')
  if (status === null) return []
  if (!(status instanceof LazyStruct)) return undefined
  const list = status.get('conditions') ?? null
  if (list === null) return []
  if (!(list instanceof LazyList)) return undefined
  const conditions = list.toJSON().map(readCondition)
  return conditions.every((condition) => condition !== undefined) ? conditions : undefined
}

function readCondition(item: JsonValue): ObservedCondition | undefined {
  if (item === null) return BLANK
  if (typeof item !== 'object' || Array.isArray(item)) return undefined
  const type = item.type ?? ''
  const status = item.status ?? ''
  const reason = item.reason ?? ''
  const message = item.message ?? ''
  if (typeof type !== 'string' || typeof status !== 'string') return undefined
  if (typeof reason !== 'string' || typeof message !== 'string') return undefined
  if (!isInt64(item.observedGeneration ?? 0) || !isTimeOrAbsent(item.lastTransitionTime ?? null)) return undefined
  return { type, status, reason, message }
}

function isInt64(value: JsonValue): boolean {
  return Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 63
}

function isTimeOrAbsent(value: JsonValue): boolean {
  if (typeof value !== 'string') return value === null
  if (!TIMESTAMP.test(value)) return false
  const day = Number(value.slice(8, 10))
  return day <= 28 || new Date(value.slice(0, 10)).getUTCDate() === day
}
