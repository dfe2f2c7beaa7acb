import { findCycles, isOutstanding, type Wait } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { formatFieldPath, hasUnknownReadiness, type KubeObject, summarize } from '@crossweave/resource'
import { conditionsOf } from '../host/conditions.ts'
import type { Engine, Round } from './engine.ts'

/** A wait for the conditions as a whole is one for readiness. */
const READINESS = 'status.conditions'
const MAX_NAMES = 5

/** What is known of the nested XRs that run. Both go by the names that people use. */
export interface Below {
  /** Whether its own obstacles have been given already. */
  isExplained(key: string): boolean
  /** Why it lacks a field, or `undefined` if it is not such an XR. */
  whyLacking(key: string, field: string): string | undefined
}

/** Why an XR that has stopped changing is not done, one sentence each. Causes come before what they hold up. */
export function findObstacles(engine: Engine, last: Round, below: Below): string[] {
  if (last.refused.length > 0) {
    return last.refused.map((key) => `${key} is no longer composed, but a Usage that still is refuses its deletion`)
  }
  const changes = (engine.graph.changes ?? []).filter(isOutstanding).map(({ message }) => message)
  const live = engine.keys.named(engine.world.live())
  const invalid = last.invalid.map(
    ({ key, message }) => `${key} cannot be ${live.has(key) ? 'updated' : 'created'}: ${message}`,
  )
  return [...invalid, ...whyNotReady(engine, last, below), ...changes]
}

function whyNotReady(engine: Engine, last: Round, below: Below): string[] {
  const live = engine.keys.named(engine.world.live())
  const held = new Set(last.held.map(({ resource }) => resource))
  const ready = conditionsOf(engine.xr).find(({ type }) => type === 'Ready')
  if (ready?.status === 'True' && held.size === 0) return []

  const amongHeld = engine.graph.edges.filter(({ by }) => held.has(by))
  const cycles = findCycles(amongHeld).map((cycle) => `these wait for each other: ${[...cycle, cycle[0]].join(' → ')}`)
  const refused = new Set(last.invalid.map(({ key }) => key).filter((key) => !live.has(key)))
  const unready = (engine.latest?.unready ?? []).flatMap((under) => {
    if (engine.keys.isGuard(under)) return 'a guard of the protected resources is not ready'
    const key = engine.keys.nameOf(under)
    if (refused.has(key)) return []
    if (below.isExplained(key)) return `${key} is not ready`
    const kind = engine.providers.forbidden.get(key)
    return kind ? `${key} is not ready: ${explainForbidden(kind)}` : explainUnready(engine, key, live.get(key))
  })
  const isKnockOn = ({ of }: Wait) => 'resource' in of && held.has(of.resource)
  const waits = last.waits.filter((wait) => cycles.length > 0 || !isKnockOn(wait))
  const causeOf = ({ of, from, about, lacking }: Wait): string | undefined => {
    if ('requirement' in of) return about ? undefined : 'no such object was supplied'
    if ('name' in of) return lacking ? 'that object has no such field' : 'that object is not ready'
    const key = of.resource
    if (held.has(key)) return `${key} is held too`
    if (refused.has(key)) return `${key} cannot be created`
    const object = live.get(key)
    if (!object) return `nothing composes "${key}"`
    if (from === READINESS) {
      return engine.providers.kinds.isReady(object) ? `${key} lacks the condition that is read` : undefined
    }
    const usual = engine.providers.isSupplied(key)
      ? `the state supplied for ${key} lacks that`
      : `${key} does not report that`
    return below.whyLacking(key, from) ?? engine.providers.whyLacking(object, from) ?? usual
  }
  const found = [...cycles, ...unready, ...bySource(waits).map((group) => explainWaits(group, causeOf))]
  if (found.length + refused.size > 0) return [...new Set(found)]
  return [held.size > 0 ? `${[...held].join(', ')} cannot be composed yet` : 'a step sets the XR to not ready']
}

export function explainForbidden(kind: string): string {
  return `Crossplane lacks "update" on ${kind}. If your cluster grants it, supply that ClusterRole as a required resource`
}

/** For a run that never settles. */
export function describeChurn({ changed, created, deleted }: Round): string[] {
  const fields = changed.flatMap(({ key, fields }) => fields.map(({ path }) => `${key} ${formatFieldPath(path)}`))
  const moving = [...fields, ...created, ...deleted]
  const cause = 'the output must not depend on the time, on chance, or on its own last value'
  return (moving.length > 0 ? moving : ["the XR's status"]).map((what) => `${what} changes in every round: ${cause}`)
}

/** What a wait is on: a resource's key, a required object, or a requirement that has no object. */
export function describeSource({ of, about }: Pick<Wait, 'of' | 'about'>): string {
  if ('resource' in of) return of.resource
  if ('requirement' in of) return about ?? `requirement "${of.requirement}"`
  return `${of.kind} "${of.namespace ? `${of.namespace}/` : ''}${of.name}"`
}

export function describeField({ from }: Wait): string {
  return from === READINESS ? 'to be ready' : from
}

function bySource(waits: readonly Wait[]): [Wait, ...Wait[]][] {
  const groups = new Map<string, [Wait, ...Wait[]]>()
  for (const wait of waits) {
    const source = JSON.stringify(wait.of)
    if (!groups.get(source)?.push(wait)) groups.set(source, [wait])
  }
  return [...groups.values()]
}

function explainWaits(waits: [Wait, ...Wait[]], causeOf: (wait: Wait) => string | undefined): string {
  const [first] = waits
  const waiters = [...new Set(waits.map(({ by, to }) => by ?? (to ? 'the XR' : 'a branch')))].sort()
  const fields = [...new Set(waits.map(describeField))].join(', ')
  const need = `${summarize(waiters, MAX_NAMES)} ${waiters.length > 1 ? 'wait' : 'waits'} for ${describeSource(first)} ${fields}`
  const cause = waits.map(causeOf).find(Boolean)
  return `${need.trimEnd()}${waits.length === 1 && first.to ? ` (for ${first.to})` : ''}${cause ? `, but ${cause}` : ''}`
}

function explainUnready({ providers: { kinds } }: Engine, key: string, object: KubeObject | undefined): string {
  if (kinds.isReady(object)) return `${key} is up, but no step marks it ready`
  const failing = conditionsOf(object ?? {}).filter(({ status }) => status !== 'True')
  const isUnsynced = failing.some(({ type }) => type === 'Synced')
  if (object && !isUnsynced && hasUnknownReadiness(LazyStruct.from(object), kinds.schemaOf(object))) {
    return `${key} is not ready: the kind ${object.kind} reports no readiness, so a step must set its \`ready\``
  }
  const cause = failing.find(({ message }) => message)?.message ?? failing[0]?.reason
  return `${key} is not ready${cause ? `: ${cause}` : ''}`
}
