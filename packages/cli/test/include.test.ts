import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { crossweave, documents, folderWith, root, yaml } from './support/cli.ts'
import { APP, compositionOf, definitionOf, NETWORK, objectOf } from './support/platform.ts'

const withScriptFile = (composition, composite) => {
  const [first, ...rest] = composition.spec.pipeline
  return {
    ...composition,
    spec: { ...composition.spec, pipeline: [{ ...first, input: { ...first.input, composite } }, ...rest] },
  }
}

const REPOSITORY = {
  'xr.yaml': objectOf('App'),
  'apis/app/composition.yaml': APP,
  'apis/app/definition.yaml': definitionOf('App', {
    scope: 'Namespaced',
    properties: { tier: { type: 'string', default: 'gold' } },
  }),
  'apis/net/composition.yaml': withScriptFile(NETWORK, './net.ts'),
  'apis/net/net.ts': NETWORK.spec.pipeline[0].input.composite,
  'apis/broken/composition.yaml': withScriptFile(compositionOf('Broken', ''), './missing.ts'),
  'apis/chart/Chart.yaml': 'name: chart\n',
  'apis/chart/templates/crd.yaml': '{{- if .Values.crds }}\nkind: CustomResourceDefinition\n{{- end }}\n',
  'apis/usage.tmpl.yaml': 'apiVersion: apiextensions.crossplane.io/v1beta1\nkind: Usage\n{{ .spec }}: [',
  'apis/notes.yaml': 'not: [even, yaml',
  'apis/renovate.json': '{"extends": []}',
}
const run = (line, files = {}) => crossweave(line, { cwd: folderWith({ ...REPOSITORY, ...files }) })

describe('--include', () => {
  test.each(['apis/app/composition.yaml --include apis', 'apis'])('reads a repository, as %s', async (paths) => {
    const { code, stdout } = await run(`simulate xr.yaml ${paths} --json`)
    const { children, overall, ...top } = JSON.parse(stdout)
    expect([code, top.composite.spec.tier]).toEqual([0, 'gold'])
    expect(Object.keys(top)).toEqual(
      expect.arrayContaining(Object.keys(children.net).filter((key) => key !== 'children')),
    )
    expect(children.net).toMatchObject({
      ready: true,
      creation: [['vpc'], ['subnet']],
      deletion: [['subnet'], ['vpc']],
      children: {},
    })
    expect(overall.deletion).toEqual([['server'], ['net', 'net/subnet'], ['net/vpc']])
  })

  test.each([
    [
      'a broken script that is used',
      { 'apis/app/composition.yaml': compositionOf('App', `nest('a', 'Broken')`) },
      /apis\/broken\/composition.yaml:\d+.*missing\.ts/,
    ],
    [
      'two Compositions of one name',
      { 'apis/copy.yaml': compositionOf('Net', '') },
      /Composition net is also in apis\/copy.yaml/,
    ],
    [
      'several that fit the XR',
      { 'apis/other.yaml': compositionOf('App', '', { name: 'other' }) },
      /at random among the Compositions app, other/,
    ],
    ['a Composition that is not YAML', { 'apis/bad.yaml': `${yaml(NETWORK)}\n  - [` }, /apis\/bad.yaml:\d+/],
    [
      'a slip in the kind of a Composition',
      { 'apis/net/composition.yaml': compositionOf('net', '') },
      /composition.yaml:8:\d+: the kind is "net" here, but "Net"/,
    ],
    ['an XR that has none', { 'xr.yaml': objectOf('Nothing') }, /xr.yaml:2:7: found no Composition for Nothing/],
  ])('refuses %s', async (_, files, message) => {
    expect(await run('simulate xr.yaml apis', files)).toMatchObject({ code: 1, stderr: expect.stringMatching(message) })
  })

  test.each([
    ['xr.yaml', 'xr.yaml:2:7: found no Composition, XRD or CRD to include, only App'],
    ['nowhere', 'nowhere: no such file or folder'],
  ])('refuses the path %s', async (path, message) => {
    const { code, stderr } = await run(`simulate xr.yaml apis/app/composition.yaml --include ${path}`)
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)])
  })
})

