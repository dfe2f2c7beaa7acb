import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bin, yaml } from '../../packages/cli/test/support/cli.ts'
import { eventually } from '../support/eventually.ts'
import { runIn } from '../support/tarballs.ts'
import { untilUsable } from './harness/app.ts'
import { CLOUD, CLOUD_TYPES, PASSWORD } from './harness/cloud.ts'
import { cluster, isTrue, kube, USAGE_TYPES } from './harness/cluster.ts'
import { parseYaml } from './harness/examples.ts'
import { isUsage, Journal, keyOf, record, usedPairs } from './harness/journal.ts'
import { markOf } from './harness/mark.ts'
import { untilCrossplaneMayCreate } from './harness/packages.ts'
import { installRealFunctions } from './harness/real-functions.ts'

const hasFunctions = await installRealFunctions(
  'function-go-templating',
  'function-patch-and-transform',
  'function-auto-ready',
)

const COMPOSITIONS = 'apiextensions.crossplane.io/v1'

const FULL = {
  region: 'us',
  size: 'large',
  version: '16.4',
  replica: true,
  zones: ['b', 'c'],
  tags: { owner: 'nobody', 'cost-centre': '0042' },
  allowedCidrs: ['192.168.0.0/16'],
}
const LEAST = { region: 'eu' }

/** `uses` is what the script must protect for the full XR. */
const PATCHED = { uses: ['database uses subnet', 'subnet uses network'] }
const SOURCES = {
  template: {
    file: 'template.yaml',
    uses: ['database uses subnet-b', 'replica uses database', 'subnet-b uses network', 'subnet-c uses network'],
  },
  patches: { ...PATCHED, file: 'patches.yaml' },
  resources: { ...PATCHED, file: 'resources.yaml' },
  unnamed: { file: 'resources.yaml', uses: ['resource-1 uses resource-0', 'resource-2 uses resource-1'] },
}

describe.concurrent('live XRs move to a script and back, by the commands that convert prints', () => {
  test.skipIf(!hasFunctions)('from a Go template', () => moveAndReturn('template', 'legacy'))
  test.skipIf(!hasFunctions)('from patch-and-transform', () => moveAndReturn('patches', 'legacy'))
  test.skipIf(!hasFunctions || !cluster.v2)('from a Go template, in a namespace', () =>
    moveAndReturn('template', 'namespaced'),
  )
  test.skipIf(!hasFunctions || !cluster.v2)('from patch-and-transform, in a namespace', () =>
    moveAndReturn('patches', 'namespaced'),
  )
  test.skipIf(cluster.v2)('from Resources mode', () => moveAndReturn('resources', 'legacy'))
  test.skipIf(cluster.v2)('from Resources mode with unnamed entries', () => moveAndReturn('unnamed', 'legacy'))
})

async function moveAndReturn(source: keyof typeof SOURCES, scope: 'legacy' | 'namespaced') {
  const name = `convert-${source}-${scope}`
  const { xrd, shell } = await installOriginal(name, source, scope)
  const shops = await Promise.all([createShop(xrd, `${name}-full`, FULL), createShop(xrd, `${name}-least`, LEAST)])
  const [full] = shops
  if (scope === 'legacy' || source === 'patches') {
    const secrets = full.objects().filter(({ kind }) => kind === 'Secret')
    // A legacy XR has one, and so has its claim.
    expect(secrets.map(({ data }) => data.password)).toEqual(full.journals.map(() => PASSWORD.toString('base64')))
  }

  const output = await shell('crossweave convert composition.yaml --out shop --runs 5')
  expect(output).toContain('No difference found.')
  const [forth, back] = output.split('\nTo switch\n')[1].split('\nTo go back\n').map(commandsIn)
  if (source === 'unnamed') {
    const diff = forth.find((command) => command.includes('crossweave diff'))
    await expect(shell(diff), 'diff stops whoever leaves the naming out').rejects.toThrow(/name the entries/)
  }

  for (const [commands, uses, storageGB] of [
    [forth, SOURCES[source].uses, 20],
    [back, [], 30],
  ] as const) {
    const marks = shops.map((shop) => shop.mark())
    for (const command of commands) {
      await shell(command)
      if (command.includes('kubectl apply')) await Promise.all(shops.map((shop) => untilOnLatest(shop, name)))
    }
    await full.journal.until(() => {
      expect(usedPairs(full.journal.live())).toEqual(uses)
      expect(Object.values(full.journal.live()).filter((each) => isUsage(each) && !isTrue(each, 'Ready'))).toEqual([])
    })
    for (const mark of marks) expect(mark.changes()).toEqual([])

    // An edit shows that the Composition is now in charge, and that it has had a whole reconcile to do harm.
    await Promise.all(shops.map((shop) => resize(shop, storageGB)))
    for (const mark of marks) expect(mark.changes()).toEqual(['Database spec.forProvider.size'])
    for (const mark of marks) expect(mark.troubles()).toEqual([])
  }

  for (const { root, journal } of shops) {
    await journal.until(() => expect(journal.objects().filter(isUsage)).toEqual([]))
    await kube.delete(root)
  }
  for (const { journal } of shops) await journal.until(() => expect(journal.objects()).toEqual([]))
}

