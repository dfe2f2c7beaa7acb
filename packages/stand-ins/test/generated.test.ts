// Seeded inputs. With the real programs, each outcome must be theirs. Without, it must have the digest that theirs had:
// recorded.json holds those, and CROSSWEAVE_RECORD=1 writes it anew. CROSSWEAVE_SEEDS sets how many are compared.
import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import type { JsonObject } from '@crossweave/proto'
import { isRefusal, type StandInName } from '@crossweave/stand-ins'
import { describe, expect, test } from 'vitest'
import { type Call, comparable, differences, outcomeOf, requestOf, standIn } from './call.ts'
import {
  autoReadyCall,
  conditionCall,
  environmentConfigsCall,
  extraResourcesCall,
  sequencerCall,
} from './generate/others.ts'
import { patchAndTransformCall, resourcesModeCall, v1EnvironmentCall } from './generate/patches.ts'
import { Random } from './generate/random.ts'
import { realComposer, standInResult } from './real/composer.ts'
import { realFunction, WITHOUT_REAL } from './real/function.ts'

const RECORDED = new URL('recorded.json', import.meta.url)
const SEEDS = Number(process.env.CROSSWEAVE_SEEDS ?? 2000)

const SUBJECTS: [title: string, name: StandInName, generate: (random: Random) => Call, recorded: number][] = [
  ['function-auto-ready', 'function-auto-ready', autoReadyCall, 300],
  ['function-environment-configs', 'function-environment-configs', environmentConfigsCall, 200],
  ['function-extra-resources', 'function-extra-resources', extraResourcesCall, 200],
  ['function-sequencer', 'function-sequencer', sequencerCall, 200],
  ["function-sequencer's conditions", 'function-sequencer', conditionCall, 300],
  ['function-patch-and-transform', 'function-patch-and-transform', patchAndTransformCall, 1000],
  ['Resources mode', 'Resources mode', resourcesModeCall, 1000],
  ['Resources mode with an environment', 'Resources mode', v1EnvironmentCall, 300],
]

describe.each(SUBJECTS)('%s', (title, name, generate, recordedSeeds) => {
  const real = name === 'Resources mode' ? realComposer() : outcomesOf(name)
  const requestFor = (seed: number) => requestOf(generate(new Random(seed)))
  /** Nothing for an input that is refused by name. */
  const ours = async (request: Uint8Array) => {
    const response = await standIn(name)(request)
    const outcome = outcomeOf(response)
    if (isRefusal(outcome.fatal ?? '')) return undefined
    return name === 'Resources mode' ? standInResult(request, response) : comparable(outcome)
  }

  test('gives what the real one gives', { timeout: 1_800_000 }, async ({ skip }) => {
    if (!real) return skip(WITHOUT_REAL)
    const counts = { alike: 0, bothFail: 0, refused: 0 }
    const digests = []
    const faults = []
    for (let seed = 0; seed < SEEDS; seed++) {
      const request = requestFor(seed)
      const [actual, expected] = [await ours(request), await real(request)]
      digests.push(digestOf(expected))
      counts[!actual ? 'refused' : expected.fatal ? 'bothFail' : 'alike']++
      const found = actual ? differences(actual, expected) : []
      if (found.length > 0) faults.push(`seed ${seed}: ${found.join('; ')}`)
    }
    console.info(title, counts)
    expect(faults.slice(0, 20)).toEqual([])
    expect(counts.alike).toBeGreaterThan(SEEDS / 2)
    expect(counts.refused).toBeLessThan(SEEDS / 50)
    if (!process.env.CROSSWEAVE_RECORD) return
    const all = { ...readRecorded(), [title]: digests.slice(0, recordedSeeds).join(' ') }
    writeFileSync(RECORDED, `${JSON.stringify(all, null, 2)}\n`)
  })

  test('gives what the real one gave', async () => {
    const digests = readRecorded()[title]?.split(' ') ?? []
    expect(digests).toHaveLength(recordedSeeds)
    let refused = 0
    for (const [seed, digest] of digests.entries()) {
      const actual = await ours(requestFor(seed))
      if (actual) expect(digestOf(actual), `seed ${seed}`).toBe(digest)
      else refused++
    }
    expect(refused).toBeLessThan(recordedSeeds / 50)
  })
})

function outcomesOf(name: string) {
  const run = realFunction(name)
  return run && (async (request: Uint8Array) => comparable(outcomeOf(await run(request))))
}

function readRecorded(): Record<string, string> {
  return JSON.parse(readFileSync(RECORDED, 'utf8'))
}

function digestOf(outcome: JsonObject): string {
  const sorted = (_: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value
  return createHash('sha256').update(JSON.stringify(outcome, sorted)).digest('base64url').slice(0, 6)
}
