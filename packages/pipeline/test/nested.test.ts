import { MemoryClient } from '@crossweave/resource'
import { runHandler } from '@crossweave/runner'
import { expect, test } from 'vitest'
import { Simulation } from '../src/index.ts'
import { composing, inputs, managed, manifests } from './support.ts'

const NET = { apiVersion: 'example.org/v1', kind: 'Net' }

/** An App whose `steps` resources come one after another, beside a Net with one VPC. `calls` counts the Net's. */
function platform(steps, more = {}) {
  const calls = { net: 0 }
  const chain = ({ read }) => {
    const resources = { net: { ...NET, spec: {} } }
    for (let index = 0; index < steps && (index === 0 || read(`link-${index - 1}`, 'status.atProvider.id')); index++) {
      resources[`link-${index}`] = managed('Link')
    }
    return resources
  }
  const handlers = { 0: composing(chain), net: composing(() => ({ vpc: managed('VPC') })) }
  const pipeline = [{ step: 'net', functionRef: { name: 'net' } }]
  const included = manifests({
    kind: 'Composition',
    metadata: { name: 'net' },
    spec: { compositeTypeRef: NET, pipeline },
  })
  const run = ({ functionName }, request) => {
    if (functionName === 'net') calls.net++
    return runHandler(handlers[functionName], request)
  }
  return { calls, simulation: new Simulation({ ...inputs([handlers[0]]), included, run, ...more }) }
}

async function ready(...args) {
  const made = platform(...args)
  await made.simulation.runToReady()
  return made
}

test('a nested XR at rest is not reconciled, however long the rest takes', async () => {
  const [short, long] = [await ready(6), await ready(20)]
  expect(long.simulation.creation).toHaveLength(20)
  expect(long.calls).toEqual(short.calls)
})

test('two runs are the same in every round', async () => {
  const [first, second] = [(await ready(3)).simulation, (await ready(3)).simulation]
  expect([first.rounds, first.overall.resources]).toEqual([second.rounds, second.overall.resources])
})

test("a nested XR's resources are read from a live cluster, which is not written to", async () => {
  const { resources, overall } = (await ready(1)).simulation
  const cluster = new MemoryClient(Object.values(overall.resources))
  const before = cluster.objects()
  const { simulation } = await ready(1, { cluster, observed: manifests(...Object.values(resources)) })
  expect(simulation.overall.creation).toEqual([])
  expect(simulation.children.net.resources.vpc.status).toEqual(overall.resources['net/vpc'].status)
  expect(cluster.objects()).toEqual(before)
})

test('what patch-and-transform reads is made up, with the values that its checks and maps need', async () => {
  const up = (fromFieldPath, more = {}) => ({
    type: 'ToCompositeFieldPath',
    fromFieldPath,
    toFieldPath: 'status.x',
    ...more,
  })
  const template = {
    name: 'db',
    patches: [
      { type: 'PatchSet', patchSetName: 'address' },
      up('status.atProvider.tier', { transforms: [{ type: 'map', map: { gold: 1 } }] }),
      up('status.atProvider.state'),
      up('spec.forProvider.optional'),
    ],
    readinessChecks: [{ type: 'MatchString', fieldPath: 'status.atProvider.state', matchString: 'available' }],
  }
  const patchSets = [{ name: 'address', patches: [up('status.atProvider.address')] }]
  const input = { kind: 'Resources', resources: [template], patchSets }
  const simulation = new Simulation(
    inputs(
      composing(() => ({ db: managed('Instance') })),
      { step: { input } },
    ),
  )
  await simulation.runToReady()
  const { spec, status } = simulation.resources.db
  expect(status.atProvider).toMatchObject({ address: expect.any(String), tier: 'gold', state: 'available' })
  expect(spec.forProvider).toEqual({})
  expect(simulation.madeUp).toContainEqual({ key: 'db', field: 'status.atProvider.state', value: 'available' })
})
