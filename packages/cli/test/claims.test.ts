import { load } from '@crossweave/cli/testing'
import { describe, expect, test } from 'vitest'
import { crossweave, documents, folderWith } from './support/cli.ts'
import { compositionOf, definitionOf, objectOf } from './support/platform.ts'

const BODY = `const db = add('db', 'Instance', { size: this.spec.size })
  db.spec.writeConnectionSecretToRef = { name: 'db', namespace: 'system' }
  this.status.host = db.status.atProvider.address
  this.connection = { password: db.connection.password, internal: 'not for the claim' }`
const composition = compositionOf('XDatabase', BODY, { writeConnectionSecretsToNamespace: 'system' })
const xrd = definitionOf('XDatabase', {
  properties: { size: { type: 'integer', default: 10 } },
  connectionSecretKeys: ['password'],
})
const claim = (spec = {}, metadata = undefined) =>
  objectOf('Database', { writeConnectionSecretToRef: { name: 'shop-db' }, ...spec }, metadata)

// The expectations are those of internal/controller/apiextensions/claim/syncer_ssa.go in Crossplane.
describe("a claim's XR", () => {
  test('has its labels, annotations and spec, but nothing that is reserved or the claim’s own', async () => {
    const metadata = {
      name: 'shop',
      namespace: 'team',
      labels: { tier: 'gold', 'app.kubernetes.io/name': 'shop' },
      annotations: { 'crossplane.io/external-name': 'old', 'kubectl.kubernetes.io/last-applied-configuration': '{}' },
    }
    const spec = { compositeDeletePolicy: 'Foreground', resourceRefs: [{ kind: 'Secret', name: 'x' }], note: 'kept' }
    const { composite } = await load({ xr: claim(spec, metadata), composition, xrd })
    expect(composite.metadata).toEqual({
      name: expect.stringMatching(/^shop-[b-z2-9]{5}$/),
      generateName: 'shop-',
      uid: expect.any(String),
      annotations: { 'crossplane.io/external-name': 'old' },
      labels: {
        tier: 'gold',
        'crossplane.io/claim-name': 'shop',
        'crossplane.io/claim-namespace': 'team',
        'crossplane.io/composite': composite.metadata.name,
      },
    })
    expect(composite.spec).toEqual({
      size: 10,
      note: 'kept',
      claimRef: { apiVersion: 'example.org/v1', kind: 'Database', name: 'shop', namespace: 'team' },
      compositionRef: { name: 'xdatabase' },
      writeConnectionSecretToRef: { name: composite.metadata.uid, namespace: 'system' },
    })
  })

  test('is the one that the claim names, and a long name is cut as Kubernetes cuts it', async () => {
    const resourceRef = { apiVersion: 'example.org/v1', kind: 'XDatabase', name: 'imported' }
    expect((await load({ xr: claim({ resourceRef }), composition, xrd })).composite.metadata.name).toBe('imported')
    const { composite } = await load({ xr: claim({}, { name: 'a'.repeat(63) }), composition, xrd })
    expect(composite.metadata.name).toMatch(/^a{58}[b-z2-9]{5}$/)
    expect(composite.spec.claimRef.namespace).toBe('default')
  })

  test('is found among observed resources, whatever it is called', async () => {
    const resourceRef = { apiVersion: 'example.org/v1', kind: 'XDatabase', name: 'shop-x7k2p' }
    const first = await load({ xr: claim({ resourceRef }), composition, xrd })
    await first.runToReady()
    for (const more of [[], [first.composite, first.claim]]) {
      const run = await load({ xr: claim(), composition, xrd, observed: [first.resources.db, ...more] })
      expect(run.composite.metadata.name).toBe('shop-x7k2p')
      expect(await run.advance()).toMatchObject({ created: [], deleted: [] })
    }
  })
})

