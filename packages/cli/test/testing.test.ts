import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { folderWith, root } from './support/cli.ts'
import { CHAIN, composition, script, status, usages, xr, xrd } from './support/manifests.ts'

const chain = { xr: xr({ cidr: '10.0.0.0/16' }), composition: composition(script(CHAIN), usages, status('.*')) }

async function ready(body, more = {}) {
  const run = await load({ xr: xr(), composition: composition(script(body), usages), ...more })
  await run.runToReady()
  return run
}

test('one pass shows what is composed, held and waited for', async () => {
  const run = await load(chain)
  expect(Object.keys(await run.compose())).toEqual(['network'])
  expect(run.held).toEqual(['db', 'subnet'])
  expect(run.waits).toContainEqual(expect.objectContaining({ by: 'subnet', of: { resource: 'network' } }))
  expect(run.edges.map(({ by, of }) => [by, of.resource])).toEqual([
    ['subnet', 'network'],
    ['db', 'subnet'],
  ])
  expect(run.condition('ResourcesComposed')).toMatchObject({ status: 'False', reason: 'DesiredUnknowns' })
})

test("a status that is set flows on, and a provider's error reaches the XR", async () => {
  const run = await load(chain)
  await run.advance()
  run.setStatus('network', { atProvider: { id: 'net-1' } })
  expect((await run.advance()).created).toEqual(['subnet'])
  expect(run.resources.subnet.spec.forProvider.networkId).toBe('net-1')

  run.fail('subnet', 'quota exceeded')
  await run.advance()
  expect([run.ready, run.condition('Provisioned').message]).toEqual([false, 'quota exceeded'])
  run.recover('subnet')
  await run.runToReady()
  expect(await run.checkStatusLoss()).toEqual([])
})

test('resources that a live XR drops go one at a time, with no refused deletion', async () => {
  const definition = xrd({ keep: { default: true }, cidr: { default: 'a' } })
  const status = { type: 'object', properties: { endpoint: { type: 'string' } } }
  definition.spec.versions[0].schema.openAPIV3Schema.properties.status = status
  const run = await ready(`if (this.spec.keep) {${CHAIN}}`, { xr: xr({}), xrd: definition })
  const before = run.rounds.length
  run.setSpec({ keep: false })
  await run.runToReady()
  const rounds = run.rounds.slice(before)
  const waves = rounds.map(({ deleted, usages }) => deleted.filter((key) => !usages.includes(key)))
  expect(waves.filter(({ length }) => length > 0)).toEqual([['db'], ['subnet'], ['network']])
  expect([rounds.flatMap(({ refused }) => refused), run.resources]).toEqual([[], {}])
})

test('a default that a lost status would bring back is found', async () => {
  const run = await ready(`
    const id = known(add('a', 'Thing').status.atProvider.id)
    add('b', 'Thing', { peer: id ?? 'none' })`)
  expect(await run.checkStatusLoss()).toEqual([
    { wiped: 'a', resource: 'b', effect: 'changed', fields: ['spec.forProvider.peer'] },
  ])
})

test('providers make up whatever shape a script reads', async () => {
  const { resources, creation } = await ready(`
    const a = add('a', 'Cluster')
    a.spec.writeConnectionSecretToRef = { name: 'a' }
    const { atProvider } = a.status
    add('b', 'Thing', {
      issuer: atProvider.identity[0].oidc[0].issuer.replace('https://', ''),
      port: atProvider.weight * 2,
      hosts: atProvider.members.map((member) => member.hostname),
      loud: atProvider.peers.map((peer) => peer.toUpperCase()),
      count: atProvider.subnetIds.length,
      password: a.connection.password,
      name: a.externalName,
    })
    for (const [index, zone] of atProvider.zones.entries()) add('zone' + index, 'Thing', { zone, arn: atProvider.arn })`)
  expect(creation).toEqual([['a'], ['b', 'zone0', 'zone1']])
  expect(resources.b.spec.forProvider).toEqual({
    issuer: expect.stringMatching(/^a-\w+\.example\.com$/),
    port: expect.any(Number),
    hosts: Array(2).fill(expect.stringMatching(/example\.com$/)),
    loud: Array(2).fill(expect.stringMatching(/^PEER-/)),
    count: 2,
    password: expect.stringMatching(/^password-/),
    name: resources.a.status.atProvider.id,
  })
})

test('a missing required resource, and a cycle, are named', async () => {
  const lookup = `add('a', 'Thing', { cidr: this.requireds.net('v1', 'ConfigMap', { namespace: 'team', name: 'settings' })[0].data.cidr })`
  await expect(ready(lookup)).rejects.toThrow(/a waits for .*data\.cidr/)
  const required = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'settings', namespace: 'team' },
    data: { cidr: 'c' },
  }
  expect((await ready(lookup, { required })).resources.a.spec.forProvider.cidr).toBe('c')

  const cycle = `add('a', 'Thing', { b: this.resources.b.status.id }); add('b', 'Thing', { a: this.resources.a.status.id })`
  await expect(ready(cycle)).rejects.toThrow('wait for each other: a → b → a')
})

test('a project whose script is a file is loaded as it is', async () => {
  const step = script(CHAIN)
  const folder = folderWith({
    'composition.yaml': composition({ ...step, input: { ...step.input, composite: './app.ts' } }),
    'app.ts': step.input.composite,
  })
  const run = await load({ xr: chain.xr, composition: join(folder, 'composition.yaml') })
  await run.runToReady()
  expect(run.creation).toEqual([['network'], ['subnet'], ['db']])
})

describe("the manual's example", () => {
  const [, code] = /```ts\n(.*?)```/s.exec(readFileSync(join(root, 'docs/testing.md'), 'utf8'))
  const body = code.replace(/^import .*/gm, '').replaceAll("'examples/", `root + 'examples/`)
  new Function('load', 'expect', 'test', 'root', body)(load, expect, test, root)
})
