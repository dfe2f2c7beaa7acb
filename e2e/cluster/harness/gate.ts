import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { NODE_IP } from '../kubelet/network.ts'
import { kube } from './cluster.ts'
import { crossweave } from './examples.ts'
import { installPackage, REGISTRY } from './packages.ts'

export async function installGateFunction(): Promise<void> {
  const reference = `${REGISTRY}/gate:v1.0.0`
  await crossweave('image', join(import.meta.dirname, '../gate-function'), '--push', reference)
  await installPackage(kube, 'Function', 'gate', reference)
}

/**
 * A pipeline step that changes nothing, but can hold a reconcile up. Crossplane reconciles an XR once at a time, so it
 * sees all or none of what is done meanwhile. Pausing the XR would not do: an open circuit breaker drops the resume.
 */
export async function startGate() {
  let onArrival: (() => Promise<void>) | undefined
  const server = createServer(async (_, response) => {
    await onArrival?.()
    response.end()
  })
  await once(server.listen(0, NODE_IP), 'listening')
  const input = { apiVersion: 'example.org/v1', kind: 'Gate', url: `http://${NODE_IP}:${server.address().port}` }

  return {
    step: { step: 'gate', functionRef: { name: 'gate' }, input },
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