const commandsIn = (text: string) => text.replaceAll('CONTEXT', 'admin').match(/^ {2}[^#\s].*$/gm)

let lastCommand: Promise<unknown> = Promise.resolve()

/** Runs one command at a time, as several at once can starve a script past its time limit. */
function inTurn(folder: string, command: string): Promise<string> {
  const script = 'node=$0 bin=$1; crossweave() { "$node" "$bin" "$@"; }; eval "$2"'
  const run = () => runIn(folder, 'bash', '-eo', 'pipefail', '-c', script, process.execPath, bin, command)
  const result = lastCommand.then(run)
  lastCommand = result.catch(() => {})
  return result.catch(({ stdout, stderr }) => Promise.reject(new Error(`${command} failed:\n${stdout}${stderr}`)))
}

/** Applies an XRD and a Composition of convert/, in a group of their own, from a folder in which `shell` then works. */
async function installOriginal(name: string, source: string, scope: string) {
  const read = (file: string) => {
    const text = readFileSync(new URL(`convert/${file}`, import.meta.url), 'utf8')
    const cloud = scope === 'legacy' ? CLOUD.Cluster : CLOUD.Namespaced
    return parseYaml(text.replaceAll('convert.example.org', `${name}.example.org`).replaceAll(CLOUD.Cluster, cloud))[0]
  }
  const [xrd, composition] = ['xrd.yaml', SOURCES[source].file].map(read)
  composition.metadata.name = name
  if (source === 'unnamed') for (const entry of composition.spec.resources) delete entry.name
  if (scope === 'namespaced') {
    xrd.apiVersion = 'apiextensions.crossplane.io/v2'
    xrd.spec.scope = 'Namespaced'
    delete xrd.spec.claimNames
    delete composition.spec.writeConnectionSecretsToNamespace
  }

  const folder = join(cluster.folder, name)
  mkdirSync(folder)
  writeFileSync(join(folder, 'xrd.yaml'), yaml(xrd))
  writeFileSync(join(folder, 'composition.yaml'), yaml(composition))
  const shell = (command: string) => inTurn(folder, command)
  await kube.define(xrd)
  await untilCrossplaneMayCreate(kube, xrd.spec)
  await shell('kubectl apply -f composition.yaml')
  await untilUsable(name)
  return { xrd, shell }
}

/** Creates a claim, or an XR where there are no claims, and waits until it has settled. */
async function createShop({ spec: { group, names, claimNames } }, name: string, spec: object) {
  const [type, rootType] = [names, claimNames ?? names].map(({ kind }) => ({ apiVersion: `${group}/v1`, kind }))
  await record([type, rootType, ...CLOUD_TYPES, ...USAGE_TYPES, { apiVersion: 'v1', kind: 'Secret' }])
  const root = await kube.apply({
    ...rootType,
    metadata: { name, namespace: 'default' },
    spec: { ...spec, ...(claimNames && { writeConnectionSecretToRef: { name } }) },
  })
  const xr = claimNames ? await xrOf(type, name) : root
  const journal = new Journal(xr)
  const journals = claimNames ? [journal, new Journal(root)] : [journal]
  const objects = () => journals.flatMap((each) => each.objects())
  await journal.until(() => {
    for (const each of journals) expect(isTrue(each.xrStates().at(-1), 'Ready')).toBe(true)
    const databases = objects().filter(({ kind }) => kind === 'Database')
    expect(databases.every((each) => isTrue(each, 'Ready'))).toBe(true)
  })
  const shop = { root, journal, journals, objects, mark: () => markOf(journals) }
  // A status that is relayed takes further reconciles to arrive.
  await resize(shop, 15)
  return shop
}

const xrOf = (type, claim: string) =>
  eventually(async () => {
    const [xr] = await kube.list(type, `crossplane.io/claim-name=${claim}`)
    if (!xr) throw new Error(`the claim ${claim} has no XR`)
    return xr
  })

async function resize({ root, journal }, storageGB: number) {
  await kube.patch(root, { spec: { storageGB } })
  await journal.until(() => {
    const database = journal.objects().find(({ spec }) => spec?.forProvider?.size === storageGB * 2)
    expect(database?.status.conditions[0].observedGeneration).toBe(database.metadata.generation)
  })
  await journal.untilReady()
}

/** Waits until an XR has reconciled with the latest revision of its Composition. */
async function untilOnLatest({ journal }, composition: string) {
  const { spec } = await kube.get({ apiVersion: COMPOSITIONS, kind: 'Composition', metadata: { name: composition } })
  await journal.until(async () => {
    const xr = journal.xrStates().at(-1)
    const metadata = (xr.spec.crossplane ?? xr.spec).compositionRevisionRef
    const revision = await kube.get({ apiVersion: COMPOSITIONS, kind: 'CompositionRevision', metadata })
    expect([revision.spec.pipeline, revision.spec.resources]).toEqual([spec.pipeline, spec.resources])
    expect(journal.objects().filter((each) => each.kind !== 'Secret' && !keyOf(each))).toEqual([])
  })
}
