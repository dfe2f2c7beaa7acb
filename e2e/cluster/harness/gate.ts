import { setTimeout as sleep } from 'node:timers/promises'
import { responseTo } from '@crossweave/proto'
import { serve, silentLogger } from '@crossweave/runner'
import { cluster, kube } from './cluster.ts'
import { registerFunction } from './crossplane.ts'

/**
 * A pipeline step that changes nothing, but can hold a reconcile up. Crossplane reconciles an XR once at a time, so it
 * sees all or none of what is done meanwhile. Pausing the XR would not do: an open circuit breaker drops the resume.
 */
export async function startGate(name: string) {
  let onArrival: (() => Promise<void>) | undefined
  const handler = async (request) => {
    await onArrival?.()
    return responseTo(request, 2)
  }
  const server = await serve(handler, {
    address: '127.0.0.1:0',
    tlsCertsDir: cluster.certificates,
    metricsAddress: '',
    logger: silentLogger,
  })
  await registerFunction(kube, name, `127.0.0.1:${server.port}`)

  return {
    step: { step: 'gate', functionRef: { name } },
    stop: () => server.close(),
    whileClosed: (work: () => Promise<unknown>) =>
      new Promise<void>((resolve, reject) => {
        onArrival = () => {
          onArrival = undefined
          // The pause lets Crossplane's caches see all of the work.
          return work()
            .then(() => sleep(1500))
            .then(resolve, reject)
        }
      }),
  }
}
