import { expect, test } from 'vitest'
import { campaign, share } from './campaign.ts'
import { mapValues, runSteps } from './host.ts'
import { differenceOf, fieldsOf } from './judge.ts'
import { MODULES, plainRunner } from './plain.ts'
import { stepsOf } from './program.ts'
import { Cluster, connectionOf, readyStatus } from './providers.ts'
import { generateStack } from './stacks.ts'

const MOST_ROUNDS = 60

/** The tier of one resource in each edit of the XR. The cluster comes to rest between edits. */
const HISTORIES = [['good'], ['bad', 'good'], ['good', 'bad', 'better']]

function generate(random) {
  const stack = generateStack(random)
  const habits = { forgets: random.chance(0.7), isSlow: random.chance(0.3), managedFields: random.chance(0.5) }
  return { ...stack, habits, history: random.pick(HISTORIES), victim: random.pick(stack.keys) }
}

const subjectsOf = (resources) =>
  new Map(
    Object.entries(resources).map(([key, { metadata, spec, data }]) => [
      key,
      fieldsOf({ name: metadata?.name, labels: metadata?.labels, spec, data }),
    ]),
  )

async function check({ tree, keys, habits, history, victim }, count) {
  const steps = stepsOf(tree)
  const sources = steps.map(({ source }) => source)
  const byKey = (make) => Object.fromEntries(keys.map((key) => [key, make(key)]))
  const cluster = new Cluster(habits)
  let froze = false
  for (const [edit, tier] of history.entries()) {
    const spec = { tiers: byKey((key) => (key === victim ? tier : 'good')) }
    let response = {}
    for (let round = 0, isMoving = true; isMoving; round++) {
      if (round === MOST_ROUNDS) return { kind: 'never at rest', detail: `after edit ${edit}`, response }
      response = await runSteps(sources, { spec, ...cluster.observe(), modules: MODULES })
      froze ||= response.graph.frozen !== undefined
      isMoving = cluster.apply(response.fatal === undefined ? response.resources : cluster.applied)
    }
    if (tier === 'bad') continue

    const observed = byKey((key) => ({ status: readyStatus(key) }))
    const plain = await plainRunner(steps)({ spec, observed, connections: byKey(connectionOf) })
    if (plain.error) throw plain.error
    const detail =
      differenceOf(subjectsOf(cluster.applied), subjectsOf(plain.resources)) ??
      (response.condition?.reason === 'AllComposed' ? undefined : 'the XR is not AllComposed')
    const live = mapValues(cluster.applied, (_, key) => (cluster.isReady(key) ? 'ready' : 'not ready'))
    if (detail) return { kind: edit === 0 ? 'stuck' : 'not repaired', detail, response, live }
  }
  if (froze) count('froze')
  if (history.length > 1) count('repaired')
}

function describe({ tree, habits, history, victim }, { response, live }) {
  return [
    `state: ${JSON.stringify({ live, victim, history, habits })}`,
    `condition: ${response.fatal ?? response.condition?.message}`,
    ...stepsOf(tree).map(({ source }) => source),
  ].join('\n')
}

test('a program without a true cycle ends as plain Node composes it, also after an edit repairs a resource', async () => {
  const { total, counts, failure } = await campaign({ runs: 200, generate, check, describe })
  console.log(`broken and repaired: ${share(counts.repaired, total)}\nfroze on the way: ${share(counts.froze, total)}`)
  expect(failure).toBeUndefined()
}, 0)
