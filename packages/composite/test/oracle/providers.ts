import { mapValues } from './host.ts'
import { isMap, liveObject } from './states.ts'

// A cluster whose providers wait, as real ones do, for what an object refers to.

const OUTPUTS = { state: 'available', zones: ['x', 'y'] }
const conditionsOf = (status) => ['Ready', 'Synced'].map((type) => ({ type, status, reason: 'Reported' }))

export const readyStatus = (key) => ({ atProvider: { id: `id-${key}`, ...OUTPUTS }, conditions: conditionsOf('True') })
export const connectionOf = (key) => ({ host: `${key}.example.org` })

/** The keys that an object refers to. A real provider knows each field's kind; here the field's name gives the key. */
function targetsOf(value, name = '') {
  if (name === 'writeConnectionSecretToRef') return []
  if (name.endsWith('Selector')) return [name.replace('IdSelector', '')]
  if (typeof value === 'string') return value.match(/^(?:name|written-by)-(\w+)$/)?.slice(1) ?? []
  return isMap(value) || Array.isArray(value)
    ? Object.entries(value).flatMap(([key, item]) => targetsOf(item, key))
    : []
}

const tierOf = ({ spec, data }) =>
  data ? Buffer.from(data.tier, 'base64').toString() : (spec.forProvider ?? spec).tier

export class Cluster {
  /** What Crossplane last applied, by key. */
  applied = {}
  #statuses = {}
  #habits

  /** `habits.forgets`: a broken resource loses its outputs. `habits.isSlow`: a new one is first reported as not ready. */
  constructor(habits) {
    this.#habits = habits
  }

  /** Applies a response, and lets each provider reconcile once. Tells whether anything changed. */
  apply(resources) {
    const before = JSON.stringify([this.applied, this.#statuses])
    const existed = this.applied
    this.applied = resources
    this.#statuses = mapValues(resources, ({ kind }, key) =>
      kind === 'Thing' && key in existed ? this.#reconcile(key) : undefined,
    )
    return before !== JSON.stringify([this.applied, this.#statuses])
  }

  isReady(key) {
    if (!(key in this.applied)) return false
    return this.applied[key].kind !== 'Thing' || this.#statuses[key]?.conditions[0].status === 'True'
  }

  #reconcile(key) {
    const last = this.#statuses[key]
    const targets = targetsOf(this.applied[key].spec)
    const settings = targets.filter((target) => target in this.applied && this.applied[target].kind !== 'Thing')
    const isBroken = [key, ...settings].some((one) => tierOf(this.applied[one]) === 'bad')
    const isResolved = last?.atProvider.id !== undefined || targets.every((target) => this.isReady(target))
    if (!isBroken && isResolved && (last !== undefined || !this.#habits.isSlow)) return readyStatus(key)
    return { atProvider: this.#habits.forgets ? {} : (last?.atProvider ?? {}), conditions: conditionsOf('False') }
  }

  /** The observed state of a request. */
  observe() {
    return {
      observed: mapValues(this.applied, (desired, key) => ({
        ...liveObject(key, desired, this.#habits.managedFields),
        ...(this.#statuses[key] && { status: this.#statuses[key] }),
      })),
      connections: mapValues(this.applied, (_, key) => (this.#statuses[key]?.atProvider.id ? connectionOf(key) : {})),
    }
  }
}
