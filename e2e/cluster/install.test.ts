// Follows docs/install.md, in a cluster that has only Crossplane and stand-ins for other people's packages.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { X509Certificate } from '@peculiar/x509'
import { beforeAll, expect, it } from 'vitest'
import { createAuthority } from '../support/certificates.ts'
import { eventually } from '../support/eventually.ts'
import { openCrd } from '../support/kube.ts'
import { scratchFolders } from '../support/scratch.ts'
import { idOf, provisionCloud } from './harness/cloud.ts'
import { cluster, conditionOf, deletionIsRefused, isTrue, kube, USAGE_TYPES } from './harness/cluster.ts'
import { SYSTEM } from './harness/crossplane.ts'
import { crossweave, ROOT, readYaml } from './harness/examples.ts'
import { callsAnsweredBy, FUNCTION_NAMES, installFromDeploy, podsOf, untilSettled } from './harness/functions.ts'
import { isUsage, Journal, record, recordDuringTest, usedPairs, XR } from './harness/journal.ts'
import { commandsUnder, follow, shell } from './harness/manual.ts'
import {
  installPackage,
  installProvider,
  installStandIn,
  packageOf,
  REGISTRY,
  untilHealthy,
} from './harness/packages.ts'
import { startProvider } from './harness/provider.ts'

const scratch = scratchFolders()
const EXAMPLE = join(ROOT, 'examples/aws-network')
const CASE = join(ROOT, '../shared/cases/aws-network')
const DEPENDENCIES = FUNCTION_NAMES.map((name) => `platform-crossweave-${name}`)

const KINDS = `VPC InternetGateway RouteTable MainRouteTableAssociation Route Subnet RouteTableAssociation SecurityGroup
  SecurityGroupRule`.split(/\s+/)

/** Crossplane v1 has no namespaced XRs or managed resources, so there the same files are made cluster-scoped. */
const forHost = (text: string) =>
  cluster.v2
    ? text
    : text
        .replace('apiextensions.crossplane.io/v2', 'apiextensions.crossplane.io/v1')
        .replace(/^ {2}(scope|namespace): .*\n/m, '')
        .replaceAll('.m.upbound.io', '.upbound.io')

const EC2 = KINDS.map((kind) => ({ apiVersion: forHost('ec2.aws.m.upbound.io/v1beta1'), kind }))

/** A folder with the example's Composition, and the XRD and XR of `source`. */
function repositoryOf(source: string): string {
  const folder = scratch()
  for (const [from, name] of [
    [EXAMPLE, 'composition.yaml'],
    [source, 'xrd.yaml'],
    [source, 'xr.yaml'],
  ]) {
    writeFileSync(join(folder, name), forHost(readFileSync(join(from, name), 'utf8')))
  }
  return folder
}

const network = cluster.v2 ? EXAMPLE : repositoryOf(EXAMPLE)
const followForNetwork = (heading: string, index = 0) => {
  const commands = commandsUnder(heading, index)
  return shell(
    cluster.v2
      ? commands
      : commands
          .replace(/--ignore \S+/, '')
          .replaceAll('examples/aws-network', network)
          .replace('usages.protection', 'usages.apiextensions'),
  )
}

beforeAll(async () => {
  const transformerInput = {
    apiVersion: 'function-status-transformer.fn.crossplane.io/v1beta1',
    kind: 'StatusTransformation',
  }
  await Promise.all([
    installProvider(
      kube,
      'provider-ec2',
      EC2.map((type) => openCrd(type, cluster.v2 ? 'Namespaced' : 'Cluster')),
    ),
    installStandIn(kube, 'Function', 'function-status-transformer', [openCrd(transformerInput, 'Namespaced')]),
  ])
  await startProvider(kube, EC2, provisionCloud)
  await record([...EC2, ...USAGE_TYPES, { apiVersion: 'v1', kind: 'ConfigMap' }])
})

