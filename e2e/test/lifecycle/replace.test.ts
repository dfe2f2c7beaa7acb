import { describe, expect, test } from 'vitest'
import { QUOTA } from './model.ts'
import { foreign, script } from './steps.ts'
import { expectSettled, idOf, PIPELINES, running, uids, verbs } from './support.ts'

const DB =
  "const db = add('db', { zone: this.spec.zone, size: this.spec.size }); db.replaceOn('spec.forProvider.zone');"
const STACK = `${DB} add('app', { link: id(db) })`
const spec = { zone: 'a', size: 1 }
const REPLACED = ['create', 'delete', 'gone']

describe.each(PIPELINES)('with %s', (_, pipeline) => {
  test('the new object comes first, then its dependents move, and then the old one goes, time after time', async () => {
    const model = await running(pipeline(STACK), { spec })
    const app = idOf(model.one('app'))
    for (const zone of ['b', 'c', 'a']) {
      await model.edit({ zone })
      expect(verbs(model)).toEqual(REPLACED)
      expect(model.one('db').spec.forProvider.zone).toBe(zone)
      expect([idOf(model.one('app')), model.one('app').spec.forProvider.link]).toEqual([app, idOf(model.one('db'))])
      expectSettled(model)
    }
    await model.edit({ size: 2 })
    expect([model.log, model.one('db').spec.forProvider.size]).toEqual([[], 2])
  })

  test('the old one stays in service while the new one is never ready, and when the edit is undone', async () => {
    const model = await running(pipeline(STACK), { spec })
    const [before, old] = [uids(model), structuredClone(model.one('db'))]
    await model.edit({ zone: 'b', size: QUOTA + 1 })
    expect([verbs(model), model.all('db')[0].spec, model.one('app').spec.forProvider.link]).toEqual([
      ['create'],
      old.spec,
      idOf(old),
    ])
    expect(model.condition('ChangesApplied').message).toMatch(
      /^db is being replaced for spec.forProvider.zone. .* not synced: over quota$/,
    )
    expect(model.condition('Ready').status).toBe('False')
    await model.edit(spec)
    expect(uids(model)).toEqual(before)
    expectSettled(model)
  })

  test('a second edit drops the first replacement', async () => {
    const model = await running(pipeline(STACK), { spec })
    await model.edit({ zone: 'b', size: QUOTA + 1 })
    await model.edit({ zone: 'c', size: 1 })
    expect(model.one('db').spec.forProvider.zone).toBe('c')
    expectSettled(model)
  })

  test('the old one stays while a dependent fails to move, and comes back into service when the edit is undone', async () => {
    const model = await running(pipeline(`${DB} add('app', { link: id(db), size: this.spec.appSize })`), { spec })
    const old = idOf(model.one('db'))
    await model.edit({ zone: 'b', appSize: QUOTA + 1 })
    expect(verbs(model)).toEqual(['create'])
    expect(model.condition('ChangesApplied').message).toMatch(
      /old object of db, .* is kept as app is not ready with the new one/,
    )
    await model.edit({ zone: 'a', appSize: 1 })
    expect([idOf(model.one('db')), model.one('app').spec.forProvider.link]).toEqual([old, old])
    expectSettled(model)
  })

  test('a chain is replaced from the bottom, each link once, and deleted from the top', async () => {
    const body = `${DB} const mid = add('mid', { link: id(db), zone: this.spec.zone }); mid.replaceOn('spec.forProvider.link', 'spec.forProvider.zone'); add('app', { link: id(mid) })`
    const model = await running(pipeline(body), { spec })
    const [db, mid] = ['db', 'mid'].map((role) => model.one(role).metadata.name)
    await model.edit({ zone: 'b' })
    const [newDb, newMid] = ['db', 'mid'].map((role) => model.one(role).metadata.name)
    expect(model.log).toEqual([
      `create ${newDb}`,
      `create ${newMid}`,
      `delete ${mid}`,
      `gone ${mid}`,
      `delete ${db}`,
      `gone ${db}`,
    ])
    expectSettled(model)
  })

  test('dependents get a written name only once that object is in service', async () => {
    const body = (
      call,
    ) => `const db = add('db', { zone: this.spec.zone, size: this.spec.size }); db.metadata.name = 'db-' + this.spec.zone
      add('app', { dbRef: { name: db.metadata.name } }); ${call}`
    const model = await running(pipeline(body('')), { spec })
    Object.assign(model.xr.spec, { zone: 'b', size: QUOTA + 1 })
    await model.edit(pipeline(body("db.replaceOn('spec.forProvider.zone')")))
    expect([model.log, model.one('app').spec.forProvider.dbRef.name]).toEqual([['create db-b'], 'db-a'])
    await model.edit({ size: 1 })
    expect([model.log, model.one('app').spec.forProvider.dbRef.name]).toEqual([['delete db-a', 'gone db-a'], 'db-b'])
  })
})

