import { describe, expect, test } from 'vitest'
import { API, broken, compose, live, things } from './support.ts'

const replica = `this.resources.replica('${API}', 'Thing').spec.size = 2`
const liveReplica = live('replica', { ready: true, spec: { size: 1 } })
const available = { state: 'available', up: true, list: ['x'] }

describe.each([
  `if (p.up) ${replica}`,
  `if (p.state === 'available') ${replica}`,
  `if (p.state !== 'stopped') ${replica}`,
  `if (!p.up) return; ${replica}`,
  `if (p.state === 'stopped') return; ${replica}`,
  `for (const x of p.list) ${replica}`,
  `p.list.forEach(() => { ${replica} })`,
  `p.up && (${replica})`,
  `p.up ? (${replica}) : 0`,
  `switch (p.state) { case 'available': ${replica} }`,
  `for (const x of p.list) this.resources[x === 'x' ? 'replica' : x]('${API}', 'Thing').spec.size = 2`,
  `this.resources[p.state.replace('available', 'replica').replace('stopped', 'other')]('${API}', 'Thing').spec.size = 2`,
])('S4: %s', (branch) => {
  const body = `${things('db')} const p = db.status.atProvider; ${branch}`

  test('keeps a live resource as it is, with a warning', async () => {
    const result = await compose(body, { observed: { db: live('db'), replica: liveReplica } })
    expect(result.resources.replica.spec).toEqual({ size: 1 })
    expect(result.warnings[0]).toMatch(/status\.atProvider\.(up|state|list) of db/)
    expect(result.xrReady).toBe('READY_FALSE')
  })

  test('creates nothing', async () => {
    const result = await compose(body, { observed: { db: live('db') } })
    expect(Object.keys(result.resources)).toEqual(['db'])
    expect(result.xrReady).toBe('READY_FALSE')
  })

  test('composes and deletes once it is known', async () => {
    const composed = await compose(body, { observed: { db: live('db', { atProvider: available }) } })
    expect(composed.resources.replica.spec).toEqual({ size: 2 })
    expect(composed.edges).toEqual(['replica>db'])
    const db = live('db', { atProvider: { state: 'stopped', up: false, list: [] } })
    expect((await compose(body, { observed: { db, replica: liveReplica } })).resources.replica).toBeUndefined()
  })
})