it('Crossplane is no administrator', async () => {
  const may = (what) => shell(`kubectl auth can-i ${what} --as=system:serviceaccount:${SYSTEM}:crossplane || true`)
  expect([await may('update configmaps'), await may('update storageclasses')]).toEqual(['yes\n', 'no\n'])
})

it('the certificates of the other tests have the shape of those that Crossplane issues', async () => {
  const shapeOf = (pem) => {
    const { subject, issuer, serialNumber, publicKey, signatureAlgorithm, extensions } = new X509Certificate(pem)
    const each = extensions.map(({ type, critical, usages, ca }) => ({ type, critical, usages, ca }))
    return { subject, issuer, serialNumber, key: publicKey.algorithm, signatureAlgorithm, extensions: each }
  }
  const authority = await createAuthority()
  for (const role of ['server', 'client']) {
    const { data } = await kube.send('GET', `/api/v1/namespaces/${SYSTEM}/secrets/crossplane-tls-${role}`)
    const { ca, cert } = await authority[role]()
    expect([ca, cert].map(shapeOf)).toEqual([data['ca.crt'], data['tls.crt']].map(atob).map(shapeOf))
  }
})

it('a Configuration brings the three functions through dependsOn, beside function-status-transformer', async () => {
  await followForNetwork('2.')
  for (const name of [...DEPENDENCIES, 'function-status-transformer']) await untilHealthy(kube, 'Function', name)
  const { spec } = await kube.get({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'aws-network' },
  })
  expect(spec.pipeline.map((step) => step.functionRef.name)).toEqual(DEPENDENCIES)
})

/** Checks that a Ready network was made in order through all three functions, then that `remove` deletes it in order. */
async function expectLifeInOrder(xr, remove) {
  const journal = new Journal(xr)
  await journal.untilReady()
  const live = journal.live()
  const edges = usedPairs(live).map((pair) => pair.split(' uses '))
  expect([Object.values(live).filter((each) => !isUsage(each)).length, edges.length]).toEqual([16, 21])
  expect(edges.filter(([by, of]) => journal.when(by, 'created') < journal.when(of, 'reported'))).toEqual([])
  expect(Object.keys(live).filter((key) => journal.when(XR, 'ready') < journal.when(key, 'ready'))).toEqual([])
  const last = journal.xrStates().at(-1)
  expect(last.status.vpcId).toBe(idOf(live.vpc))
  expect([conditionOf(last, 'ResourcesComposed').reason, conditionOf(last, 'ProviderSynced').reason]).toEqual([
    'AllComposed',
    'NoErrors',
  ])

  await remove()
  await journal.until(async () => expect([await kube.get(xr), journal.live()]).toEqual([undefined, {}]))
  expect(journal.deletedOutOfOrder(edges)).toEqual([])
  return live
}

it('the example network goes to Ready with 16 resources and 21 Usages, and is deleted in order', async () => {
  const [xr] = readYaml(join(network, 'xr.yaml'))
  await recordDuringTest(xr)
  await followForNetwork('3.')
  await expectLifeInOrder(await kube.get(xr), () => followForNetwork('3.', 1))
})

it('an upgrade to the XRD of configuration-aws-network gives its XR the resources and Usages that it needs', async ({
  skip,
}) => {
  skip(!existsSync(CASE), `${CASE} is absent`)
  const [folder, reference] = [repositoryOf(CASE), `${REGISTRY}/network:v1.1.0`]
  await crossweave('package', folder, '--registry', REGISTRY, '--push', reference)
  await installPackage(kube, 'Configuration', 'network', reference)
  const [manifest] = readYaml(join(folder, 'xr.yaml'))
  if (cluster.v2) await shell(`kubectl create namespace ${manifest.metadata.namespace}`)
  // Only the new XRD has this description.
  await eventually(async () => {
    const schema = await shell('kubectl get crd networks.aws.platform.upbound.io --output=json')
    expect(schema).toContain('Network Parameters')
  })
  await recordDuringTest(manifest)
  const xr = await kube.apply(manifest)
  const live = await expectLifeInOrder(xr, () => kube.delete(xr))

  const expected = Object.entries(JSON.parse(readFileSync(join(CASE, 'expected.json'), 'utf8')))
  expect(expected.map(([key]) => live[key].kind)).toEqual(expected.map(([, { kind }]) => kind))
  expect(usedPairs(live)).toEqual(expected.flatMap(([key, { uses }]) => uses.map((of) => `${key} uses ${of}`)).sort())
})