test('a later step writes to the new object before it is created', async () => {
  const model = await running([script(STACK), script('this.resources.db.spec.forProvider.key = this.spec.zone')], {
    spec,
  })
  model.xr.spec.zone = 'b'
  await model.reconcile()
  expect(model.all('db').map(({ spec }) => spec.forProvider.key)).toEqual(['a', 'b'])
})

test("it replaces another function's resource", async () => {
  const steps = (zone) => [
    foreign({ db: { role: 'db', zone } }),
    script("this.resources.db.replaceOn('spec.forProvider.zone')"),
  ]
  const model = await running(steps('a'))
  await model.edit(steps('b'))
  expect([verbs(model), model.one('db').spec.forProvider.zone]).toEqual([REPLACED, 'b'])
})

test('the old one stays while a selector that was resolved to it names it', async () => {
  const model = await running([script(`${DB} add('app', { dbSelector: { matchControllerRef: true } })`)], { spec })
  model.update(model.one('app'), ['spec', 'forProvider', 'dbRef', 'name'], model.one('db').metadata.name)
  await model.edit({ zone: 'b' })
  expect(verbs(model)).toEqual(['create'])
  expect(model.condition('ChangesApplied').message).toContain('app still names it in spec.forProvider.dbRef')
  model.update(model.one('app'), ['spec', 'forProvider', 'dbRef', 'name'], model.all('db')[1].metadata.name)
  await model.edit({})
  expect(verbs(model)).toEqual(['delete', 'gone'])
})

test('neither of two objects for one external resource is deleted', async () => {
  const model = await running([script(`${DB} db.spec.forProvider.name = 'main'`)], { spec })
  await model.edit({ zone: 'b' })
  expect(model.condition('ChangesApplied').message).toContain('manages the same external resource')
  await model.edit({ zone: 'a' })
  expect(model.all('db').map(({ metadata }) => metadata.deletionTimestamp)).toEqual([undefined, undefined])
})

test('a script that decides readiness decides it for the new object too', async () => {
  const model = await running([script(`${STACK}; db.ready = db.status.atProvider.size < 10`)], { spec })
  await model.edit({ zone: 'b', size: 50 })
  expect(verbs(model)).toEqual(['create'])
  await model.edit({ size: 2 })
  expect(verbs(model)).toEqual(['delete', 'gone'])
})

test('a change of kind is a replacement when kind is a path', async () => {
  const model = await running([script("add('db', {}, this.spec.kind).replaceOn('kind')")], { spec: { kind: 'Thing' } })
  await model.edit({ kind: 'Other' })
  expect([verbs(model), model.one('db').kind]).toEqual([REPLACED, 'Other'])
})

test.each([
  'source.status.atProvider.zone',
  "source.status.atProvider.zone ?? 'b'",
  "source.ready ? 'a' : 'b'",
  'Object.keys(source.status.atProvider ?? {}).includes("zone") ? "a" : "b"',
  '{ name: source.status.atProvider.zone, fixed: 1 }',
])('an unknown causes no replacement: %s', async (zone) => {
  const body = `const source = add('source', { zone: 'a' }); add('db', { zone: ${zone} }).replaceOn('spec.forProvider.zone')`
  const model = await running([script(body)])
  model.log = []
  const before = uids(model)
  model.wipeStatuses()
  await model.settle()
  expect([uids(model), model.log]).toEqual([before, []])
})

test('a replacement waits until all of it is known, and the old object does not get the change', async () => {
  const model = await running([script(`${DB} db.spec.forProvider.key = id(add('key'))`)], { spec })
  model.wipeStatuses()
  model.xr.spec.zone = 'b'
  await model.reconcile()
  expect(model.one('db').spec.forProvider.zone).toBe('a')
  await model.settle()
  expect(verbs(model)).toEqual(REPLACED)
})

