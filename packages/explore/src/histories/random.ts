import type { JsonObject } from '@crossweave/proto'
import fc from 'fast-check'
import type { Actor, Cast } from './cast.ts'
import type { Event } from './events.ts'

const MAX_EVENTS = 4

/** Things that go wrong together, for an XR that has come up. `edits` are specs that it may be given. */
export function mishaps({ actors, required }: Cast, edits: readonly JsonObject[]): fc.Arbitrary<Event[]> {
  const leaves = actors.filter(({ hasStatus, isNested }) => hasStatus && !isNested)
  const to = (
    some: readonly Actor[],
    ...types: ('lose-status' | 'delete' | 'flap' | 'fail' | 'lose-connection' | 'recover')[]
  ) =>
    some.length > 0
      ? [fc.record({ type: fc.constantFrom(...types), resource: pathAmong(some) }) as fc.Arbitrary<Event>]
      : []
  const event = fc.oneof(
    fc.constantFrom<Event[]>({ type: 'restore' }, { type: 'recover' }, ...required.map(withholding)),
    ...to(actors, 'lose-status', 'delete', 'recover'),
    ...to(leaves, 'flap', 'fail', 'lose-status'),
    ...to(
      leaves.filter(({ hasConnection }) => hasConnection),
      'lose-connection',
    ),
    ...(edits.length > 0 ? [fc.constantFrom(...edits).map((spec): Event => ({ type: 'edit', spec }))] : []),
  )
  return fc.array(event, { minLength: 2, maxLength: MAX_EVENTS })
}

/** Some resources and required objects are late, and come in any order. */
export function bringUps({ actors, required }: Cast): fc.Arbitrary<Event[]> {
  const leaves = actors.filter(({ hasStatus, isNested }) => hasStatus && !isNested)
  const stalls = leaves.flatMap(({ path: resource }) => [
    ...(['silent', 'creating', 'unready'] as const).map((at) => ({ type: 'stall', resource, at }) as const),
    { type: 'fail', resource } as const,
  ])
  const late = fc.shuffledSubarray(stalls, {
    minLength: Math.min(2, stalls.length),
    maxLength: Math.min(MAX_EVENTS, stalls.length),
  })
  return fc.tuple(late, fc.subarray(required)).map(([events, objects]) => {
    const once = events.filter(
      ({ resource }, index) => events.findIndex((each) => each.resource === resource) === index,
    )
    const recoveries = once.map(({ resource }): Event => ({ type: 'recover', resource }))
    return [...once, ...objects.map(withholding), { type: 'create' }, ...recoveries]
  })
}

function withholding(object: Cast['required'][number]): Event {
  return { type: 'withhold', object }
}

function pathAmong(actors: readonly Actor[]): fc.Arbitrary<string> {
  return fc.constantFrom(...actors.map(({ path }) => path))
}
