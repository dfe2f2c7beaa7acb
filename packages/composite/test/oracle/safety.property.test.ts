import { expect, test } from 'vitest'
import { campaign, share } from './campaign.ts'
import { judge } from './judge.ts'
import { plainRunner } from './plain.ts'
import { generateProgram, stepsOf } from './program.ts'
import { generateState } from './states.ts'

function generate(random) {
  const program = generateProgram(random)
  const settled = [false, ...(random.chance(0.4) ? [random.chance(0.6)] : [])]
  return { ...program, states: settled.map((isSettled) => generateState(random, program, isSettled)) }
}

async function check({ tree, fields, states }, count) {
  const steps = stepsOf(tree)
  const program = { fields, steps, runPlain: plainRunner(steps) }
  for (const state of states) {
    const { harm, response, isKnown, changes } = await judge(program, state)
    const { draft, frozen } = response.graph
    count('passes')
    if (isKnown) count('known')
    if (response.fatal !== undefined) count('fatal')
    if (draft || frozen) count('drafts')
    if (frozen) count('frozen')
    if (draft && !frozen && changes > 0) count('changing')
    if (harm) return { ...harm, state, response }
  }
}

function describe({ tree }, { state, response }) {
  const { stages, values, late, spec, live, managedFields } = state
  return [
    `state: ${JSON.stringify({ stages, values, late, live, managedFields, spec })}`,
    `condition: ${response.condition?.reason}: ${response.condition?.message ?? ''}`,
    ...stepsOf(tree).map(({ source }) => source),
  ].join('\n')
}

test('whatever a response changes, creates or removes, plain Node would however the missing fields turn out', async () => {
  const { total, counts, failure } = await campaign({ runs: 1200, generate, check, describe })
  console.log(
    [
      `${total} programs in ${counts.passes} states`,
      `all known: ${share(counts.known, counts.passes)}`,
      `fatal: ${share(counts.fatal, counts.passes)}`,
      `drafts: ${share(counts.drafts, counts.passes)}`,
      `drafts that froze: ${share(counts.frozen, counts.drafts)}`,
      `drafts that did not, and changed something: ${share(counts.changing, counts.drafts)}`,
    ].join('\n'),
  )
  expect(failure).toBeUndefined()
  // A frozen pass is trivially safe, so the property says little unless many drafts go ahead.
  if (total >= 1000) expect(counts.changing / counts.drafts).toBeGreaterThan(0.25)
}, 0)