describe('a claim', () => {
  test('waits for its XR, and then has its status and the details that the XRD lets through', async () => {
    const run = await load({ xr: claim(), composition, xrd })
    await run.advance()
    expect(run.claim.status.conditions).toMatchObject([{ type: 'Synced' }, { status: 'False', reason: 'Waiting' }])
    expect(run.connectionSecret).toBeUndefined()

    await run.runToReady()
    expect(run.claim.spec.resourceRef.name).toBe(run.composite.metadata.name)
    expect(run.claim.status).toMatchObject({
      host: run.resources.db.status.atProvider.address,
      conditions: [{ type: 'Synced' }, { type: 'Ready', status: 'True' }],
    })
    const data = { password: run.connection.password }
    expect(run.connectionSecret).toEqual({ name: 'shop-db', namespace: 'team', data })
    expect(run.resources.db.metadata.labels['crossplane.io/claim-name']).toBe('shop')
  })

  test('gets only the conditions that are meant for it', async () => {
    const body = `this.conditions.Shared('Yes', '', true, true); this.conditions.Private('Yes', '', true)`
    const run = await load({ xr: claim(), composition: compositionOf('XDatabase', body), xrd })
    await run.runToReady()
    expect(run.claim.status.conditions.map(({ type }) => type)).toEqual(['Synced', 'Shared', 'Ready'])
    expect(run.rounds.at(-1).events.at(-1).message).toContain('no spec.writeConnectionSecretsToNamespace')
  })

  test('passes an edit on to the same XR', async () => {
    const run = await load({ xr: claim({ size: 20 }), composition, xrd })
    await run.runToReady()
    const { uid } = run.composite.metadata
    run.setSpec({})
    await run.runToReady()
    expect([run.composite.metadata.uid, run.resources.db.spec.forProvider.size]).toEqual([uid, 10])
    expect(() => run.setSpec({ size: 'large' })).toThrow('the claim does not fit its XRD')
  })

  test('is told by its name where there is no XRD, and else asks for one', async () => {
    expect((await load({ xr: claim(), composition })).composite.kind).toBe('XDatabase')
    await expect(load({ xr: objectOf('Postgres'), composition })).rejects.toThrow('if that is a claim, give its XRD')
    await expect(load({ xr: objectOf('Postgres'), composition, xrd })).rejects.toThrow('but the XR is Postgres')
  })

  test('is refused for an XRD that cannot have one', async () => {
    const modern = definitionOf('XDatabase', { scope: 'Cluster' })
    await expect(load({ xr: claim(), composition, xrd: modern })).rejects.toThrow(/LegacyCluster/)
  })

  test('may itself be composed, and its XR then goes with it', async () => {
    const body = `if (!this.spec.empty) {
      const db = nest('db', 'Database', { writeConnectionSecretToRef: { name: 'inner' } })
      add('app', 'Server', { host: db.status.host, password: db.connection.password })
    }`
    const run = await load({
      xr: objectOf('App'),
      composition: compositionOf('App', body),
      include: [composition, xrd],
    })
    await run.runToReady()
    const { composite, resources, connection } = run.children.db
    expect(composite.spec.claimRef).toMatchObject({ kind: 'Database', namespace: 'team' })
    expect(run.resources.app.spec.forProvider).toEqual({
      host: resources.db.status.atProvider.address,
      password: connection.password,
    })
    run.setSpec({ empty: true })
    await run.runToReady()
    expect(run.overall.resources).toEqual({})
    run.setSpec({})
    await run.runToReady()
    expect(run.overall.creation.slice(-2)).toEqual([['db', 'db/db'], ['app']])
  })
})

test('the commands take a claim from a file that holds more, and print no value of its Secret', async () => {
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } }
  const cwd = folderWith({ 'claim.yaml': [namespace, claim()], 'apis/db/c.yaml': composition, 'apis/db/d.yaml': xrd })
  const rendered = await crossweave('render claim.yaml apis/db/c.yaml --include apis', { cwd })
  expect(documents(rendered.stdout).map(({ kind }) => kind)).toEqual(['XDatabase', 'Instance'])
  const result = JSON.parse((await crossweave('simulate claim.yaml apis --json', { cwd })).stdout)
  expect(result).toMatchObject({ ready: true, claim: { kind: 'Database' }, composite: { kind: 'XDatabase' } })
  expect(result.connectionSecret).toEqual({ name: 'shop-db', namespace: 'team', keys: ['password'] })
})
