import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { load } from '@crossweave/cli/testing'
import { isUsage } from '@crossweave/graph'
import { describe, expect, test } from 'vitest'
import { parseAllDocuments } from 'yaml'

const root = fileURLToPath(new URL('../..', import.meta.url))
const CASE = '../shared/cases/aws-network'
const hasCase = existsSync(join(root, CASE))
const NETWORKS = ['composition.yaml', 'composition-selectors.yaml']

/** Rejects unless the command exits 0. */
async function crossweave(line) {
  const args = [join(root, 'packages/cli/bin/crossweave.js'), ...line.split(' ')]
  const env = { ...process.env, NO_COLOR: '1' }
  return (await promisify(execFile)(process.execPath, args, { cwd: root, env, maxBuffer: 2 ** 26 })).stdout
}

const simulate = async (line) => JSON.parse(await crossweave(`simulate ${line} --json`))

function filesOf(example, composition = 'composition.yaml') {
  const path = (name) => join(root, 'examples', example, name)
  const required = existsSync(path('required.yaml')) ? path('required.yaml') : undefined
  return { xr: path('xr.yaml'), composition: path(composition), xrd: path('xrd.yaml'), required }
}

const simulateExample = (name, more = '') =>
  simulate(`examples/${name}/xr.yaml examples/${name}/composition.yaml --xrd examples/${name}/xrd.yaml${more}`)

const withoutUsages = (resources) => Object.entries(resources).filter(([, resource]) => !isUsage(resource))

/** `[dependent, used]` for each Usage: by key, or by name for what is not composed. */
function protectedPairs(resources) {
  const keys = new Map(Object.entries(resources).map(([key, { kind, metadata }]) => [`${kind}/${metadata.name}`, key]))
  const keyOf = ({ kind, resourceRef }) => keys.get(`${kind}/${resourceRef.name}`) ?? resourceRef.name
  const usages = Object.values(resources).filter(isUsage)
  return usages.map(({ spec }) => [keyOf(spec.by), keyOf(spec.of)]).sort()
}

function waveOf(waves, key) {
  expect(waves.flat()).toContain(key)
  return waves.findIndex((wave) => wave.includes(key))
}

function expectBefore(waves, pairs) {
  for (const [first, second] of pairs) {
    expect(waveOf(waves, first), `${first} before ${second}`).toBeLessThan(waveOf(waves, second))
  }
}

const reversed = (pairs) => pairs.map((pair) => pair.toReversed())

describe('aws-network', () => {
  test('runs with no XRD, as npm start does', async () => {
    const { ready, composite, resources, creation } = await simulate(
      'examples/aws-network/xr.yaml examples/aws-network/composition.yaml',
    )
    expect([ready, withoutUsages(resources).length, protectedPairs(resources).length]).toEqual([true, 16, 21])
    expect(creation[0]).toEqual(['vpc'])
    expect(composite.status.vpcId).toBe(resources.vpc.status.atProvider.id)
    expect(new Set(composite.status.subnetIds).size).toBe(4)
  })

  test.skipIf(!hasCase)(`composes the production XR in order, by reads or by selectors (needs ${CASE})`, async () => {
    const expected = Object.entries(JSON.parse(readFileSync(join(root, CASE, 'expected.json'), 'utf8')))
    const pairs = expected.flatMap(([by, { uses }]) => uses.map((of) => [by, of])).sort()
    const [reads, selectors] = await Promise.all(
      NETWORKS.map((file) => simulate(`${CASE}/xr.yaml examples/aws-network/${file} --xrd ${CASE}/xrd.yaml`)),
    )
    const kinds = (entries) => Object.fromEntries(entries.map(([key, { kind }]) => [key, kind]))
    for (const { ready, resources, deletion } of [reads, selectors]) {
      expect(ready).toBe(true)
      expect(kinds(withoutUsages(resources))).toEqual(kinds(expected))
      expect(protectedPairs(resources)).toEqual(pairs)
      expectBefore(deletion, pairs)
    }
    expectBefore(reads.creation, reversed(pairs))
  })

  test('gives the same Usages and order of deletion with selectors alone', async () => {
    const [reads, selectors] = await Promise.all(
      NETWORKS.map((file) => simulate(`examples/aws-network/xr.yaml examples/aws-network/${file}`)),
    )
    expect(Object.keys(selectors.resources).sort()).toEqual(Object.keys(reads.resources).sort())
    expect(selectors.deletion).toEqual(reads.deletion)
    expect(selectors.creation).toHaveLength(1)
  })

  test.each(NETWORKS)('drops a subnet from a live XR round by round, with %s', async (file) => {
    const run = await load(filesOf('aws-network', file))
    await run.runToReady()
    const before = run.resources
    const { parameters } = run.composite.spec
    const start = run.rounds.length
    run.setSpec({ parameters: { ...parameters, subnets: parameters.subnets.slice(0, -1) } })
    await run.runToReady()

    const [rta, subnet] = ['rta', 'subnet'].map((prefix) => `${prefix}-eu-west-1b-10-0-144-0-20-private`)
    const usage = (by, of) => `${by}_${before[of].kind}_${before[of].metadata.name}`
    const rounds = run.rounds.slice(start)
    expect(rounds.map(({ deleted }) => deleted.toSorted()).filter((keys) => keys.length > 0)).toEqual([
      [rta],
      [usage(rta, 'rt'), usage(rta, subnet)],
      [subnet],
      [usage(subnet, 'vpc')],
    ])
    expect(rounds.flatMap(({ refused, created }) => [...refused, ...created])).toEqual([])
    expect(run.events).toEqual([])
  })

  test("shows a provider's error on the XR, until it is over", async () => {
    const run = await load(filesOf('aws-network'))
    await run.runToReady()
    run.fail('igw', 'InternetGatewayLimitExceeded')
    await run.advance()
    expect(run.condition('ProviderSynced')).toMatchObject({ status: 'False', message: 'InternetGatewayLimitExceeded' })
    run.recover('igw')
    await run.runToReady()
    expect(run.condition('ProviderSynced').status).toBe('True')
  })
})

