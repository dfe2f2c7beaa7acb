// With the real function, each answer must be its answer. Without, it must be the one that it gave: recorded.json holds
// what it printed for written templates (null where it failed), and digests for generated requests.
// CROSSWEAVE_RECORD=1 writes those anew, and CROSSWEAVE_SEEDS sets how many of each kind are compared.
import { createHash } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { type JsonObject, toJson } from '@crossweave/proto'
import { isRefusal } from '@crossweave/stand-ins'
import { afterAll, describe, expect, test } from 'vitest'
import { differences, standIn } from '../call.ts'
import { Random } from '../generate/random.ts'
import { realFunction } from '../real/function.ts'
import { outcomeOf, printing } from './calls.ts'
import { NAMES, NOT_GENERATED } from './generate/functions.ts'
import { GENERATORS } from './generate/index.ts'

const FILE = new URL('recorded.json', import.meta.url)
const recorded: { written: Record<string, string | null>; generated: Record<string, string> } = JSON.parse(
  readFileSync(FILE, 'utf8'),
)
const recording = Boolean(process.env.CROSSWEAVE_RECORD)
const ours = standIn('function-go-templating')
const real = realFunction('function-go-templating')
const WITHOUT_REAL = 'set CROSSWEAVE_GO_TEMPLATING to the executable of function-go-templating'

afterAll(() => {
  if (recording && real) writeFileSync(FILE, `${JSON.stringify(recorded, null, 2)}\n`)
})

test.each(Object.keys(recorded.written))('%s', async (text) => {
  const printed = async (run: typeof ours) => {
    const { answer, failure = '' } = await outcomeOf(run, printing(text))
    expect(isRefusal(failure)).toBe(false)
    return (answer.printed as string | undefined) ?? null
  }
  if (real && recording) recorded.written[text] = await printed(real)
  if (real) expect(await printed(real)).toBe(recorded.written[text])
  expect(await printed(ours)).toBe(recorded.written[text])
})

test('every character has the case and the quoting that it has in Go', { timeout: 600_000 }, async ({ skip }) => {
  if (!real) return skip(WITHOUT_REAL)
  const all = Array.from({ length: 0xe1000 }, (_, code) => String.fromCodePoint(code))
  const characters = all.filter((character) => !/[\p{Cn}\p{Cs}\p{Co}]/u.test(character))
  const template = ['upper', 'lower', 'title', 'swapcase', 'camelcase', 'quote'].map(
    (name) => `{{${name} .context.text}}`,
  )
  for (let from = 0; from < characters.length; from += 5000) {
    const request = printing(template.join(' '))
    const context = { text: characters.slice(from, from + 5000).join(' ') }
    const [actual, expected] = await Promise.all([ours, real].map((run) => outcomeOf(run, { ...request, context })))
    const words = ({ answer }: typeof actual) => String(answer.printed).split(' ')
    const wanted = words(expected)
    expect(expected.failure).toBeUndefined()
    expect(words(actual).filter((word, at) => word !== wanted[at])).toEqual([])
  }
})

test('every function that is not generated is written', () => {
  const words = new Set(Object.keys(recorded.written).flatMap((text) => text.split(/\W+/)))
  expect(NOT_GENERATED.filter((name) => !words.has(name))).toEqual([])
})

describe.each(Object.entries(GENERATORS))('generated %s', (name, generate) => {
  const count = name === 'functions' ? NAMES.length * 5 : 200
  const requestFor = (seed: number) => generate(new Random(seed), seed)

  test('get what the real function gives', { timeout: 1_800_000 }, async ({ skip }) => {
    if (!real) return skip(WITHOUT_REAL)
    const seeds = Math.max(count, Number(process.env.CROSSWEAVE_SEEDS ?? 0))
    const counts = { alike: 0, bothFail: 0, refused: 0 }
    const [digests, faults] = [[], []] as [string[], string[]]
    for (let seed = 0; seed < seeds; seed++) {
      const [actual, expected] = [await outcomeOf(ours, requestFor(seed)), await outcomeOf(real, requestFor(seed))]
      const refused = isRefusal(actual.failure ?? '')
      counts[refused ? 'refused' : expected.failure ? 'bothFail' : 'alike']++
      digests.push(digestOf(expected.answer))
      if (!refused) faults.push(...differences(actual.answer, expected.answer).map((fault) => `seed ${seed}${fault}`))
    }
    console.info(name, counts)
    if (recording) recorded.generated[name] = digests.slice(0, count).join(' ')
    expect(faults.slice(0, 20)).toEqual([])
    expect(counts.alike).toBeGreaterThan(seeds / 3)
  })

  test('get what the real function gave', async () => {
    const digests = recorded.generated[name]?.split(' ') ?? []
    expect(digests).toHaveLength(count)
    let refused = 0
    for (const [seed, digest] of digests.entries()) {
      const { answer, failure = '' } = await outcomeOf(ours, requestFor(seed))
      if (isRefusal(failure)) refused++
      else expect(digestOf(answer), `seed ${seed} ${failure}`).toBe(digest)
    }
    expect(refused).toBeLessThan(count / 20)
  })
})

function digestOf(answer: object): string {
  return createHash('sha256')
    .update(JSON.stringify(toJson(answer as JsonObject)))
    .digest('base64url')
    .slice(0, 6)
}
