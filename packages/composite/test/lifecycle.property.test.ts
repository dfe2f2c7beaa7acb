import fc from 'fast-check'
import { expect, test } from 'vitest'
import { API, compose, live } from './support.ts'

// A model of a cluster, in which the script's resources lose their status, flap, and see their XR edited.

const SIZE = 6
const keyOf = (index) => `r${index}`

/** What may decide whether a resource is composed. `#` is an earlier resource, and `@` this one's index. */
const GUARDS = {
  always: ['true', () => true],
  wanted: ['this.spec.wanted[@]', ({ wanted }, index) => wanted[index]],
  flag: ['#.status.atProvider.flag', ({ flags }, _index, source) => flags[source]],
  negated: ['#.status.atProvider.flag !== true', ({ flags }, _index, source) => !flags[source]],
  listed: ['#.status.atProvider.items.length > 0', ({ flags }, _index, source) => flags[source]],
  ready: ['#.ready', () => true],
  setting: ["settings[0].data.on === 'yes'", ({ setting }) => setting],
}
const FORMS = [
  (guard, body) => `if (${guard}) { ${body} }`,
  (guard, body) => `(() => { if (!(${guard})) return; ${body} })()`,
  (guard, body) => `for (const _ of [1].filter(() => ${guard})) { ${body} }`,
  (guard, body) => `(${guard}) && (() => { ${body} })()`,
]

const plans = fc.array(
  fc.record({ guard: fc.constantFrom(...Object.keys(GUARDS)), form: fc.nat(FORMS.length - 1), source: fc.nat() }),
  {
    minLength: SIZE,
    maxLength: SIZE,
  },
)
const bits = fc.array(fc.boolean(), { minLength: SIZE, maxLength: SIZE })
const upsets = fc.record({
  statuses: fc.array(fc.constantFrom('whole', 'whole', 'lost', 'unready'), { minLength: SIZE, maxLength: SIZE }),
  requirement: fc.constantFrom('found', 'found', 'unfetched', 'absent'),
  wanted: fc.option(bits, { freq: 2 }),
})

function scriptOf(plan) {
  const steps = plan.map(({ guard, form, source }, index) => {
    const from = `this.resources.${keyOf(source)}`
    const test = GUARDS[guard][0].replace('#', from).replace('@', index)
    const link = index === 0 ? '' : `r.spec.link = 'to-' + ${from}.status.atProvider.id;`
    const body = `const r = this.resources.${keyOf(index)}('${API}', 'Thing'); ${link} r.spec.own = ${index}`
    // A resource goes with what it is made from.
    return index === 0 ? `{ ${body} }` : `if ('${keyOf(source)}' in this.resources) { ${FORMS[form](test, body)} }`
  })
  return `const settings = this.requireds.settings('v1', 'ConfigMap', { name: 'settings' });\n${steps.join(';\n')}`
}

/** The keys that the script composes, given everything. */
function truth(plan, world) {
  const wanted = []
  plan.forEach(({ guard, source }, index) => {
    wanted[index] = index === 0 || (wanted[source] && GUARDS[guard][1](world, index, source))
  })
  return wanted.flatMap((isWanted, index) => (isWanted ? [keyOf(index)] : []))
}

function stateOf(cluster, world, { statuses = [], requirement = 'found' }) {
  const observed = Object.entries(cluster).map(([key, spec]) => {
    const index = Number(key.slice(1))
    const atProvider = { id: key, flag: world.flags[index], items: world.flags[index] ? [1] : [] }
    return [
      key,
      live(key, { spec, ...(statuses[index] !== 'lost' && { atProvider, ready: statuses[index] !== 'unready' }) }),
    ]
  })
  const settings = [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { on: world.setting ? 'yes' : 'no' } },
  ]
  const required = { found: { settings }, absent: { settings: [] }, unfetched: {} }[requirement]
  return { spec: { wanted: world.wanted }, observed: Object.fromEntries(observed), required }
}

test('no live resource is dropped or changed unless the script, given everything, would do so', async () => {
  let deletions = 0
  await fc.assert(
    fc.asyncProperty(
      plans,
      fc.record({ wanted: bits, flags: bits, setting: fc.boolean() }),
      fc.array(upsets, { maxLength: 6 }),
      async (drawn, start, history) => {
        const plan = drawn.map((step, index) => ({ ...step, source: index === 0 ? 0 : step.source % index }))
        const source = scriptOf(plan)
        const world = { ...start }
        let cluster = {}
        const reconcile = async (upset) => {
          const result = await compose(source, stateOf(cluster, world, upset))
          const wanted = truth(plan, world)
          for (const [key, spec] of Object.entries(cluster)) {
            if (wanted.includes(key)) expect(result.resources[key]?.spec, `${key} of\n${source}`).toEqual(spec)
            else if (result.resources[key] === undefined) deletions++
          }
          for (const key of Object.keys(result.resources))
            if (!(key in cluster)) expect(wanted, `${key} of\n${source}`).toContain(key)
          cluster = Object.fromEntries(Object.entries(result.resources).map(([key, { spec }]) => [key, spec]))
          return result
        }
        const converge = async () => {
          for (let round = 0; round < SIZE; round++) await reconcile({})
          expect((await reconcile({})).condition.reason, source).toBe('AllComposed')
          expect(Object.keys(cluster)).toEqual(truth(plan, world))
        }
        await converge()
        for (const upset of history) {
          world.wanted = upset.wanted ?? world.wanted
          await reconcile(upset)
        }
        await converge()
      },
    ),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) },
  )
  expect(deletions).toBeGreaterThan(0)
}, 600_000)
