import { createHash } from 'node:crypto'
import { InputError } from '@crossweave/pipeline/files'
import type { History } from '../histories/events.ts'
import { type Bounds, type Searcher, type SearchProgress, search } from '../search/search.ts'
import type { Case, Explorer, Facts } from './explorer.ts'
import { type Finding, HARMS, type Sighting } from './finding.ts'
import { gistOf } from './scene.ts'

export interface Exploration {
  /** The worst first. */
  findings: Finding[]
  /** How many more there were than a search reports. */
  omitted: number
  /** How many different XRs, and how many histories, were tried. */
  xrs: number
  histories: number
  /** The fields of the spec that had one value in all those XRs. */
  neverVaried: string[]
  /** The messages with which steps refused valid XRs on purpose. */
  refusals: string[]
  /** What could not be checked, and why. */
  unchecked: string[]
}

export const DEFAULT_RUNS = 1000
const NO_SCHEMA = /^(\S+) in \S+ has no schema here/
const MAX_NOTES = 30
/** Past this many, an XR is counted without asking whether it has been seen, so that memory stays bounded. */
const MAX_REMEMBERED = 10_000

/** Searches for harm. `helpers` are explorers in other threads, which were given the same as this one. */
export async function explore(
  explorer: Explorer,
  options: Bounds & { onProgress?(progress: SearchProgress): void },
  helpers: readonly Promise<Searcher<Case, Facts>>[] = [],
): Promise<Exploration> {
  const coverage = explorer.xrs.coverage?.()
  const notes = { refusals: new Map<string, string>(), unchecked: new Map<string, string>() }
  const seen = new Set<string>()
  const unknownKinds = new Set<string>()
  let xrs = 0
  let latest = ''
  let isAnyChecked = false
  const { faults, histories, omitted } = await search([explorer, ...helpers], {
    ...options,
    runs: options.runs ?? (options.seconds === undefined ? DEFAULT_RUNS : undefined),
    onOutcome({ facts }) {
      for (const part of ['refusals', 'unchecked'] as const) {
        for (const note of facts[part]) {
          const kind = NO_SCHEMA.exec(note)?.[1]
          if (kind) unknownKinds.add(kind)
          else if (notes[part].size < MAX_NOTES && !notes[part].has(gistOf(note))) notes[part].set(gistOf(note), note)
        }
      }
      const id = createHash('sha1').update(JSON.stringify(facts.xr)).digest('base64')
      if (id !== latest && !seen.has(id)) xrs++
      if (seen.size < MAX_REMEMBERED) seen.add(id)
      latest = id
      isAnyChecked ||= !facts.isBlocked
      coverage?.add(facts.xr)
    },
  })
  const [refusals, unchecked] = [[...notes.refusals.values()], [...notes.unchecked.values()]]
  if (!isAnyChecked) throw new InputError(['no XR could be checked:', ...refusals, ...unchecked].join('\n  '))
  const kinds = [...unknownKinds].sort().join(', ')
  if (kinds) unchecked.push(`the fields of ${kinds}, as there is no schema: include their CRDs`)
  const order = Object.keys(HARMS)
  return {
    findings: withoutEchoes(faults)
      .map((each) => findingOf(each, each))
      .sort((a, b) => order.indexOf(a.harm) - order.indexOf(b.harm)),
    omitted,
    xrs,
    histories,
    neverVaried: coverage?.neverVaried() ?? [],
    refusals,
    unchecked: [...unchecked, ...explorer.xrs.unchecked],
  }
}

/** A failure that lasts for one XR, and passes for another, has one cause. */
function withoutEchoes(faults: readonly Case[]): Case[] {
  const lasting = faults
    .filter(({ harm }) => harm === 'fails' || harm === 'invalid')
    .flatMap(({ subjects }) => subjects)
  return faults.filter(({ harm, subjects }) => harm !== 'fails-while-waiting' || !lasting.includes(subjects[0] ?? ''))
}

export function findingOf({ harm, details, resources, place }: Sighting, { xr, events }: History): Finding {
  return { harm, details, resources, ...(place && { place }), xr, events }
}
