import type { Actor, Cast } from './cast.ts'
import { EVERY, type Event } from './events.ts'

const CREATE: Event = { type: 'create' }
const MAX_LACKING = 6

/** The histories that put every resource to the test at once. */
export function sweepingHistories({ actors, required, reporting, readsClock }: Cast): Event[][] {
  const connections: Event[][] = [[{ type: 'lose-connection', resource: EVERY }]]
  const clock: Event[][] = [[{ type: 'wait' }]]
  return [
    ...(readsClock ? clock : []),
    [{ type: 'restore' }],
    [{ type: 'flap', resource: EVERY }],
    [{ type: 'fail', resource: EVERY }],
    ...(actors.some(({ hasConnection }) => hasConnection) ? connections : []),
    ...required.map((object): Event[] => [{ type: 'withhold', object }]),
    ...reporting.map((object): Event[] => [{ type: 'withhold', object, only: 'status' }]),
    [{ type: 'slow' }, CREATE],
    ...representatives(actors.filter(({ mayBeHollow }) => mayBeHollow)).map(({ path }): Event[] => [
      { type: 'stall', resource: path, at: 'hollow' },
      CREATE,
    ]),
    ...required.map((object): Event[] => [{ type: 'withhold', object }, CREATE]),
  ]
}

/** Each thing that can happen to each of these resources alone, in tiers. The earlier find more, and cost less. */
export function singleHistories(actors: readonly Actor[]): Event[][][] {
  const reporting = actors.filter(({ hasStatus }) => hasStatus)
  const leaves = reporting.filter(({ isNested }) => !isNested)
  const each = (some: readonly Actor[], type: 'lose-status' | 'delete' | 'flap' | 'fail' | 'lose-connection') =>
    some.map(({ path }): Event[] => [{ type, resource: path }])
  return [
    [...each(reporting, 'lose-status'), ...each(actors, 'delete')],
    [...each(leaves, 'flap'), ...leaves.map(comingUpLast)],
    [
      ...each(
        leaves.filter(({ hasConnection }) => hasConnection),
        'lose-connection',
      ),
      ...each(leaves, 'fail'),
      ...leaves.map(({ path }): Event[] => [{ type: 'fail', resource: path }, CREATE]),
    ],
  ]
}

/** The first resource of each family, with those that steps read in front. */
export function representatives(actors: readonly Actor[]): Actor[] {
  const firsts = actors.filter(({ family }, index) => actors.findIndex((each) => each.family === family) === index)
  return firsts.sort((a, b) => b.fields.length - a.fields.length)
}

/** Everything else gets as far as it can at each stage of this resource's coming up. */
export function comingUpLast({ path: resource, fields }: Actor): Event[] {
  // A provider does not take a field back, so only one is held back in a history. The id is never the last to come.
  const lacking = fields.filter((field) => !field.endsWith('.id')).slice(0, MAX_LACKING)
  return [
    { type: 'stall', resource, at: 'silent' },
    CREATE,
    { type: 'stall', resource, at: 'creating' },
    ...lacking.slice(0, 1).map((field): Event => ({ type: 'stall', resource, at: 'unready', lacking: field })),
    { type: 'stall', resource, at: 'unready' },
  ]
}

/** One history for each further field that a resource may report last. */
export function partialHistories(actors: readonly Actor[]): Event[][] {
  return actors
    .filter(({ isNested }) => !isNested)
    .flatMap(({ path: resource, fields }) =>
      fields
        .filter((field) => !field.endsWith('.id'))
        .slice(1, MAX_LACKING)
        .map((lacking): Event[] => [{ type: 'stall', resource, at: 'unready', lacking }, CREATE]),
    )
}
