import { describe, expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { composing, GENERATING, IGNORING, passwordOf, REPLACING, readyWith } from './support/lifecycle.ts'
import { xr } from './support/manifests.ts'

const uidOf = (run, key) => run.resources[key].metadata.uid
const plainKeys = (run) => Object.keys(run.resources).filter((key) => !run.resources[key].kind.endsWith('Usage'))
const pair = (key, more = '') => `
    const db = add('${key}', 'Database'); ${more}
    add('app', 'App', { host: db.status.atProvider.address })`
const RENAMED = pair('main', "db.movedFrom('db')")

const run = (command, files, flags = '') =>
  crossweave(`${command} xr.yaml composition.yaml ${flags}`.trim(), { cwd: folderWith({ 'xr.yaml': xr(), ...files }) })

describe('a move', () => {
  test.each(['setComposition', 'observed'])('by %s keeps the object, under its new key', async (way) => {
    let run = await readyWith(pair('db'))
    const uid = uidOf(run, 'db')
    if (way === 'setComposition') await run.setComposition(composing(RENAMED))
    else run = await load({ xr: xr(), composition: composing(RENAMED), observed: Object.values(run.resources) })
    expect(await run.advance()).toMatchObject({ moved: [{ key: 'main', from: 'db' }], created: [], deleted: [] })
    await run.runToReady()
    expect([plainKeys(run), uidOf(run, 'main')]).toEqual([['app', 'main'], uid])
    expect(run.edges).toMatchObject([{ by: 'app', of: { resource: 'main' } }])
    expect(run.deletionOrder()).toEqual([['app'], ['main']])
    expect(await run.checkStatusLoss()).toEqual([])

    run.setStatus('main', { atProvider: { address: 'moved.example.org' } })
    await run.runToReady()
    expect(run.resources.app.spec.forProvider.host).toBe('moved.example.org')
    run.fail('main', 'quota')
    expect(await run.settle()).toContain('main is not ready: quota')
  })

  test('frees the old key for another resource', async () => {
    const run = await readyWith(pair('db'))
    const id = run.resources.db.status.atProvider.id
    await run.setComposition(composing(RENAMED))
    await run.runToReady()
    await run.setComposition(composing(`${pair('main')}; add('db', 'Database')`))
    await run.runToReady()
    expect(run.creation.at(-1)).toEqual(['db'])
    expect(run.resources.main.status.atProvider.id).toBe(id)
    expect(run.resources.db.status.atProvider.id).not.toBe(id)
  })

  test('is told by simulate and drawn by graph', async () => {
    const live = Object.values((await readyWith(pair('db'))).resources)
    const files = { 'composition.yaml': composing(RENAMED), 'live.yaml': live }
    const simulated = await run('simulate', files, '-o live.yaml')
    expect(simulated).toMatchObject({ code: 0, stdout: expect.stringMatching(/> moved +main +from db/) })
    expect(simulated.stdout).not.toContain('lifecycle.crossweave')
    const { stdout } = await run('graph', files, '-o live.yaml')
    expect(stdout).toMatch(/main[\s\S]*address → host/)
    expect(stdout).not.toMatch(/\bdb\b/)
  })
})

describe('a replacement', () => {
  test.each(['running', 'observed'])('of %s resources gets its own ids, and dependents follow', async (way) => {
    let run = await readyWith(REPLACING, { cidr: 'a' })
    const before = run.resources
    if (way === 'observed') {
      // As a provider reports them.
      before.alarm.status.atProvider.target = before.alarm.spec.forProvider.target
      for (const condition of before.alarm.status.conditions) condition.observedGeneration = 1
      run = await load({ xr: xr(), composition: composing(REPLACING), observed: Object.values(before) })
    }
    run.setSpec({ cidr: 'b' })
    expect((await run.advance()).created).toEqual(['subnet~2'])
    expect(uidOf(run, 'subnet')).toBe(before.subnet.metadata.uid)
    expect(await run.checkStatusLoss()).toEqual([])
    await run.runToReady()

    const { subnet, db, alarm } = run.resources
    expect(plainKeys(run)).toEqual(['alarm', 'db', 'subnet', 'zonal'])
    expect(subnet.status.atProvider.id).not.toBe(before.subnet.status.atProvider.id)
    expect(db.spec.forProvider.subnetId).toBe(subnet.status.atProvider.id)
    expect(alarm.spec.forProvider.target).toBe(db.status.atProvider.arn)
    expect(run.rounds.flatMap(({ replaced }) => replaced)).toEqual(['subnet', 'db'])
    const deleted = run.rounds.flatMap(({ deleted, usages }) => deleted.filter((key) => !usages.includes(key)))
    expect(deleted).toEqual(['db~1', 'subnet~1'])
    const changed = run.rounds.flatMap(({ changed, usages }) => changed.filter(({ key }) => !usages.includes(key)))
    expect(changed).toMatchObject([{ key: 'alarm', fields: [{ path: ['spec', 'forProvider', 'target'] }] }])
    expect(run.deletionOrder()).toEqual([['alarm', 'zonal'], ['db'], ['subnet']])
    expect(run.edges.map(({ by, of }) => `${by} ${of.resource}`).sort()).toEqual([
      'alarm db',
      'db subnet',
      'zonal subnet',
    ])
    expect(await run.checkStatusLoss()).toEqual([])
  })

  test('that never becomes ready is reported, and can be undone', async () => {
    const run = await readyWith(REPLACING, { cidr: 'a' })
    const uid = uidOf(run, 'subnet')
    run.fail('subnet~2', 'no such range')
    run.setSpec({ cidr: 'b' })
    expect(await run.settle()).toEqual([
      'subnet~2 is not ready: no such range',
      expect.stringContaining('subnet is being replaced for spec.forProvider.cidr'),
    ])
    run.setSpec({ cidr: 'a' })
    await run.runToReady()
    expect([plainKeys(run), uidOf(run, 'subnet')]).toEqual([['alarm', 'db', 'subnet', 'zonal'], uid])
  })

  test('does not report what was supplied for the old object, and keeps what was for itself', async () => {
    const run = await load({ xr: xr({ cidr: 'a' }), composition: composing(REPLACING) })
    run.setStatus('subnet', { atProvider: { id: 'first', zone: 'a' } })
    run.setStatus('subnet~2', { atProvider: { id: 'second', zone: 'a' } })
    const ids = []
    for (const cidr of ['a', 'b', 'c']) {
      run.setSpec({ cidr })
      await run.runToReady()
      ids.push(run.resources.db.spec.forProvider.subnetId)
    }
    expect(ids).toEqual(['first', 'second', expect.stringMatching(/^subnet-0/)])
  })

  test('without end is given up on', async () => {
    const body = "add('db', 'Database', { seed: Math.random() }).replaceOn('spec.forProvider.seed')"
    const run = await load({ xr: xr(), composition: composing(body) })
    expect(await run.settle()).toContainEqual(expect.stringContaining('changes in every round'))
    expect(run.rounds.length).toBeLessThan(30)
  })
})

describe('protect', () => {
  const PROTECTED = pair('db', 'db.protect = true')
  const claimRef = { apiVersion: 'example.org/v1', kind: 'AppClaim', namespace: 'team', name: 'shop' }

  test.each([
    ['namespaced', xr(), false],
    ['cluster-scoped', xr({}, { name: 'shop' }), false],
    ['legacy', xr({ resourceRefs: [] }, { name: 'shop' }), false],
    ['claimed', xr({ claimRef }, { name: 'shop' }), false],
    ['claimed v1', xr({ claimRef }, { name: 'shop' }), true],
  ])('a %s XR becomes Ready, and its guards are not shown', async (_, xr, crossplaneV1) => {
    const run = await readyWith(PROTECTED, {}, { xr, crossplaneV1 })
    expect(run.protected).toEqual(['db'])
    expect(run.deletionOrder()).toEqual([['app'], ['db']])
    const rounds = run.rounds.map(({ conditions, ...round }) => round)
    expect(JSON.stringify([Object.keys(run.resources), Object.keys(run.desired), run.edges, rounds])).not.toContain(
      'guard',
    )
    expect(await run.checkStatusLoss()).toEqual([])
  })

  test('a refusal is reported until the resource is released', async () => {
    const run = await readyWith(PROTECTED)
    await run.setComposition(composing(''))
    await expect(run.runToReady()).rejects.toThrow(/not every change is applied:\n.*db is no longer composed/)
    expect([plainKeys(run), run.changes]).toMatchObject([['db'], [{ resource: 'db', reason: 'Protected' }]])
    await run.setComposition(composing('this.resources.db.protect = false'))
    await run.runToReady()
    expect([run.resources, run.protected]).toEqual([{}, []])
  })

  test('simulate says that deletion is refused, and gives the order all the same', async () => {
    const files = { 'composition.yaml': composing(PROTECTED) }
    const { code, stdout } = await run('simulate', files)
    expect(code).toBe(0)
    expect(stdout).toContain('with 2 resources and 1 Usage.')
    expect(stdout).toMatch(/refused {2}db is protected.*\n.*wave 1 +app.*\n.*wave 2 +db/)
    expect((await run('graph', files)).stdout).toContain('protected Database')
  })
})

describe('another field manager', () => {
  const size = (run) => run.resources.pool.spec.forProvider.size

  test('keeps an ignored field, until the script takes it back', async () => {
    const run = await readyWith(IGNORING, { size: 1, tier: 'a' })
    run.setSpec({ size: 2, tier: 'a' })
    await run.runToReady()
    expect(size(run)).toBe(1)
    await run.patch('pool', { spec: { forProvider: { size: 7, tier: 'edited' } } })
    await run.runToReady()
    expect(run.resources.pool.spec.forProvider).toEqual({ size: 7, tier: 'a' })
    expect(await run.checkStatusLoss()).toEqual([])

    await run.setComposition(composing(IGNORING.replace(/\.ignoreChanges.*/, '')))
    await run.runToReady()
    expect(size(run)).toBe(2)
    await expect(run.patch('poll', {})).rejects.toThrow('no resource is live under the key "poll"')
  })

  test('keeps its part of a list whose items have keys', async () => {
    const body = `const app = this.resources.app('example.org/v1', 'Workload')
      app.spec.containers = [{ name: 'web', image: 'v1', cpu: this.spec.cpu }]
      app.ignoreChanges('spec.containers[*].image')`
    const { app } = (await readyWith(body, { cpu: 1 })).resources
    app.spec.containers = [{ name: 'web', image: 'v2', cpu: 1 }, { name: 'proxy' }]
    const owning = (manager, items) => ({ manager, fieldsV1: { 'f:spec': { 'f:containers': items } } })
    app.metadata.managedFields = [
      owning('apiextensions.crossplane.io/composed/1', { 'k:{"name":"web"}': { '.': {}, 'f:name': {}, 'f:cpu': {} } }),
      owning('updater', { 'k:{"name":"web"}': { 'f:image': {} }, 'k:{"name":"proxy"}': { '.': {}, 'f:name': {} } }),
    ]
    const run = await readyWith(body, { cpu: 2 }, { observed: app })
    expect(run.resources.app.spec.containers).toEqual([{ name: 'web', image: 'v2', cpu: 2 }, { name: 'proxy' }])
  })
})

describe('a generated value', () => {
  test.each([xr({ version: 1 }), xr({ version: 1 }, { name: 'shop' })])('stays until it is rotated', async (xr) => {
    const run = await readyWith(GENERATING, {}, { xr })
    const first = passwordOf(run)
    expect(run.creation).toEqual([['generated~password'], ['db']])
    expect(await run.checkStatusLoss()).toEqual([])
    expect(run.resources.db.spec.forProvider.url).toBe(`db://${first}`)

    run.setSpec({ version: 2 })
    await run.runToReady()
    const second = passwordOf(run)
    expect(second).not.toBe(first)
    expect(plainKeys(run)).toEqual(['db', 'generated~password'])
    expect(run.resources.db.spec.forProvider).toMatchObject({
      url: `db://${second}`,
      ref: { name: run.resources['generated~password'].metadata.name },
    })
    expect(JSON.stringify(run.rounds)).not.toMatch(new RegExp(`${first}|${second}`, 'i'))
  })

  test('is never printed', async () => {
    const ready = await readyWith(GENERATING)
    const files = { 'composition.yaml': composing(GENERATING), 'live.yaml': Object.values(ready.resources) }
    const shown = new RegExp(`${passwordOf(ready)}|${btoa(passwordOf(ready)).slice(0, 40).replaceAll('+', '.')}`, 'i')
    const json = await run('simulate', files, '-o live.yaml --json')
    expect(JSON.parse(json.stdout).resources.db.spec.forProvider).toMatchObject({
      url: '(secret)',
      ref: { key: 'value' },
    })
    for (const { code, stdout, stderr } of [json, await run('graph', files, '-o live.yaml')]) {
      expect(code).toBe(0)
      expect(stdout + stderr).not.toMatch(shown)
    }
  })
})

test('an immutable Secret cannot be changed', async () => {
  const body = `const secret = this.resources.secret('v1', 'Secret')
    secret.desired.immutable = true
    secret.stringData.word = this.spec.word`
  const run = await readyWith(body, { word: 'a' })
  run.setSpec({ word: 'b' })
  expect(await run.settle()).toEqual([expect.stringMatching(/^secret cannot be updated: .*data: Forbidden/)])
  expect([run.resources.secret.data.word, run.condition('Synced').status]).toEqual([btoa('a'), 'False'])
  await expect(run.patch('secret', { stringData: { word: 'c' } })).rejects.toThrow('immutable')
})

test("checkStatusLoss also takes the XR's own status away", async () => {
  const run = await readyWith(`this.status.phase = 'up'
    if (known(this.observed.status?.phase)) add('late', 'Thing')
    add('early', 'Thing')`)
  expect(await run.checkStatusLoss()).toEqual([{ wiped: '*', resource: 'late', effect: 'deleted' }])
})

test("a provider's error that quotes a secret is masked wherever a run tells it", async () => {
  const run = await readyWith(GENERATING)
  const password = passwordOf(run)
  run.fail('db', `invalid value "db://${password}"`)
  const obstacles = await run.settle()
  expect(obstacles).toEqual([expect.stringMatching(/^db is not ready: invalid value ".*\(secret\)"$/)])
  expect(JSON.stringify(run.rounds.map(({ events, conditions }) => [events, conditions]))).not.toContain(password)
})

test('a name that comes back is one object under one key', async () => {
  const body = `const db = add('db', 'Database'); db.metadata.name = this.spec.name; db.replaceOn('metadata.name')
    add('app', 'App', { host: db.status.atProvider.address })`
  const run = await readyWith(body, { name: 'one' })
  for (const name of ['two', 'one']) {
    run.setSpec({ name })
    await run.runToReady()
    expect([plainKeys(run), run.resources.db.metadata.name]).toEqual([['app', 'db'], name])
  }
})
