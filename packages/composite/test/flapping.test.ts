import { describe, expect, test } from 'vitest'
import { compose, live, things, xr } from './support.ts'

const conditions = (synced, ready = 'True') => [
  { type: 'Ready', status: ready },
  { type: 'Synced', status: synced },
]
const IS_UP = "some((c) => c.type === 'Synced' && c.status === 'True')"
const gated = (check) => `if (${check}) { ${things('replica')} app.spec.hasReplica = true }`

/** `extra` is live and no longer composed, so it shows whether removals go through. */
async function pass(body, dbConditions, { status, after } = {}) {
  const observed = {
    db: live('db', { status: { atProvider: { id: 'db-1' }, conditions: dbConditions } }),
    app: live('app', { atProvider: {}, spec: { hasReplica: true } }),
    replica: live('replica', { atProvider: {} }),
    extra: live('extra', { atProvider: {} }),
  }
  const result = await compose(body, { observed, composite: xr({}, { status }), after })
  const { resources } = result
  return { ...result, kept: ['replica' in resources, resources.app?.spec?.hasReplica, 'extra' in resources] }
}
const KEEPS_ALL = [true, true, true]
const IS_STEADY = [true, true, false]

test.each([
  `JSON.parse(JSON.stringify(db.status)).conditions.${IS_UP}`,
  `JSON.parse(JSON.stringify(db.observed)).status.conditions.${IS_UP}`,
  `JSON.parse(JSON.stringify([{ db: db.status }]))[0].db.conditions.${IS_UP}`,
  `JSON.parse(JSON.stringify({ ...db.status })).conditions.${IS_UP}`,
  "!Json.stringify(db.status).includes('False')",
  "!Yaml.stringify(db.observed).includes('False')",
  "!require('node:util').inspect(db.status, { depth: 9 }).includes('False')",
  "!JSON.stringify(this.request.observed.resources.db.resource).includes('False')",
])('a condition flaps inside whatever holds it: %s', async (check) => {
  const body = `${things('db', 'app')} ${gated(check)}`
  expect((await pass(body, conditions('False'))).kept).toEqual(KEEPS_ALL)
  expect((await pass(body, conditions('True'))).kept).toEqual(IS_STEADY)
})

describe("a condition that is stored in the XR's status", () => {
  const HEAD = `${things('db', 'app')} const seen = this.observed.status;`
  const [UP, DOWN] = [conditions('True'), conditions('False', 'False')]

  describe.each([
    ['this.status.c = db.status.conditions', `seen.c.${IS_UP}`],
    ['this.status.db = db.status', `seen.db.conditions.${IS_UP}`],
    ['this.status.up = db.ready', 'seen.up'],
    ['this.status.up = db.ready', '({ ...seen }).up'],
    ['this.status.up = db.ready', "JSON.stringify(seen).includes('true')"],
    ['this.status.up = db.conditions.Synced.status', 'seen.up'],
    ["this.status.db.phase = db.ready ? 'Up' : 'Down'", "seen.db.phase === 'Up'"],
    ["this.status = db.ready ? { id: 1 } : { id: 1, phase: 'Down' }", "seen.phase !== 'Down'"],
    ["this.status.id = 1; if (!db.ready) this.status.phase = 'Down'", "seen.phase !== 'Down'"],
  ])('%s; if (%s)', (write, check) => {
    const storedFor = async (state) => (await pass(`${HEAD} ${write}`, state)).status

    test('removes nothing while it flaps, nor until the stored value has caught up', async () => {
      const body = `${HEAD} ${gated(check)}; ${write}`
      const [up, down] = [await storedFor(UP), await storedFor(DOWN)]
      expect((await pass(body, DOWN, { status: down })).kept).toEqual(KEEPS_ALL)
      expect((await pass(body, UP, { status: down })).kept).toEqual(KEEPS_ALL)
      expect((await pass(body, UP, { status: up })).kept).toEqual(IS_STEADY)
    })

    test('nor when an earlier step stores it', async () => {
      for (const state of [DOWN, UP]) {
        const status = await storedFor(DOWN)
        const after = await pass(`${things('db')} ${write}`, state, { status })
        const body = `${things('app')} const seen = this.observed.status; ${gated(check)}`
        expect((await pass(body, state, { status, after })).kept).toEqual(KEEPS_ALL)
      }
    })
  })

  test('applies, and the XR names the condition as the cause', async () => {
    const body = `${HEAD} this.status.up = db.ready; app.spec.size = seen.up ? 3 : 1; ${gated('seen.up')}`
    const { resources, xrReady, condition } = await pass(body, DOWN, { status: { up: false } })
    expect([resources.app.spec.size, xrReady]).toEqual([1, 'READY_FALSE'])
    expect(condition.message).toContain('the readiness of db')
  })

  test('holds up no removal unless the script reads it', async () => {
    const body = `${HEAD} this.status.up = db.ready; this.status.n = seen.n + 1; ${gated('seen.n > 0')}`
    expect((await pass(body, DOWN, { status: { up: false, n: 1 } })).kept).toEqual(IS_STEADY)
  })

  test('leaves the other stored fields facts', async () => {
    const body = `${HEAD} this.status.up = db.ready
      if (seen.hasCache) { ${things('cache')} }
      ${gated('!this.resources.cache.status.atProvider.id')}`
    const { kept, condition } = await pass(body, UP, { status: { up: true, hasCache: false } })
    expect([kept, condition.reason]).toEqual([IS_STEADY, 'AllComposed'])
  })

  test('is steady although the XRD drops some of what is written', async () => {
    const body = `${HEAD} this.status.c = db.status.conditions; ${gated('seen.c.length > 0')}`
    const status = { c: UP.map(({ type }) => ({ type })) }
    expect((await pass(body, UP, { status })).kept).toEqual(IS_STEADY)
  })
})
