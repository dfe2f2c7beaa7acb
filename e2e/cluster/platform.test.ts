import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { load } from '@crossweave/cli/testing'
import { it } from 'vitest'
import { eventually } from '../support/eventually.ts'
import { openCrd } from '../support/kube.ts'
import { untilUsable } from './harness/app.ts'
import { cluster, createNamespace, isTrue, kube } from './harness/cluster.ts'
import { crossweave, parseYaml, ROOT, readYaml } from './harness/examples.ts'
import { isUsage, Journal, record, usedPairs } from './harness/journal.ts'
import { installProvider, untilCrossplaneMayCreate } from './harness/packages.ts'
import { connectionSecret, FINALIZER } from './harness/provider.ts'

const [CLAIM, APIS] = ['claim.yaml', 'apis'].map((name) => join(ROOT, 'examples/platform', name))
/** Longer than Crossplane takes to react or to replay a deletion, so that whatever else could happen now has. */
const QUIET_MS = 5000

const isXr = ({ apiVersion }) => apiVersion.startsWith('platform.example.org/')

// The test plays the providers, a wave at a time, so that the cluster's waves can be told apart.
it.skipIf(!cluster.v2)(
  "simulate's waves, Usages, claim and Secret for a platform of nested XRs are the cluster's",
  { timeout: 1_200_000 },
  async ({ expect }) => {
    const run = await load({ xr: CLAIM, composition: APIS })
    await run.runToReady()
    const { resources, creation, deletion, madeUp } = run.overall
    await install([run.claim, run.composite, ...Object.values(resources)])

    const claim = await kube.apply(readYaml(CLAIM)[0])
    const xr = await eventually(async () => kube.get(await boundTo(claim)))
    const journal = new Journal(xr)
    const xrs = new Map([['', journal]])
    const live = () => liveBelow(xrs)
    const paths = (test = (_object) => true) =>
      Object.keys(live()).filter((path) => !isUsage(live()[path]) && test(live()[path]))
    const expectAtRest = async (actual, expected) => {
      await journal.until(() => expect(actual()).toEqual(expect.arrayContaining(expected)))
      await sleep(QUIET_MS)
      expect(actual().sort()).toEqual(expected.toSorted())
    }

    for (const [index, wave] of creation.entries()) {
      await expectAtRest(paths, creation.slice(0, index + 1).flat())
      for (const path of wave.filter((each) => !isXr(resources[each]))) {
        const details = madeUp.filter(({ key, field }) => key === path && field.startsWith('connection.'))
        await provide(live()[path], resources[path], details)
      }
    }
    await journal.untilReady()
    const before = live()
    expect(usedPairs(before)).toEqual(usedPairs(resources))
    const inForeground = (objects) =>
      paths().filter((path) => objects[path].metadata.finalizers?.includes('foregroundDeletion'))
    expect(inForeground(before)).toEqual(inForeground(resources))

    const ready = await journal.until(async () => {
      const current = await kube.get(claim)
      expect(isTrue(current, 'Ready')).toBe(true)
      return current
    })
    expect(usersStatus(ready)).toEqual(usersStatus(run.claim))
    expect(withoutNames(await kube.get(xr))).toEqual(withoutNames(run.composite))
    const { name, namespace, data } = run.connectionSecret
    await journal.until(async () => {
      const secret = await kube.get({ apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace } })
      const texts = Object.entries(secret.data ?? {}).map(([key, value]) => [key, atob(value)])
      expect(Object.fromEntries(texts)).toEqual(data)
    })

    await kube.delete(claim)
    const going = () => {
      const staying = paths(({ metadata }) => !metadata.deletionTimestamp)
      return creation.flat().filter((path) => !staying.includes(path))
    }
    for (const [index, wave] of deletion.waves.entries()) {
      await expectAtRest(going, deletion.waves.slice(0, index + 1).flat())
      for (const path of wave.filter((each) => !isXr(resources[each]))) {
        await kube.patch(before[path], { metadata: { finalizers: null } })
      }
    }
    await journal.until(() => expect(live()).toEqual({}))
  },
)

/** Applies the example's APIs as its user would, and a provider of the kinds that they compose. */
async function install(objects): Promise<void> {
  const apis = parseYaml(await crossweave('bundle', APIS))
  for (const xrd of apis.filter(({ kind }) => kind === 'CompositeResourceDefinition')) {
    await kube.define(xrd)
    await untilCrossplaneMayCreate(kube, xrd.spec)
  }
  const crds = objects.filter((each) => !isXr(each) && !isUsage(each)).map((each) => openCrd(each, 'Cluster'))
  await installProvider(kube, 'provider-platform', [...new Map(crds.map((crd) => [crd.metadata.name, crd])).values()])
  for (const composition of apis.filter(({ kind }) => kind === 'Composition')) {
    await kube.apply(composition)
    await untilUsable(composition.metadata.name)
  }
  await createNamespace(objects[0].metadata.namespace)
  await record(objects)
}

async function boundTo(claim) {
  const { name, ...type } = (await kube.get(claim)).spec.resourceRef
  return { ...type, metadata: { name } }
}

/** Every composed resource by its path. A nested XR's journal is kept, as its resources may outlast it. */
function liveBelow(journals: Map<string, Journal>) {
  const all = {}
  for (const [prefix, journal] of journals) {
    for (const [key, object] of Object.entries(journal.live())) {
      all[prefix + key] = object
      if (isXr(object) && !journals.has(`${prefix}${key}/`)) journals.set(`${prefix}${key}/`, new Journal(object))
    }
  }
  return all
}

/** Gives a live resource what its simulated provider gave it. */
async function provide(live, { metadata, status }, details): Promise<void> {
  const annotations = { 'crossplane.io/external-name': metadata.annotations['crossplane.io/external-name'] }
  await kube.patch(live, { metadata: { annotations, finalizers: [FINALIZER] } })
  const connection = Object.fromEntries(details.map(({ field, value }) => [field.slice('connection.'.length), value]))
  if (details.length > 0) await kube.apply(connectionSecret(live, connection))
  await kube.patch(live, { status }, 'status')
}

function usersStatus({ status: { conditions, connectionDetails, ...fields } }) {
  return { ...fields, conditions: conditions.map(({ type, status, reason }) => `${type}=${status} ${reason}`).sort() }
}

/** What the claim gave its XR, without what rests on a random name or uid, or on revisions. */
function withoutNames({ metadata, spec }) {
  const { resourceRefs, compositionRevisionRef, compositionUpdatePolicy, writeConnectionSecretToRef, ...rest } = spec
  return JSON.parse(
    JSON.stringify({ labels: metadata.labels, spec: { ...rest, writeConnectionSecretToRef } })
      .replaceAll(metadata.name, 'NAME')
      .replaceAll(metadata.uid, 'UID'),
  )
}