describe('what is no change', () => {
  const body = (call) => [
    script(`add('db', { zone: this.spec.zone })${call ? ".replaceOn('spec.forProvider.zone')" : ''}`),
  ]
  const path = ['spec', 'forProvider', 'zone']

  test('a person edits the field', async () => {
    const model = await running(body(true), { spec })
    model.update(model.one('db'), path, 'b')
    await model.settle()
    expect([model.log, model.one('db').spec.forProvider.zone]).toEqual([[], 'a'])
  })

  test('the provider fills it in, and the script then writes that value', async () => {
    const model = await running(body(true))
    model.update(model.one('db'), path, 'a')
    await model.edit({})
    await model.edit({ zone: 'a' })
    expect(model.log).toEqual([])
    await model.edit({ zone: 'b' })
    expect(verbs(model)).toEqual(REPLACED)
  })

  test.each([
    ['1024Mi', '1Gi'],
    [0.5, '500m'],
    [[{ name: 'a', optional: false }], [{ name: 'a', mode: 'default' }]],
  ])('the call is added where the server keeps %j as %j', async (zone, stored) => {
    const model = await running(body(false), { spec: { zone } })
    model.one('db').spec.forProvider.zone = stored
    await model.edit(body(true))
    expect(model.log).toEqual([])
  })
})

test.each([
  ["db.metadata.name = 'db'", 'metadata.name'],
  ["db.externalName = 'main'", 'metadata.annotations[crossplane.io/external-name]'],
  ["db.spec.writeConnectionSecretToRef = { name: 'db' }", 'spec.writeConnectionSecretToRef.name'],
  [
    "db.spec.forProvider.manifest = { kind: 'Job', metadata: { name: 'x' } }",
    'spec.forProvider.manifest.metadata.name',
  ],
])('%s collides, before anything is made', async (line, field) => {
  const model = await running([script(`${DB}\n${line}`)], { spec })
  await model.edit({ zone: 'b' })
  expect(model.last.fatal).toMatch(/:2:\d+: Resource "db" cannot be replaced for spec.forProvider.zone/)
  expect([model.last.fatal.includes(`the same ${field} as`), model.log]).toEqual([true, []])
})

describe('half-way, with the new one in service', () => {
  const APP = "add('app', { link: id(this.resources.db), size: this.spec.appSize })"
  const CALL = "this.resources.db.replaceOn('spec.forProvider.zone');"
  const db = (zone) => `add('db', { zone: '${zone}' });`
  const WAYS = [
    ...PIPELINES.map(([name, pipeline]) => [name, (zone, call) => pipeline(db(zone) + call + APP)]),
    [
      'the call in a later step',
      (zone, call) => [script(db('a')), script(`this.resources.db.spec.forProvider.zone = '${zone}'; ${call}${APP}`)],
    ],
  ]

  async function halfWay(stepsOf) {
    const model = await running(stepsOf('a', ''))
    const old = idOf(model.one('db'))
    model.xr.spec.appSize = QUOTA + 1
    await model.edit(stepsOf('b', CALL))
    expect([verbs(model), model.one('app').spec.forProvider.link === old]).toEqual([['create'], false])
    return { model, old }
  }

  test.each(WAYS)('a rollback that takes the call away brings the old one back, with %s', async (_, stepsOf) => {
    const { model, old } = await halfWay(stepsOf)
    model.xr.spec.appSize = 1
    await model.edit(stepsOf('a', ''))
    expect([idOf(model.one('db')), model.one('app').spec.forProvider.link]).toEqual([old, old])
    expectSettled(model)
  })

  test('so does an undo under protect, which deletes neither', async () => {
    const [[, stepsOf]] = WAYS
    const { model, old } = await halfWay(stepsOf)
    model.xr.spec.appSize = 1
    await model.edit(stepsOf('a', `${CALL} this.resources.db.protect = true;`))
    expect([verbs(model), model.one('app').spec.forProvider.link]).toEqual([[], old])
    await model.edit(stepsOf('a', `${CALL} this.resources.db.protect = false;`))
    expect(idOf(model.one('db'))).toBe(old)
    expectSettled(model)
  })
})

test("a person's edit from before the call was added is no change", async () => {
  const model = await running([script("add('db', { zone: 'a' })")])
  model.update(model.one('db'), ['spec', 'forProvider', 'zone'], 'b')
  await model.edit([script("add('db', { zone: 'a' }).replaceOn('spec.forProvider.zone')")])
  expect(verbs(model)).toEqual([])
})

test('items with names are matched by those', async () => {
  const body = "add('db', { disks: this.spec.disks }).replaceOn('spec.forProvider.disks[*].size')"
  const disks = (...pairs) => ({ disks: pairs.map(([name, size]) => ({ name, size })) })
  const model = await running([script(body)], { spec: disks(['a', 1], ['b', 2]) })
  await model.edit(disks(['b', 2], ['a', 1]))
  expect(verbs(model)).toEqual([])
  await model.edit(disks(['a', 2], ['b', 1]))
  expect(verbs(model)).toEqual(REPLACED)
})
