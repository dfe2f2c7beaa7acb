import { setTimeout as sleep } from 'node:timers/promises'
import { controllerReference } from '@crossweave/resource'
import type { Kube } from '../../support/kube.ts'

export const FINALIZER = 'example.org/provider'
/** Creating and deleting take long enough for whatever does not wait for them to be seen out of order. */
const WORK_MS = 1000

/** What a provider writes for an object, or `undefined` to look again shortly. */
export type Provision = (object) => Promise<{ status?: object; patch?: object; connection?: object } | undefined>

/** A provider of these kinds: it holds a finalizer, and writes what `provision` gives once for each generation. */
export async function startProvider(kube: Kube, types: object[], provision: Provision): Promise<void> {
  const latest = new Map()
  const busy = new Set()
  const provisioned = new Map()

  const hasWork = ({ metadata, status }) => {
    if (metadata.annotations?.['crossplane.io/paused'] === 'true') return false
    if (metadata.deletionTimestamp) return metadata.finalizers?.includes(FINALIZER)
    const done = provisioned.get(metadata.uid)
    return !done || done.generation !== metadata.generation || (done.hasStatus && !status)
  }

  async function reconcile(object) {
    const { uid, generation, resourceVersion, deletionTimestamp, finalizers = [] } = object.metadata
    const setFinalizers = (list) => kube.patch(object, { metadata: { resourceVersion, finalizers: list } })
    if (!deletionTimestamp && !finalizers.includes(FINALIZER)) return setFinalizers([...finalizers, FINALIZER])

    await sleep(WORK_MS)
    if (latest.get(uid) !== object) return
    if (deletionTimestamp) return setFinalizers(finalizers.filter((each) => each !== FINALIZER))

    const result = await provision(object)
    if (!result) return
    if (result.connection) await kube.apply(connectionSecret(object, result.connection), 'provider')
    if (result.patch) await kube.patch(object, result.patch)
    if (result.status) await kube.patch(object, { status: result.status }, 'status')
    provisioned.set(uid, { generation, hasStatus: Boolean(result.status) })
  }

  async function work(uid: string) {
    busy.add(uid)
    while (!kube.closed && latest.has(uid) && hasWork(latest.get(uid))) {
      await reconcile(latest.get(uid)).catch((error) => {
        // Races with Crossplane are retried. Anything else is a fault of the test.
        if (!kube.closed && ![404, 409].includes(error.code)) console.error(`provider: ${error.message}`)
      })
      // Lets the watch deliver our own write.
      await sleep(100)
    }
    busy.delete(uid)
  }

  for (const type of types) {
    await kube.watch(type, ({ type: change, object }) => {
      const { uid } = object.metadata
      if (change === 'DELETED') latest.delete(uid)
      else latest.set(uid, object)
      if (!busy.has(uid)) work(uid)
    })
  }
}

export function connectionSecret(owner, details: object) {
  const { name, namespace = owner.metadata.namespace } = owner.spec.writeConnectionSecretToRef
  const data = Object.entries(details).map(([key, value]) => [key, Buffer.from(value).toString('base64')])
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace, ownerReferences: [controllerReference(owner)] },
    type: 'connection.crossplane.io/v1alpha1',
    data: Object.fromEntries(data),
  }
}
