import { expect, test } from 'vitest'
import { campaign, share } from './campaign.ts'
import { print } from './grammar.ts'
import { runSteps } from './host.ts'
import { generateOrdinary } from './ordinary.ts'
import { generateState, requestIn } from './states.ts'

const STAGES = ['fresh', 'restored', 'partial']

function generate(random) {
  const program = generateOrdinary(random)
  const stages = Object.fromEntries(program.sources.map((source) => [source, random.pick(STAGES)]))
  return { ...program, state: { ...generateState(random, program, true), stages }, isLive: random.chance(0.5) }
}

async function check({ tree, fields, places, state, isLive }, count) {
  const keys = [
    ...places.map((place) => `${place}Live`),
    ...['a', 'c'].filter((source) => source in state.stages && state.stages[source] !== 'fresh'),
    ...(isLive ? ['b', 'zone-x'] : []),
  ]
  const resources = Object.fromEntries(keys.map((key) => [key, { spec: { forProvider: { size: 'stale' } } }]))
  const response = await runSteps([print(tree)], requestIn(state, fields, { resources }))
  const { draft, frozen } = response.graph
  // Shrinking can lose a declaration.
  if (/ReferenceError/.test([response.fatal, ...response.warnings].join())) throw new Error('Not a program')
  if (response.fatal !== undefined) return { kind: 'fatal', detail: response.fatal }
  if (draft || frozen) count('drafts')
  if (frozen) {
    count('frozen')
    return { kind: `frozen: it ${frozen[0].does.replace(/\d+/g, '')}`, detail: JSON.stringify(frozen[0].place) }
  }
  const waiting = places
    .flatMap((place) => [`${place}Live`, `${place}New`])
    .filter((key) => response.resources[key]?.spec?.forProvider?.size !== state.spec.name)
  if (waiting.length > 0) return { kind: 'unrelated work waits', detail: `${waiting}: ${response.condition?.message}` }
}

const describe = ({ tree, state }) => `stages: ${JSON.stringify(state.stages)}\n${print(tree)}`

test('an ordinary guard does not freeze a pass, and unrelated changes and creations go ahead', async () => {
  const { total, counts, failure } = await campaign({ runs: 500, generate, check, describe })
  console.log(`drafts: ${share(counts.drafts, total)}\ndrafts that froze: ${share(counts.frozen, counts.drafts)}`)
  expect(failure).toBeUndefined()
  if (total >= 100) expect(counts.drafts / total).toBeGreaterThan(0.5)
}, 0)
