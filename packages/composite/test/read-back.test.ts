import { describe, expect, test } from 'vitest'
import { compose, live, run, script, things, xr } from './support.ts'

describe("the XR's own status", () => {
  const HEAD = `${things('db', 'app')} const seen = this.observed.status;`
  const WRITES = [
    'this.status.id = db.status.atProvider.id',
    'if (db.status.atProvider.id) this.status.id = db.status.atProvider.id',
    'if (db.ready) this.status.id = "db-1"',
    'this.status = { id: db.status.atProvider.id }',
  ]
  const READS = [
    `if (seen?.id) { ${things('late')} app.spec.id = seen.id }`,
    `app.spec.id = seen?.id ?? 'none'; if (seen?.id !== undefined) { ${things('late')} }`,
    `const { id } = seen ?? {}; app.spec.id = id; if (id) { ${things('late')} }`,
    `const copy = { ...seen }; app.spec.id = copy.id; if ('id' in copy) { ${things('late')} }`,
  ]
  const statuses = [undefined, { conditions: [] }]

  test.each(WRITES.flatMap((write) => READS.map((read) => [write, read])))(
    'is no fact while lost: %s; %s',
    async (write, read) => {
      const others = { app: live('app', { spec: { id: 'db-1' } }), late: live('late') }
      for (const db of [live('db'), live('db', { atProvider: { id: 'db-1' } })]) {
        for (const status of statuses) {
          const state = { composite: xr({}, { status }), observed: { db, ...others } }
          const { resources, xrReady } = await compose(`${HEAD} ${read}; ${write}`, state)
          expect([resources.app.spec, 'late' in resources, xrReady]).toEqual([{ id: 'db-1' }, true, 'READY_FALSE'])
        }
      }
    },
  )

  test('holds what is made from a field to come, but not the source of that field', async () => {
    const body = `${HEAD} app.spec.id = db.externalName = seen?.id; this.status.id = db.status.atProvider.id`
    const { resources, held } = await compose(body)
    expect([Object.keys(resources), held]).toEqual([['db'], ['app']])
  })

  test('is a fact where nothing writes the field, or its source lacks it', async () => {
    const body = `${HEAD} app.spec.a = seen?.a ?? 1; app.spec.b = seen?.b ?? 2; this.status.b = db.status.atProvider.b; this.status.c = 1`
    const { resources, condition } = await compose(body, {
      composite: xr({}, { status: { conditions: [] } }),
      observed: { db: live('db', { atProvider: {} }) },
    })
    expect([resources.app.spec, condition.reason]).toEqual([{ a: 1, b: 2 }, 'AllComposed'])
  })

  test('keeps a value that is made once, before anything uses it', async () => {
    const body = `${HEAD} this.status.suffix = app.spec.suffix = seen?.suffix ?? crypto.randomUUID()`
    const { status, held } = await compose(body)
    expect(held).toEqual(['app'])
    const next = await compose(body, { composite: xr({}, { status }) })
    expect([next.resources.app.spec, next.status]).toEqual([
      { suffix: expect.stringMatching(/-/) },
      next.resources.app.spec,
    ])
    expect(next.status).toEqual(status)
  })
})

describe('a secret that is read back from a live resource', () => {
  const observed = { db: live('db'), app: live('app', { spec: { pw: 'S3cr3tPw9', env: [{ value: 'S3cr3tPw9' }] } }) }
  const tell =
    "const was = app.observed.spec; console.log(was); this.events.info('Was', 'it was ' + JSON.stringify(was)); this.conditions.Was('Was', was.pw, true);"

  test.each([
    'app.spec.pw = db.connection.password',
    'app.spec.env = [{ value: `${db.connection.password}` }]',
    "app.spec.pw = Base64.decode(this.requireds.s('v1', 'Secret', { name: 's' })[0].data.pw)",
    "app.spec.pw = this.generate('pw'); throw new Error(was.pw)",
  ])('is withheld while its source is missing: %s', async (write) => {
    const { response, logs } = await run(script(`${things('db', 'app')} ${tell} ${write}`), {
      observed,
      required: { s: [] },
    })
    const told = JSON.stringify([logs, response.results, response.conditions])
    expect(logs.join()).toContain('[withheld]')
    expect(told).not.toContain('S3cr3tPw9')
  })
})