describe('a draft', () => {
  const guess = `${things('db')} if (db.status.up) this.logger.info('up');`
  const managedFields = [
    {
      manager: 'apiextensions.crossplane.io/composed/abc',
      fieldsV1: { 'f:spec': { 'f:size': {}, 'f:old': {}, 'f:list': {} } },
    },
    { manager: 'provider', fieldsV1: { 'f:spec': { 'f:filled': {} } } },
  ]
  const app = live('app', { metadata: { managedFields }, spec: { size: 1, old: 1, list: [1, 2], filled: 1 } })

  test('applies additions and changes, and keeps what was applied', async () => {
    const result = await compose(`${guess} ${things('app', 'added')} app.spec = { size: 2, list: [3] }`, {
      observed: { db: live('db'), app },
    })
    expect(result.resources.app.spec).toEqual({ size: 2, old: 1, list: [1, 2] })
    expect(result.resources.added).toBeDefined()
    expect(result.condition.message).toBe(
      'Deletion is postponed: spec.list of app; spec.old of app. Undecided until known: status.up of db',
    )
  })

  test('keeps a dropped resource with only what was applied', async () => {
    const result = await compose(guess, { observed: { db: live('db'), app } })
    expect(result.resources.app).toEqual({
      apiVersion: API,
      kind: 'Thing',
      metadata: { name: 'xr-app' },
      spec: { size: 1, old: 1, list: [1, 2] },
    })
    expect(result.graph.postponed).toEqual(['app'])
  })

  test('exempts its cause, so that a broken resource can be fixed or removed', async () => {
    const observed = { db: broken('db', { spec: { bad: 1, own: 1 } }) }
    expect(
      (await compose(`${guess} db.spec.good = 1; if (db.status.up) db.spec.own = 1`, { observed })).resources.db.spec,
    ).toEqual({ good: 1, own: 1 })
    expect((await compose('if (this.resources.db.status.up) this.ttl = 1', { observed })).resources).toEqual({})
  })

  test('does not exempt a cause that has said nothing, as after a restore', async () => {
    const observed = { db: live('db', { spec: { bad: 1 } }) }
    expect((await compose(`${guess} db.spec.good = 1`, { observed })).resources.db.spec).toEqual({ good: 1, bad: 1 })
    const gone = await compose('if (this.resources.db.status.up) this.ttl = 1', { observed })
    expect(Object.keys(gone.resources)).toEqual(['db'])
  })

  test('does not exempt one cause from a guess about another', async () => {
    const body = `${things('a')} if (this.resources.b.status.up) this.ttl = 1; if (a.status.up) { ${things('b')} }`
    expect(Object.keys((await compose(body, { observed: { a: live('a'), b: live('b') } })).resources)).toEqual([
      'a',
      'b',
    ])
  })

  test.each([
    'db.ready',
    'db.conditions.Ready.status',
    "db.status.conditions.some(({ type, status }) => type === 'Ready' && status === 'True')",
  ])('follows from finding %s false', async (ready) => {
    const db = live('db', { status: { conditions: [{ type: 'Ready', status: 'False' }] } })
    const body = `${things('db')} if (${ready}) ${replica}`
    const result = await compose(body, { observed: { db, replica: liveReplica } })
    expect(result.resources.replica.spec).toEqual({ size: 1 })
    expect(result.condition.message).toContain('the readiness of db')
    expect((await compose(body, { observed: { db: live('db', { ready: true }) } })).condition.reason).toBe(
      'AllComposed',
    )
  })

  test.each(['if (known(db.status.up))', 'if (known(db.ready))', 'this.postponeDeletions = false; if (db.status.up)'])(
    'is avoided by %s',
    async (head) => {
      const result = await compose(`${things('db')} ${head} ${replica}`, {
        observed: { db: live('db'), replica: liveReplica },
      })
      expect(Object.keys(result.resources)).toEqual(['db'])
      expect(result.xrReady).toBeUndefined()
    },
  )

  test("applies the XR's status, conditions and events from the arm it took", async () => {
    const result = await compose(`${things('db', 'other')}
      let phase = 'Up'
      if (!db.status.up) {
        phase = 'Waiting'
        this.status.phase = phase
        this.status.list.push('x')
        this.status.leak = other.status.id ?? 'none'
        this.conditions.Db('Waiting', 'for the ' + phase, false)
        this.events.warning('Waiting', 'not up')
      }
      this.status.after = phase`)
    expect(result.status).toEqual({ phase: 'Waiting', list: ['x'] })
    expect(result.response.conditions[0]).toEqual({
      type: 'Db',
      status: 'STATUS_CONDITION_FALSE',
      reason: 'Waiting',
      message: 'for the Waiting',
    })
    expect(result.warnings).toEqual(['not up'])
  })

  test('doubts a default that the skipped arm overrides', async () => {
    const body = `${things('db', 'app')} app.spec.size = 'small'; if (db.status.big) app.spec.size = 'large'`
    expect((await compose(body)).held).toEqual(['app'])
    const kept = await compose(body, { observed: { app: live('app', { spec: { size: 'large' } }) } })
    expect(kept.resources.app.spec).toEqual({ size: 'large' })
  })

  test('uses that default when the test is about something that waits for the resource', async () => {
    const body = `${things('db', 'app')} db.spec.app = app.status.id; app.spec.size = 'small'; if (db.status.big) app.spec.size = 'large'`
    const result = await compose(body)
    expect(result.resources.app.spec).toEqual({ size: 'small' })
    expect(result.edges).toEqual(['db>app'])
  })

  test('keeps what a guess deletes', async () => {
    const body = `${things('db', 'app')} if (!db.status.up) delete this.resources.app`
    expect((await compose(body, { observed: { db: live('db'), app } })).resources.app.spec.size).toBe(1)
    expect((await compose(body)).resources.app).toBeUndefined()
  })

  test('holds what the skipped arm would delete', async () => {
    expect((await compose(`${things('db', 'app')} if (db.status.up) delete this.resources.app`)).held).toEqual(['app'])
  })

  test('keeps a field that a guess deletes', async () => {
    const result = await compose(`${things('db', 'app')} app.spec.size = 2; if (!db.status.up) delete app.spec.size`, {
      observed: { app },
    })
    expect(result.resources.app.spec.size).toBe(1)
  })
})
