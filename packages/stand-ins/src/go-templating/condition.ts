import {
  Fields,
  func,
  GoMap,
  int64,
  refuse,
  Scalar,
  Slice,
  Struct,
  type TemplateFunction,
  type Value,
} from '@crossweave/go-text'
import { formatTime, parseTime, Time, utc } from '@crossweave/go-text/sprig'

const RFC3339 = '2006-01-02T15:04:05Z07:00'

/** Kubernetes' wrapper around a time. Sprig's date functions do not take it for one, though they take its `Time`. */
class KubernetesTime extends Time {
  override readonly type = 'v1.Time'
  override readonly fields = new Map([['Time', new Time(this.instant)]])

  override marshal(format: 'json' | 'yaml'): Value {
    if (format === 'yaml') return super.marshal(format)
    return this.isZero ? undefined : formatTime(this.instant, RFC3339)
  }
}

interface ConditionFields {
  type: string
  status: string
  lastTransitionTime: KubernetesTime
  reason: string
  message: string
  observedGeneration: Scalar
}

/** Crossplane's Go struct. Templates read its fields with capitals, and only `Message` is a plain string. */
export class Condition extends Struct {
  readonly type = 'v2.Condition'
  override readonly isStringer = false
  override readonly fields: ReadonlyMap<string, Value>

  constructor(readonly plain: ConditionFields) {
    super()
    this.fields = new Map<string, Value>([
      ['Type', new Scalar('v2.ConditionType', plain.type)],
      ['Status', new Scalar('v1.ConditionStatus', plain.status)],
      ['LastTransitionTime', plain.lastTransitionTime],
      ['Reason', new Scalar('v2.ConditionReason', plain.reason)],
      ['Message', plain.message],
      ['ObservedGeneration', plain.observedGeneration],
    ])
  }

  get text(): string {
    const { type, status, lastTransitionTime, reason, message, observedGeneration } = this.plain
    return `{${type} ${status} ${lastTransitionTime.text} ${reason} ${message} ${observedGeneration.value}}`
  }

  method(name: string): TemplateFunction | undefined {
    if (name === 'WithMessage') return func(['string'], (message) => new Condition({ ...this.plain, message }))
    return name === 'Equal' || name === 'WithObservedGeneration'
      ? refuse(`the method ${name} of a condition`)
      : undefined
  }

  marshal(format: 'json' | 'yaml'): Value {
    const entries = Object.entries(this.plain)
    if (format === 'yaml') return new Fields(entries.map(([key, value]) => [key.toLowerCase(), value]))
    const { message, observedGeneration } = this.plain
    const omitted = [!message && 'message', !observedGeneration.value && 'observedGeneration']
    return new Fields(entries.filter(([key]) => !omitted.includes(key)))
  }
}

/** The condition from the first status that Go can decode, or else one that is Unknown. */
export function findCondition(type: string, statuses: Value[]): Condition {
  const conditions = statuses
    .map((status) => (status instanceof GoMap ? readConditions(status.get('conditions')) : undefined))
    .find(Boolean)
  return conditions?.find(({ plain }) => plain.type === type) ?? (readCondition(unknown(type)) as Condition)
}

/** Undefined if any of them is malformed. */
export function readConditions(list: Value): Condition[] | undefined {
  if (!(list instanceof Slice)) return list === undefined ? [] : undefined
  const conditions = list.items.map((item) => readCondition(item ?? new GoMap()))
  return conditions.every((condition) => condition !== undefined) ? conditions : undefined
}

function readCondition(map: Value): Condition | undefined {
  if (!(map instanceof GoMap)) return undefined
  const texts = ['type', 'status', 'reason', 'message'].map((key) => map.get(key) ?? '')
  const time = map.get('lastTransitionTime')
  const instant = typeof time === 'string' ? parseTime(RFC3339, time) : time === undefined && Time.ZERO.instant
  const observedGeneration = map.get('observedGeneration') ?? int64(0n)
  if (!texts.every((text) => typeof text === 'string') || !instant || !(observedGeneration instanceof Scalar))
    return undefined
  const [type = '', status = '', reason = '', message = ''] = texts
  const lastTransitionTime = new KubernetesTime(utc(instant.nanos))
  return new Condition({ type, status, lastTransitionTime, reason, message, observedGeneration })
}

function unknown(type: string): GoMap {
  return new GoMap(Object.entries({ type, status: 'Unknown' }))
}
