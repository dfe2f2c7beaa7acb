// Changes that come from an edited XRD, or that lie behind a claim which a Composition composes.
import { describe, expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { compositionOf, definitionOf, objectOf } from './support/platform.ts'

const TEXT = { type: 'string' }

function closed(kind, spec, status = {}) {
  const definition = definitionOf(kind, { scope: 'Namespaced' })
  const object = (properties) => ({ type: 'object', properties })
  definition.spec.versions[0].schema.openAPIV3Schema = object({ spec: object(spec), status: object(status) })
  return definition
}

/** Every object of a platform that has become Ready, the XR first. */
async function liveObjects(xr, [composition, ...include]) {
  const run = await load({ xr, composition, include })
  await run.runToReady()
  const claimed = Object.values(run.children).filter(({ claim }) => claim)
  return [run.composite, ...Object.values(run.overall.resources), ...claimed.map(({ composite }) => composite)]
}

function diff(live, [composition, ...include], flags) {
  const files = { 'xr.yaml': live[0], 'c.yaml': composition, 'include.yaml': include, 'live.yaml': live }
  return crossweave(`diff xr.yaml c.yaml --include include.yaml -o live.yaml ${flags}`, { cwd: folderWith(files) })
}

describe('an edited XRD', async () => {
  const app = compositionOf('App', "nest('net', 'Net', { cidr: 'a' }); if (this.spec.cache) add('cache', 'Cache')")
  const net = compositionOf('Net', "add('vpc', 'VPC'); this.status.tier = 'basic'")
  const [appXrd, netXrd] = [closed('App', { cache: TEXT }), closed('Net', { cidr: TEXT }, { tier: TEXT })]
  const live = await liveObjects(objectOf('App', { cache: 'small' }), [app, net, appXrd, netXrd])

  test.each([
    ['is no change as it was', netXrd, 0, 'No changes'],
    ['fails a status that is written as before', closed('Net', { cidr: TEXT }), 2, 'status.tier is not a known field'],
    ['fails a spec that is written as before', closed('Net', {}, { tier: TEXT }), 2, 'spec.cidr is not a known field'],
  ])('%s', async (_, edited, code, text) => {
    const result = await diff(live, [app, net, appXrd, edited], '--fail-on-change')
    expect(result).toMatchObject({ code, stdout: expect.stringContaining(text) })
  })

  test('takes a field that it has lost from the live XR, with what was composed for it', async () => {
    expect(await diff(live, [app, net, closed('App', {}), netXrd], '--fail-on-delete')).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('the XR does not fit its XRD: spec.cache is not a known field'),
      stderr: expect.stringContaining('this change deletes cache'),
    })
  })
})

describe('a claim that is composed', async () => {
  const CLAIM = "nest('db', 'Db').metadata.namespace = 'team'"
  const app = compositionOf('XApp', CLAIM)
  const db = compositionOf('XDb', "add('main', 'Database'); add('replica', 'Database')")
  const definitions = [definitionOf('XApp'), definitionOf('XDb')]
  const live = await liveObjects(objectOf('XApp', {}, { name: 'shop' }), [app, db, ...definitions])

  test('is compared with the resources of its XR', async () => {
    const [same, smaller] = await Promise.all(
      [db, compositionOf('XDb', "add('main', 'Database')")].map((each) =>
        diff(live, [app, each, ...definitions], '--fail-on-delete'),
      ),
    )
    expect(same).toMatchObject({ code: 0, stdout: 'No changes: 3 unchanged.\n' })
    expect(smaller).toMatchObject({ code: 2, stderr: expect.stringContaining('deletes db/replica') })
  })

  test('takes those along when it goes', async () => {
    const { stderr } = await diff(live, [compositionOf('XApp', ''), db, ...definitions], '--fail-on-delete')
    expect(stderr).toContain('deletes db, db/main, db/replica (')
  })

  test('lets no guard pass without its XR', async () => {
    const rest = live.filter(({ kind }) => kind !== 'XDb' && kind !== 'Database')
    expect(await diff(rest, [app, db, ...definitions], '--fail-on-delete')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('the observed resources lack XDb'),
    })
  })
})

test("a nested XR that is saved without managedFields keeps Crossplane's fields while the diff plays on", async () => {
  const BODY = "nest('net', 'Net', { vpcId: add('vpc', 'VPC').status.atProvider.id })"
  const net = compositionOf('Net', "add('subnet', 'Subnet')")
  const live = await liveObjects(objectOf('App'), [compositionOf('App', BODY), net])
  const { stdout } = await diff(live, [compositionOf('App', `${BODY}; add('more', 'Thing')`), net], '--json')
  expect(JSON.parse(stdout)).toMatchObject({ created: [{ key: 'more' }], changed: [] })
})

test('an object that a nested XR names and the observed resources lack lets no guard pass', async () => {
  const app = compositionOf('App', "nest('net', 'Net')")
  const live = await liveObjects(objectOf('App'), [
    app,
    compositionOf('Net', "add('vpc', 'VPC'); add('nat', 'Gateway')"),
  ])
  const next = [app, compositionOf('Net', "add('vpc', 'VPC')")]
  const results = [['Gateway'], ['Gateway', 'VPC'], ['Gateway', 'VPC', 'Net']].map((kinds) =>
    diff(
      live.filter(({ kind }) => !kinds.includes(kind)),
      next,
      '--fail-on-delete',
    ),
  )
  expect(await Promise.all(results)).toMatchObject(
    ['Gateway', 'Gateway', 'Net'].map((kind) => ({ code: 1, stderr: expect.stringContaining(`lack ${kind} team/`) })),
  )
})

test('a nested XR whose spec changes only in a later reconcile is said not to be followed', async () => {
  const net = compositionOf('Net', "if (this.spec.keyId === 'none') add('plain', 'Disk')")
  const live = await liveObjects(objectOf('App'), [compositionOf('App', "nest('net', 'Net', { keyId: 'none' })"), net])
  const next = compositionOf('App', "nest('net', 'Net', { keyId: add('key', 'Key').status.atProvider.id })")
  const { notes } = JSON.parse((await diff(live, [next, net], '--json')).stdout)
  expect(notes).toEqual([expect.stringMatching(/nested Net "net" is not shown: its spec changes in a later reconcile/)])
})
