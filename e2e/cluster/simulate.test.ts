import { setTimeout as sleep } from 'node:timers/promises'
import { beforeAll, describe, it } from 'vitest'
import { eventually } from '../support/eventually.ts'
import { openCrd } from '../support/kube.ts'
import { untilUsable } from './harness/app.ts'
import { cluster, createNamespace, isTrue, kube } from './harness/cluster.ts'
import { COMPOSITIONS, readYaml, simulate } from './harness/examples.ts'
import { installGateFunction, startGate } from './harness/gate.ts'
import { isUsage, Journal, record, usedPairs } from './harness/journal.ts'
import { installProvider, untilCrossplaneMayCreate } from './harness/packages.ts'
import { connectionSecret, FINALIZER } from './harness/provider.ts'

const PAUSED = 'crossplane.io/paused'
const sorted = (waves: string[][]) => waves.map((wave) => wave.toSorted())

// The test plays the providers, a wave at a time, so that the cluster's waves can be told apart.
describe.concurrent.skipIf(!cluster.v2)("simulate's waves of creation and deletion are the cluster's", () => {
  const simulations = new Map()
  beforeAll(async () => {
    for (const example of COMPOSITIONS) simulations.set(example, await simulate(example))
    for (const file of new Set(COMPOSITIONS.map((example) => example.xrd))) {
      const [xrd] = readYaml(file)
      await kube.define(xrd)
      await untilCrossplaneMayCreate(kube, xrd.spec)
    }
    const objects = [...simulations.values()].flatMap(({ composite, resources }) => [
      composite,
      ...Object.values(resources),
    ])
    const crds = new Map()
    for (const object of objects) {
      const crd = openCrd(object, object.metadata.namespace ? 'Namespaced' : 'Cluster')
      await kube.resourceOf(object).catch(() => crds.set(crd.metadata.name, crd))
    }
    await Promise.all([installProvider(kube, 'provider-examples', [...crds.values()]), installGateFunction()])
    await record(objects)
  })

  it.for(COMPOSITIONS)('for $title', async (example, { expect, onTestFinished }) => {
    const simulated = simulations.get(example)
    const withoutUsages = (waves) =>
      waves.map((wave) => wave.filter((key) => !isUsage(simulated.resources[key]))).filter((wave) => wave.length > 0)
    const [creation, deletion] = [simulated.creation, simulated.deletion].map(withoutUsages)
    const name = `example-${example.title.replace(/\W+/g, '-')}`
    const gate = await startGate()
    onTestFinished(gate.stop)
    const xr = await install(example, name, gate.step)
    const journal = new Journal(xr)

    for (const wave of creation) {
      await journal.until(() => expect(Object.keys(journal.live())).toEqual(expect.arrayContaining(wave)))
      await gate.whileClosed(() => Promise.all(wave.map((key) => provide(key, simulated.resources, journal.live()))))
    }
    await journal.untilReady()
    const live = journal.live()
    expect(sorted(wavesOfReferences(journal))).toEqual(sorted(creation))
    expect(usedPairs(live)).toEqual(usedPairs(simulated.resources))

    await kube.delete(xr)
    for (const wave of deletion) {
      const terminating = () =>
        Object.keys(live).filter((key) => !isUsage(live[key]) && journal.live()[key]?.metadata.deletionTimestamp)
      await journal.until(() => expect(terminating()).toEqual(expect.arrayContaining(wave)))
      // Longer than Crossplane takes to replay a deletion, so that whatever else could go now has begun to.
      await sleep(3000)
      expect(terminating().sort()).toEqual(wave.toSorted())
      await Promise.all(wave.map((key) => kube.patch(live[key], { metadata: { finalizers: null } })))
    }
    await journal.until(() => expect(journal.live()).toEqual({}))
  })
})

/** Applies an example's files in a namespace of its own, and returns the XR. */
async function install(example, name: string, lastStep: object) {
  await createNamespace(name)
  const moved = (object) => ({ ...object, metadata: { ...object.metadata, namespace: name } })
  for (const { status, ...object } of example.required ? readYaml(example.required).map(moved) : []) {
    // A required XR stands still, as the file has it.
    await kube.apply({ ...object, metadata: { ...object.metadata, annotations: { [PAUSED]: 'true' } } })
    const conditions = status?.conditions?.map((condition) => ({
      lastTransitionTime: '2024-01-01T00:00:00Z',
      ...condition,
    }))
    if (status) await kube.patch(object, { status: { ...status, conditions } }, 'status')
  }
  const [composition] = readYaml(example.file)
  composition.spec.pipeline.push(lastStep)
  await kube.apply({ ...composition, metadata: { name } })
  await untilUsable(name)
  const xr = moved(readYaml(example.xr)[0])
  return kube.apply({ ...xr, spec: { ...xr.spec, crossplane: { compositionRef: { name } } } })
}

/** Gives a live resource what its simulated provider gave it: status, external name and resolved references. */
async function provide(key: string, simulated, live): Promise<void> {
  let text = JSON.stringify(simulated[key])
  for (const [other, { metadata }] of Object.entries(live)) {
    text = text.replaceAll(`"name":"${simulated[other]?.metadata.name}"`, `"name":"${metadata.name}"`)
  }
  text = text.replaceAll(
    `"namespace":"${simulated[key].metadata.namespace}"`,
    `"namespace":"${live[key].metadata.namespace}"`,
  )
  const { metadata, spec, status } = JSON.parse(text)

  const annotations = { 'crossplane.io/external-name': metadata.annotations['crossplane.io/external-name'] }
  const resolved = spec?.forProvider && { forProvider: { ...spec.forProvider, ...live[key].spec.forProvider } }
  await kube.patch(live[key], { metadata: { annotations, finalizers: [FINALIZER] }, spec: resolved })
  if (spec?.writeConnectionSecretToRef) await kube.apply(connectionSecret(live[key], { password: 'example' }))
  if (live[key].kind === 'Deployment') await reportPodsReady(live[key])
  else if (status) await kube.patch(live[key], { status }, 'status')
}

/** The examples' own images cannot be pulled here. Kubernetes counts the ready pods, and writes the Deployment's status. */
async function reportPodsReady(deployment): Promise<void> {
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] }
  await eventually(async () => {
    const { items } = await kube.send('GET', `/api/v1/namespaces/${deployment.metadata.namespace}/pods`)
    for (const { metadata } of items)
      await kube.patch({ apiVersion: 'v1', kind: 'Pod', metadata }, { status }, 'status')
    if (!isTrue(await kube.get(deployment), 'Available')) throw new Error('the Deployment is not available')
  })
}

/** Each reconcile adds all that it is about to create to the XR's references, in one write. */
function wavesOfReferences(journal: Journal): string[][] {
  const pending = new Map(
    Object.entries(journal.live())
      .filter(([, object]) => !isUsage(object))
      .map(([key, { kind, metadata }]) => [`${kind} ${metadata.name}`, key]),
  )
  return journal
    .xrStates()
    .map(({ spec }) =>
      (spec.crossplane.resourceRefs ?? []).flatMap(({ kind, name }) => {
        const key = pending.get(`${kind} ${name}`)
        return pending.delete(`${kind} ${name}`) ? key : []
      }),
    )
    .filter((wave) => wave.length > 0)
}
