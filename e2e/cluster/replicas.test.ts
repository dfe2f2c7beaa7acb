import { it } from 'vitest'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { cluster, kube, logOf } from './harness/cluster.ts'
import { callsAnsweredBy, killPod, logOfPod, podsOf, reconfigureScript, untilSettled } from './harness/functions.ts'
import { follow } from './harness/manual.ts'
import { EDGES, KEYS, uidsIn } from './harness/stack.ts'

const SCRIPT = 'crossweave-script'

it.for(cluster.scopes)(
  'a %s XR loses nothing when one of two replicas is killed in mid-call',
  async (scope, { expect }) => {
    const pipeline = [{ ...scriptStep('linger.ts'), step: 'linger' }, scriptStep('stack.ts'), usagesStep]
    const { name, xr, journal } = await createApp('replicas', scope, { pipeline })

    // The first call that sees the database live lingers, and its replica dies before answering.
    const replicas = await podsOf(SCRIPT)
    expect(replicas).toHaveLength(2)
    const victim = await journal.until(() => {
      const lingering = replicas.find((pod) => logOfPod(pod).includes(`half-way through ${name}`))
      if (!lingering) throw new Error('no call lingers')
      return lingering
    })
    const halfWay = uidsIn(journal.live())
    await killPod(victim)

    await journal.untilReady()
    expect(logOf(xr).some((line) => line.includes('code = Unavailable desc = error reading from server'))).toBe(true)
    expect(uidsIn(journal.live())).toMatchObject(halfWay)
    expect(Object.keys(journal.live())).toHaveLength(KEYS.length + EDGES.length)
    expect(
      journal.changes().filter(({ type, object }) => type === 'DELETED' || object.metadata.deletionTimestamp),
    ).toEqual([])
    await untilSettled(SCRIPT)
  },
)

it('a new replica gets calls, and no large call fails while connections end and pods are replaced', async ({
  expect,
  onTestFinished,
}) => {
  // Crossplane repeats a call by itself only up to 256 KiB.
  const parameters = { ttl: 1, padding: 'x'.repeat(400_000) }
  const { xr, journal } = await createApp('scaling', cluster.scopes[0], {
    pipeline: [scriptStep('stack.ts')],
    parameters,
  })
  onTestFinished(() => kube.delete(xr))
  await journal.untilReady()

  const args = ['--max-connection-age=0.5']
  await reconfigureScript({ replicas: 2, args })
  const before = (await podsOf(SCRIPT)).map(({ metadata }) => metadata.uid)
  await journal.until(async () =>
    expect(Math.min(...(await Promise.all((await podsOf(SCRIPT)).map(callsAnsweredBy))))).toBeGreaterThan(0),
  )
  await reconfigureScript({ replicas: 3, args })
  const added = (await podsOf(SCRIPT)).filter(({ metadata }) => !before.includes(metadata.uid))
  expect(added).toHaveLength(1)
  await journal.until(async () => expect(await callsAnsweredBy(added[0])).toBeGreaterThan(10))
  expect(logOf(xr).filter((line) => line.includes('rpc error'))).toEqual([])
})

it('a script imports a module from a ConfigMap, with no rights but those of deploy/module-watch', async ({
  expect,
}) => {
  await follow('Shared modules')
  await reconfigureScript({ replicas: 1, args: ['--watch-modules=configmaps', '--watch-namespace=crossweave-modules'] })
  const labels = { 'crossweave.fn.crossplane.io/module': '' }
  const metadata = { name: 'sizes', namespace: 'crossweave-modules', labels }
  await kube.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { 'sizes.ts': 'export const large = 42' } })
  const { journal } = await createApp('modules', cluster.scopes[0], { pipeline: [scriptStep('imported.ts')] })
  expect((await journal.untilReady()).status.outputs).toEqual({ size: 42 })
})