it.runIf(cluster.v2)("an XR goes to Ready through a team's own image, and is deleted in order", async () => {
  const [xr] = readYaml(join(ROOT, 'examples/own-function/xr.yaml'))
  await follow('4.')
  await recordDuringTest(xr)
  const journal = new Journal(await kube.get(xr))
  await journal.untilReady()
  const live = journal.live()
  expect(live.settings.data).toEqual({ LOG_LEVEL: 'info', VERSION: '2.4.0-beta.1', CHANNEL: 'beta' })
  expect(live.record.data).toEqual({ series: '2.4', settingsUid: live.settings.metadata.uid })
  expect(usedPairs(live)).toEqual(['record uses settings'])
  expect(await callsAnsweredBy((await podsOf('own-function'))[0])).toBeGreaterThan(0)

  // A ConfigMap goes at once, unless something holds it.
  await kube.patch(live.record, { metadata: { finalizers: ['example.org/held'] } })
  await follow('4.', 1)
  await journal.until(() => journal.when('record', 'terminating'))
  expect(await deletionIsRefused(live.settings)).toBe(true)
  await kube.patch(live.record, { metadata: { finalizers: null } })
  await journal.until(() => expect(journal.live()).toEqual({}))
  expect(journal.deletedOutOfOrder([['record', 'settings']])).toEqual([])
})

it('the dependencies take the replicas and limits of deploy/', async () => {
  await follow('Replicas and limits')
  for (const name of DEPENDENCIES) {
    await eventually(async () => {
      const limited = (await podsOf(name)).map(({ spec }) => 'memory' in (spec.containers[0].resources.limits ?? {}))
      expect(limited).toEqual([true, true])
    }, 300_000)
    await untilSettled(name)
  }
})

it('all of it can be removed, and the functions installed from deploy/ alone', async () => {
  await follow('Removing')
  await eventually(async () => {
    const revisions = await Promise.all(
      ['Function', 'Configuration'].map((kind) => kube.list(packageOf(`${kind}Revision`, ''))),
    )
    expect(revisions.flat().map(({ metadata }) => metadata.labels['pkg.crossplane.io/package'])).toEqual([
      'function-status-transformer',
    ])
    expect(await shell('kubectl get crd -o name')).not.toMatch(/platform\.(upbound\.io|example\.org)/)
  }, 300_000)
  await installFromDeploy()
  expect(isTrue(await kube.get(packageOf('Function', 'function-status-transformer')), 'Healthy')).toBe(true)
})

it('a Configuration that keeps their names uses the functions from deploy/', async () => {
  const [folder, reference] = [repositoryOf(EXAMPLE), `${REGISTRY}/network:v2.0.0`]
  await crossweave('package', folder, '--keep-function-names', '--registry', REGISTRY, '--push', reference)
  await installPackage(kube, 'Configuration', 'network', reference)
  const functions = await kube.list(packageOf('Function', ''))
  expect(
    functions
      .map(({ metadata }) => metadata.name)
      .filter((name) => name.includes('crossweave'))
      .sort(),
  ).toEqual(FUNCTION_NAMES.map((name) => `crossweave-${name}`).sort())
  await shell(`kubectl wait --for=condition=Established --timeout=5m xrd/networks.aws.platform.upbound.io
    kubectl apply -f ${folder}/xr.yaml
    kubectl wait --for=condition=Ready --timeout=10m -f ${folder}/xr.yaml
    kubectl delete --cascade=foreground -f ${folder}/xr.yaml
    kubectl delete --cascade=foreground configurations.pkg.crossplane.io network`)
  await eventually(async () => expect(await shell('kubectl get crd -o name')).not.toContain('platform.upbound.io'))
})
