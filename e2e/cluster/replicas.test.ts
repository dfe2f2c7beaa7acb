import { afterAll, it } from 'vitest'
import { freePorts } from '../support/daemon.ts'
import { startFunction } from '../support/function-process.ts'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { cluster, kube, logOf } from './harness/cluster.ts'
import { registerFunction } from './harness/crossplane.ts'
import { EDGES, KEYS, uidsIn } from './harness/stack.ts'

/** The addresses of `replicas.test` in harness/hosts. */
const ADDRESSES = ['127.0.0.2', '127.0.0.3']

const running = []
afterAll(() => Promise.all(running.map((replica) => replica.stop('SIGKILL'))))

it.concurrent.for(cluster.scopes)(
  'a %s XR loses nothing when one of two replicas is killed in mid-call',
  async (scope, { expect }) => {
    const [port] = await freePorts(1)
    const start = (address) =>
      startFunction('script', { tlsCertsDir: cluster.certificates, args: [`--address=${address}:${port}`] })
    const replicas = await Promise.all(ADDRESSES.map(start))
    running.push(...replicas)
    await registerFunction(kube, `replicated-${scope}`, `dns:///replicas.test:${port}`)

    const linger = { ...scriptStep('linger.ts', `replicated-${scope}`), step: 'linger' }
    const pipeline = [linger, scriptStep('stack.ts', `replicated-${scope}`), usagesStep]
    const { xr, journal } = await createApp('replicas', scope, { pipeline })

    // The first call that sees the database live lingers, and its replica dies before answering.
    const victim = await Promise.any(replicas.map((replica) => replica.logged('half-way').then(() => replica)))
    const halfWay = uidsIn(journal.live())
    expect(await victim.stop('SIGKILL')).toBe('SIGKILL')

    await journal.untilReady()
    expect(logOf(xr).some((line) => line.includes('code = Unavailable desc = error reading from server'))).toBe(true)
    expect(uidsIn(journal.live())).toMatchObject(halfWay)
    expect(Object.keys(journal.live())).toHaveLength(KEYS.length + EDGES.length)
    expect(
      journal.changes().filter(({ type, object }) => type === 'DELETED' || object.metadata.deletionTimestamp),
    ).toEqual([])
  },
)
