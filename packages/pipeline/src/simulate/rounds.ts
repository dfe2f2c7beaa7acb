import type { Wait } from '@crossweave/graph'
import type { Round } from './engine.ts'

/** A round in which an XR did nothing. */
export function emptyRound(): Round {
  const written = { created: [], changed: [], deleted: [], refused: [], invalid: [], moved: [], replaced: [] }
  return {
    ...written,
    ready: [],
    madeUp: [],
    held: [],
    waits: [],
    conditions: [],
    events: [],
    usages: [],
    settled: true,
  }
}

/** A round with those of its nested XRs folded in, their keys as paths such as `network/vpc`. The conditions are its own. */
export function flattenRound({ children = {}, ...own }: Round): Round {
  const all = [own, ...Object.entries(children).map(([key, round]) => below(key, flattenRound(round)))]
  const { conditions, settled, ...lists } = own
  const joined = Object.keys(lists).map((name) => [
    name,
    all.flatMap((round) => round[name as keyof typeof lists] as unknown[]),
  ])
  return { ...Object.fromEntries(joined), conditions, settled }
}

/** The keys that these rounds created, one list for each wave. Usages are left out. */
export function creationIn(rounds: readonly Round[]): string[][] {
  const waves = rounds.map(({ created, usages }) => {
    const skipped = new Set(usages)
    return created.filter((key) => !skipped.has(key))
  })
  return waves.filter((wave) => wave.length > 0)
}

function below(parent: string, round: Round): Round {
  const path = (key: string) => `${parent}/${key}`
  const keyed = <T extends { key: string }>(each: T): T => ({ ...each, key: path(each.key) })
  const wait = ({ by, of, ...rest }: Wait): Wait => ({
    ...rest,
    ...(by !== undefined && { by: path(by) }),
    of: 'resource' in of ? { resource: path(of.resource) } : of,
  })
  return {
    ...round,
    created: round.created.map(path),
    changed: round.changed.map(keyed),
    deleted: round.deleted.map(path),
    refused: round.refused.map(path),
    invalid: round.invalid.map(keyed),
    moved: round.moved.map(({ key, from }) => ({ key: path(key), from: path(from) })),
    replaced: round.replaced.map(path),
    ready: round.ready.map(path),
    madeUp: round.madeUp.map(keyed),
    held: round.held.map((held) => ({ ...held, resource: path(held.resource) })),
    waits: round.waits.map(wait),
    events: round.events.map((event) => ({ ...event, step: event.step === undefined ? parent : path(event.step) })),
    usages: round.usages.map(path),
  }
}