test('eks: the cluster comes after its role and network, and goes before them', async () => {
  const { ready, resources, creation, deletion } = await simulateExample('eks')
  expect([ready, withoutUsages(resources).length]).toEqual([true, 25])
  const pairs = protectedPairs(resources)
  expect(pairs.filter(([by]) => by === 'cluster').map(([, of]) => of)).toEqual([
    'cluster-policy-eks',
    'cluster-role',
    'private-eu-west-1a',
    'private-eu-west-1b',
  ])
  expect(pairs).toContainEqual(['addon-coredns', 'nodes'])
  expect(resources['private-eu-west-1b'].spec.forProvider.cidrBlock).toBe('10.1.32.0/20')
  expect(resources.cluster.spec.forProvider.roleArn).toBe(resources['cluster-role'].status.atProvider.arn)
  expectBefore(creation, reversed(pairs))
  expectBefore(deletion, pairs)
})

describe('database', () => {
  test('publishes a connection Secret last, and protects the Network that it reads', async () => {
    const { ready, resources, creation } = await simulateExample('database', ' -e examples/database/required.yaml')
    const [key, secret] = Object.entries(resources).find(([, { kind }]) => kind === 'Secret')
    const text = (name) => Buffer.from(secret.data[name], 'base64').toString()
    const { address } = resources.db.status.atProvider
    expect([ready, secret.metadata.name, creation.at(-1)]).toEqual([true, 'orders-connection', [key]])
    expect(text('url')).toBe(`postgres://app:${encodeURIComponent(text('password'))}@${address}:5432/app`)
    expect(resources.db.spec.forProvider).not.toHaveProperty('backupWindow')
    expect(protectedPairs(resources)).toEqual(
      expect.arrayContaining([
        ['subnets', 'shop'],
        ['db', 'subnets'],
      ]),
    )
  })

  test('creates nothing without its Network, and says so', async () => {
    await expect(simulateExample('database')).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('required Network team-a/shop (not found)'),
    })
  })
})

test('app: the Service waits for the Deployment, which waits for its ConfigMap', async () => {
  const { ready, composite, resources, creation, deletion } = await simulateExample('app')
  expect([ready, creation]).toEqual([true, [['config'], ['deployment'], ['service']]])
  expect(deletion).toEqual(creation.toReversed())
  expect(resources.deployment.spec.template.spec.containers[0].envFrom).toEqual([
    { configMapRef: { name: resources.config.metadata.name } },
  ])
  expect(composite.status).toMatchObject({ url: 'http://storefront.team-a.svc', availableReplicas: 2 })
})

test("own-function: the record holds the settings' uid, and goes first", async () => {
  const { ready, composite, resources, deletion } = await simulateExample('own-function')
  expect([ready, composite.status.channel, deletion]).toEqual([true, 'beta', [['record'], ['settings']]])
  expect(resources.settings.data).toEqual({ LOG_LEVEL: 'info', VERSION: '2.4.0-beta.1', CHANNEL: 'beta' })
  expect(resources.record.data).toEqual({ series: '2.4', settingsUid: resources.settings.metadata.uid })
})

test('operation: only the Deployments that use the Secret get its hash', async () => {
  const output = await crossweave('render examples/operation/operation.yaml -e examples/operation/required.yaml')
  const [operation, ...applied] = parseAllDocuments(output).map((document) => document.toJS())
  expect(operation.status.pipeline).toEqual([{ step: 'restart', output: { deployments: ['checkout'] } }])
  const hash = createHash('sha256').update('{"password":"ZXhhbXBsZQ=="}').digest('hex')
  expect(applied).toMatchObject([
    {
      metadata: { name: 'checkout' },
      spec: { template: { metadata: { annotations: { 'example.org/secret-hash': hash } } } },
    },
  ])
})

describe.each([
  ...NETWORKS.map((file) => ['aws-network', file]),
  ...['eks', 'database', 'app', 'own-function'].map((name) => [name, 'composition.yaml']),
])('%s/%s', (name, file) => {
  test('settles with no events, and loses nothing when a status is wiped', async () => {
    const run = await load(filesOf(name, file))
    await run.runToReady()
    expect(run.events).toEqual([])
    expect(await run.checkStatusLoss()).toEqual([])
  })

  test('passes crossweave check', async () => {
    await expect(crossweave(`check examples/${name}/${file} --xrd examples/${name}/xrd.yaml`)).resolves.not.toMatch(
      /warning:/,
    )
  })
})
