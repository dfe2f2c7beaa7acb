import { findCycles, type Wait } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { formatFieldPath, isReady, type KubeObject } from '@crossweave/resource'
import { conditionsOf } from '../host/conditions.ts'
import type { Engine, Round } from './engine.ts'

/** Why a run that has stopped changing is not done, one sentence each. Causes come before what they hold up. */
export function findObstacles(engine: Engine, last: Round): string[] {
  if (last.refused.length > 0) {
    return last.refused.map((key) => `${key} is no longer composed, but a Usage that still is refuses its deletion`)
  }
  const live = engine.world.composed()
  const held = new Set(last.held.map(({ resource }) => resource))
  const ready = conditionsOf(engine.xr).find(({ type }) => type === 'Ready')
  if (ready?.status === 'True' && held.size === 0) return []

  const amongHeld = (engine.pass?.graph.edges ?? []).filter(({ by }) => held.has(by))
  const cycles = findCycles(amongHeld).map((cycle) => `these wait for each other: ${[...cycle, cycle[0]].join(' → ')}`)
  const unready = (engine.pass?.unready ?? []).map((key) => explainUnready(key, live.get(key)))
  const isKnockOn = ({ of }: Wait) => 'resource' in of && held.has(of.resource)
  const waits = last.waits.filter((wait) => cycles.length > 0 || !isKnockOn(wait))
  const found = [...cycles, ...unready, ...waits.map((wait) => explainWait(wait, engine, live, held))]
  if (found.length > 0) return [...new Set(found)]
  return [held.size > 0 ? `${[...held].join(', ')} cannot be composed yet` : 'a step sets the XR to not ready']
}

/** For a run that never settles. */
export function describeChurn({ changed, created, deleted }: Round): string[] {
  const fields = changed.flatMap(({ key, fields }) => fields.map(({ path }) => `${key} ${formatFieldPath(path)}`))
  const moving = [...fields, ...created, ...deleted]
  const cause = 'the output must not depend on the time, on chance, or on its own last value'
  return (moving.length > 0 ? moving : ["the XR's status"]).map((what) => `${what} changes in every round: ${cause}`)
}

/** What a wait is on: a resource's key, a required object, or a requirement that has no object. */
export function describeSource(of: Wait['of']): string {
  if ('resource' in of) return of.resource
  if ('requirement' in of) return `requirement "${of.requirement}"`
  return `${of.kind} "${of.namespace ? `${of.namespace}/` : ''}${of.name}"`
}

function explainWait(
  wait: Wait,
  engine: Engine,
  live: ReadonlyMap<string, KubeObject>,
  held: ReadonlySet<string>,
): string {
  const { by, to, of, from } = wait
  const who = by ?? (to ? 'the XR' : 'a branch')
  const need = `${who} waits for ${describeSource(of)} ${from}`.trimEnd() + (to ? ` (for ${to})` : '')
  if (!('resource' in of)) {
    return `${need}, but ${wait.lacking ? 'that object has no such field' : 'no such object was supplied, or it is not ready'}`
  }
  const { reports, frozen } = engine.providers
  if (held.has(of.resource)) return `${need}, but ${of.resource} is held too`
  if (!live.has(of.resource)) return `${need}, but nothing composes "${of.resource}"`
  const isSupplied = reports.has(of.resource) || frozen.has(of.resource)
  return `${need}, but ${isSupplied ? `the state supplied for ${of.resource} lacks it` : `${of.resource} does not report it`}`
}

function explainUnready(key: string, object: KubeObject | undefined): string {
  if (object && isReady(LazyStruct.from(object))) return `${key} is up, but no step marks it ready`
  const failing = conditionsOf(object ?? {}).filter(({ status }) => status !== 'True')
  const cause = failing.find(({ message }) => message)?.message ?? failing[0]?.reason
  return `${key} is not ready${cause ? `: ${cause}` : ''}`
}
