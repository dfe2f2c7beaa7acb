import { setTimeout as sleep } from 'node:timers/promises'
import { describe, it } from 'vitest'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { idOf } from './harness/cloud.ts'
import { cluster, conditionOf, deletionIsRefused, isTrue, kube, logOf, reconcilesOf } from './harness/cluster.ts'
import { XR } from './harness/journal.ts'
import { EDGES, KEYS, uidsIn, usagesIn } from './harness/stack.ts'

const pipeline = [scriptStep('stack.ts'), usagesStep]

describe.concurrent.each(cluster.scopes)('a %s XR', (scope) => {
  async function readyApp(test, parameters = {}) {
    const app = await createApp(test, scope, { pipeline, parameters })
    await app.journal.untilReady()
    return app
  }

  it('creates its resources in order, and is Ready only at the end', async ({ expect }) => {
    const { journal } = await readyApp('create')
    const live = journal.live()
    expect(Object.keys(live)).toHaveLength(KEYS.length + EDGES.length)
    expect(live.database.spec.forProvider.subnetIds).toEqual([idOf(live['subnet-a']), idOf(live['subnet-b'])])
    expect(journal.xrStates().at(-1).status.outputs).toEqual({ networkId: idOf(live.network) })

    expect(EDGES.filter(([by, of]) => journal.when(by, 'created') < journal.when(of, 'reported'))).toEqual([])
    expect(Object.keys(live).filter((key) => journal.when(XR, 'ready') < journal.when(key, 'ready'))).toEqual([])
    const waits = journal.xrStates().map((xr) => conditionOf(xr, 'ResourcesComposed')?.message)
    expect(waits).toContainEqual(expect.stringMatching(/subnet-a.*network.*status\.atProvider\.id/s))
    expect(conditionOf(journal.xrStates().at(-1), 'ResourcesComposed').reason).toBe('AllComposed')
    expect(journal.failedReconciles()).toEqual([])
  })

  it.for(['Background', 'Foreground'])('is deleted in order with nothing left over: %s', async (policy, { expect }) => {
    const { xr, journal } = await readyApp(policy.toLowerCase())
    await kube.delete(xr, policy)
    await journal.until(async () => expect([await kube.get(xr), journal.live()]).toEqual([undefined, {}]))
    expect(journal.deletedOutOfOrder(EDGES)).toEqual([])
  })

  it('deletes dropped resources in order, with no failed reconcile', async ({ expect }) => {
    const { xr, journal } = await readyApp('drop')
    const [before, { network }] = [journal.now(), uidsIn(journal.live())]
    await kube.patch(xr, { spec: { parameters: { networkOnly: true } } })
    await journal.until(() => expect(uidsIn(journal.live())).toEqual({ network }))

    expect(journal.deletedOutOfOrder(EDGES.filter(([, of]) => of !== 'network'))).toEqual([])
    expect(journal.failedReconciles(before)).toEqual([])
    await journal.untilReady()
  })

  it('does not replay an old refused deletion when a resource loses its last dependent', async ({ expect }) => {
    const { xr, journal } = await readyApp('replay')
    const { network } = journal.live()
    expect(await deletionIsRefused(network)).toBe(true)
    await kube.patch(xr, { spec: { parameters: { networkOnly: true } } })
    await journal.until(() => expect(Object.keys(journal.live())).toEqual(['network']))

    // Crossplane would replay it two seconds after the last Usage went.
    await sleep(6000)
    expect(() => journal.when('network', 'terminating')).toThrow('never terminating')
  })

  it('deletes and changes nothing when every status is wiped', async ({ expect }) => {
    const { xr, journal } = await readyApp('restore')
    const setPaused = (paused) =>
      Promise.all(
        KEYS.map((key) =>
          kube.patch(journal.live()[key], { metadata: { annotations: { 'crossplane.io/paused': paused } } }),
        ),
      )
    const intent = (live) =>
      Object.values(live)
        .map(({ metadata }) => `${metadata.uid} ${metadata.generation}`)
        .sort()
    const before = intent(journal.live())

    await setPaused('true')
    const since = journal.now()
    await Promise.all(
      [xr, ...Object.values(journal.live())].map((object) => kube.patch(object, { status: null }, 'status')),
    )
    await journal.until(() => {
      expect(KEYS.filter((key) => journal.live()[key].status)).toEqual([])
      const state = journal.xrStates(since).at(-1)
      expect(conditionOf(state, 'ResourcesComposed')).toMatchObject({
        status: 'False',
        message: expect.stringMatching(/network/),
      })
      expect([isTrue(state, 'Synced'), isTrue(state, 'Ready')]).toEqual([true, false])
    })
    await sleep(5000)
    expect(intent(journal.live())).toEqual(before)

    await setPaused(null)
    await journal.untilReady()
    expect(intent(journal.live())).toEqual(before)
    expect(journal.changes(since).filter(({ object }) => object.metadata.deletionTimestamp)).toEqual([])
  })

  it('recreates a deleted source, and points its dependents at the new one', async ({ expect }) => {
    const { journal } = await readyApp('recreate')
    const before = journal.live()
    // Only an administrator who takes the label off can delete what is in use. Crossplane soon puts it back.
    await journal.until(async () => {
      await kube.patch(before.network, { metadata: { labels: { 'crossplane.io/in-use': null } } })
      await kube.delete(before.network)
    })

    await journal.until(() => {
      const { network, ...others } = journal.live()
      expect(network.metadata.uid).not.toBe(before.network.metadata.uid)
      expect(['subnet-a', 'subnet-b'].map((key) => others[key].spec.forProvider.networkId)).toEqual([
        idOf(network),
        idOf(network),
      ])
      expect(usagesIn(others)).toHaveLength(EDGES.length)
      expect(network.metadata.labels['crossplane.io/in-use']).toBe('true')
    })
    await journal.untilReady()
    for (const key of KEYS.filter((each) => each !== 'network'))
      expect(journal.live()[key].metadata.uid).toBe(before[key].metadata.uid)
    expect(await deletionIsRefused(journal.live().network)).toBe(true)
  })

  it('causes no writes once settled', async ({ expect, onTestFinished }) => {
    const { xr, journal } = await readyApp('settled')
    await kube.patch(xr, { spec: { parameters: { ttl: 1 } } })
    onTestFinished(() => kube.patch(xr, { spec: { parameters: { ttl: null } } }))
    const waitForPasses = async (count) => {
      const first = reconcilesOf(xr)
      await journal.until(() => expect(reconcilesOf(xr)).toBeGreaterThanOrEqual(first + count))
    }
    await waitForPasses(5)
    // From the log, because Crossplane may write an event long after it happened.
    const events = () => logOf(xr).filter((line) => line.includes('\tcrossplane.events\t'))
    const [since, earlierEvents] = [journal.now(), events()]
    expect(earlierEvents.length > 0, 'Crossplane logs its events from v2 on').toBe(cluster.v2)
    await waitForPasses(8)
    expect(journal.changes(since)).toEqual([])
    expect(events()).toEqual(earlierEvents)
  })
})

it.concurrent.runIf(cluster.hasBreaker)(
  'an XR whose circuit breaker is open still gets to Ready',
  async ({ expect }) => {
    const { xr, journal } = await createApp('breaker', cluster.scopes[0], { pipeline })
    for (let count = 0; count < 120; count++) await kube.patch(xr, { metadata: { annotations: { touch: `${count}` } } })
    expect(conditionOf(await journal.untilReady(), 'Responsive').reason).toBe('WatchCircuitOpen')
  },
)