test('an included CRD is read when its kind is composed, and its mistakes have their places', async () => {
  const crd = (kind, type) => ({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.toLowerCase()}s.cloud.example.org` },
    spec: {
      group: 'cloud.example.org',
      versions: [
        { name: 'v1', served: true, schema: { openAPIV3Schema: { type: 'object', properties: { spec: { type } } } } },
      ],
      names: { kind },
      scope: 'Namespaced',
    },
  })
  const files = { 'apis/crds/unused.yaml': crd('Unused', 'thing'), 'apis/crds/vpc.yaml': crd('VPC', 'string') }
  const { stderr } = await run('simulate xr.yaml apis', files)
  expect(stderr).toMatch(/in net: .*\n.*vpc \(VPC\): spec /)
  const broken = await run('simulate xr.yaml apis', { 'apis/crds/vpc.yaml': crd('VPC', 'thing') })
  expect(broken.stderr).toMatch(/apis\/crds\/vpc.yaml:15:\d+: /)
})

test('a file of several Compositions stands for them all, and an XR with none is noted', async () => {
  const top = compositionOf('App', `nest('net', 'Net'); nest('db', 'Db')`)
  const { stdout } = await run('simulate xr.yaml all.yaml', {
    'all.yaml': [NETWORK, top, definitionOf('Db', { scope: 'Namespaced' })],
  })
  expect(stdout).toContain('net/subnet')
  expect(stdout).toContain('note: Db is an XR with no Composition here')
})

test('render prints each level, and takes its own output back with statuses added', async () => {
  const byKind = ({ stdout }) => Object.fromEntries(documents(stdout).map((object) => [object.kind, object]))
  let objects = byKind(await run('render xr.yaml apis'))
  expect(Object.keys(objects)).toEqual(['App', 'Net', 'VPC'])
  expect(objects.VPC.metadata.ownerReferences).toMatchObject([{ kind: 'Net', name: objects.Net.metadata.name }])
  for (const kind of ['VPC', 'Subnet']) {
    objects[kind].status = { atProvider: { id: `${kind}-1` } }
    objects = byKind(await run('render xr.yaml apis -o observed.yaml', { 'observed.yaml': Object.values(objects) }))
    objects.VPC.status = { atProvider: { id: 'VPC-1' } }
  }
  expect(objects.Instance.spec.forProvider.subnetId).toBe('Subnet-1')
})

test('render refuses an XR that composes itself without end', async () => {
  const { code, stderr } = await run('render xr.yaml loop.yaml', {
    'loop.yaml': compositionOf('App', `nest('a', 'App')`),
  })
  expect([code, stderr]).toEqual([1, expect.stringMatching(/loop.yaml:\d+:\d+: App composes itself without end/)])
})

test('graph draws one picture, with what uses an XR after all of it', async () => {
  const { stdout } = await run('graph xr.yaml apis')
  expect([...stdout.matchAll(/n\d\["([^<]+)</g)].map(([, key]) => key)).toEqual([
    'net',
    'net/vpc',
    'net/subnet',
    'server',
  ])
  expect(stdout).toContain('n0 -->|"composes"| n1')
  expect(stdout).toContain('n0 -->|"subnetId → subnetId"| n3')
})

test('a parent that reads what its child never writes is stuck, and check says so', async () => {
  const cwd = join(root, 'packages/cli/test/fixtures/nested-xr')
  const cause = 'the Composition "net" never writes that (it writes status.networkId)'
  const simulated = await crossweave('simulate xr.yaml composition.yaml --include child.yaml', { cwd })
  expect([simulated.code, simulated.stderr]).toEqual([1, expect.stringContaining(cause)])
  const checked = await crossweave('check composition.yaml --include child.yaml', { cwd })
  const finding = `s.ts:6:40: error: cluster reads net status.vpcId, but ${cause}`
  expect([checked.code, checked.stdout]).toEqual([1, expect.stringContaining(finding)])
})

test('the platform example goes from its claim to Ready and back', async () => {
  const cwd = join(root, 'examples/platform')
  const { ready, claim, children, overall, connectionSecret } = JSON.parse(
    (await crossweave('simulate claim.yaml apis --json', { cwd })).stdout,
  )
  const { instance } = children.backend.children.database.resources
  expect([ready, claim.status.databaseHost]).toEqual([true, instance.status.atProvider.address])
  expect(connectionSecret.keys).toEqual(['host', 'password'])
  expect(overall.deletion.at(-1)).toEqual(['network/vpc'])
  expect(await crossweave('check .', { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('No problems'),
  })
})

const REFERENCE = process.env.CROSSWEAVE_PLATFORM_REF_AWS ?? ''

test.skipIf(!existsSync(REFERENCE))(
  'platform-ref-aws goes from its claim to Ready and back (needs CROSSWEAVE_PLATFORM_REF_AWS, a checkout of v0.6.0)',
  async () => {
    const { code, stdout } = await crossweave('simulate examples/cluster-claim.yaml package --json', { cwd: REFERENCE })
    const { ready, children, overall, connectionSecret } = JSON.parse(stdout)
    const { compositeNetworkEKS: network, compositeClusterEKS: eks, compositeClusterServices: services } = children
    expect([code, ready, network.ready, eks.ready, services.ready]).toEqual([0, true, true, true, true])
    expect(connectionSecret).toEqual({
      name: 'platform-ref-aws-kubeconfig',
      namespace: 'default',
      keys: ['kubeconfig'],
    })

    const { spec, status } = eks.resources.kubernetesCluster
    const subnets = Object.values(network.resources).filter(({ kind }) => kind === 'Subnet')
    expect(spec.forProvider.vpcConfig[0].subnetIds.toSorted()).toEqual(
      subnets.map((each) => each.status.atProvider.id).sort(),
    )
    expect(eks.resources.oidcProvider.spec.forProvider.url).toBe(status.atProvider.identity[0].oidc[0].issuer)
    expect(overall.deletion.flat().sort()).toEqual(overall.creation.flat().sort())
  },
)
