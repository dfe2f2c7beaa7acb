import { setTimeout as sleep } from 'node:timers/promises'
import { describe, it } from 'vitest'
import { createApp, scriptStep, setPipeline, usagesStep } from './harness/app.ts'
import { cluster, createNamespace, crossplaneLog, deletionIsRefused, kube } from './harness/cluster.ts'
import { SCOPES } from './harness/platform.ts'
import { usagesIn } from './harness/stack.ts'

const scope = cluster.scopes[0]
const { cloud } = SCOPES[scope]

/** Crossplane would replay a deletion two seconds after the last Usage went. */
async function survives(object): Promise<boolean> {
  await sleep(6000)
  const now = await kube.get(object)
  return now?.metadata.uid === object.metadata.uid && !now.metadata.deletionTimestamp
}

const replays = (journal) => usagesIn(journal.live()).map(({ spec }) => spec.replayDeletion)

describe.concurrent.each([
  ['the usages step', 'step', false],
  ['a script', 'script', true],
])('with the Usages of %s', (_, maker, inScript) => {
  const protecting = inScript ? [] : [usagesStep]

  async function stopProtecting({ name, xr }, script) {
    if (inScript) await kube.patch(xr, { spec: { parameters: { inScript: false } } })
    else await setPipeline(name, scope, [scriptStep(script)])
  }

  async function readerOfOtherTeam(test) {
    const name = await createNamespace(`${test}-${maker}-other`)
    const metadata = { name, namespace: cluster.v2 ? name : undefined }
    const network = await kube.apply({ apiVersion: cloud, kind: 'Network', metadata, spec: {} })
    const source = { apiVersion: cloud, kind: 'Network', ...metadata, path: ['status', 'atProvider', 'id'] }
    const pipeline = [scriptStep('readers.ts'), ...protecting]
    const app = await createApp(`${test}-${maker}`, scope, { pipeline, parameters: { source, inScript } })
    await app.journal.untilReady()
    return { ...app, network }
  }

  async function pair(test) {
    const parameters = { by: { apiVersion: cloud }, of: { apiVersion: cloud }, inScript }
    const pipeline = [scriptStep('pair.ts'), ...protecting]
    const app = await createApp(`${test}-${maker}`, scope, { pipeline, parameters })
    await app.journal.untilReady()
    return app
  }

  it.for([
    ['its edge ends', 'edge', ({ xr }) => kube.patch(xr, { spec: { parameters: { detached: true } } })],
    ['the XR is deleted', 'gone', ({ xr }) => kube.delete(xr)],
    ['nothing makes Usages any more', 'out', (app) => stopProtecting(app, 'readers.ts')],
  ])('a required resource outlives a refused deletion when %s', async ([, test, end], { expect }) => {
    const app = await readerOfOtherTeam(`replay-${test}`)
    expect(await deletionIsRefused(app.network)).toBe(true)
    await end(app)
    await app.journal.until(() => expect(usagesIn(app.journal.live())).toEqual([]))
    expect(await survives(app.network)).toBe(true)
  })

  it('a stored Usage that would replay is changed in place, even as its edge ends', async ({ expect }) => {
    const { xr, journal, network } = await readerOfOtherTeam('replay-stored')
    const [usage] = usagesIn(journal.live())
    await kube.patch(xr, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } })
    await journal.until(() => expect(JSON.stringify(journal.xrStates().at(-1).status)).toContain('ReconcilePaused'))
    await kube.patch(usage, { spec: { replayDeletion: true } })
    expect(await deletionIsRefused(network)).toBe(true)

    const resumed = { annotations: { 'crossplane.io/paused': null } }
    await kube.patch(xr, { metadata: resumed, spec: { parameters: { detached: true } } })
    await journal.until(() => expect(usagesIn(journal.live())).toEqual([]))
    expect(await survives(network)).toBe(true)
  })

  it('a composed resource outlives a refused deletion when nothing makes Usages any more', async ({ expect }) => {
    const app = await pair('replay-composed')
    const { network } = app.journal.live()
    expect(await deletionIsRefused(network)).toBe(true)
    await app.journal.until(() => expect(replays(app.journal)).toEqual([false]))
    await stopProtecting(app, 'pair.ts')
    await app.journal.until(() => expect(usagesIn(app.journal.live())).toEqual([]))
    expect(await survives(network)).toBe(true)
  })

  it('teardown still ends, in order, after a refused deletion', async ({ expect }) => {
    const { xr, journal } = await pair('replay-off')
    expect(await deletionIsRefused(journal.live().network)).toBe(true)
    await journal.until(() => expect(replays(journal)).toEqual([false]))
    await kube.delete(xr)
    await journal.until(() => expect(journal.live()).toEqual({}))
    expect(journal.deletedOutOfOrder([['subnet', 'network']])).toEqual([])
  })

  it('teardown is otherwise replayed', async ({ expect }) => {
    const { xr, journal } = await pair('replay-on')
    const { name } = journal.live().network.metadata
    await kube.delete(xr)
    const isReplay = (line) => line.includes('Replaying deletion') && line.includes(`"${name}"`)
    await journal.until(() => expect(crossplaneLog().split('\n').some(isReplay)).toBe(true))
  })
})
