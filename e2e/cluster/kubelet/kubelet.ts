import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { ApiServer } from '../../support/api-server.ts'
import type { Kube } from '../../support/kube.ts'
import { type Image, imageStore } from './images.ts'
import { runPod } from './pod.ts'

const NODE_NAME = 'stand-in'

export interface Node {
  kube: Kube
  folder: string
  /** Each pod's output goes to a file of its name here. */
  logs: string
  env: Record<string, string>
  pull(reference: string): Promise<Image>
}

/**
 * Stands in for the scheduler, the kubelet and the container runtime, for the pods of these namespaces. Kubernetes' own
 * controllers make the pods, and count the ready ones. Gives a function that kills them all.
 */
export async function startKubelet(server: ApiServer, namespaces: string[], preloaded: Record<string, Image>) {
  const { kube, access, folder: logs } = server
  const folder = join(logs, 'node')
  mkdirSync(folder)
  const { hostname, port } = new URL(access.url)
  const env = { KUBERNETES_SERVICE_HOST: hostname, KUBERNETES_SERVICE_PORT: port }
  const node: Node = { kube, folder, logs, env, pull: imageStore(folder, preloaded) }
  const pods = new Map()
  const stops = new Map()

  const stop = (uid: string, graceSeconds: number) => {
    if (!stops.has(uid)) stops.set(uid, pods.get(uid)?.stop(graceSeconds))
    return stops.get(uid)
  }

  async function handle({ type, object: pod }): Promise<void> {
    const { uid, name, namespace, deletionTimestamp, deletionGracePeriodSeconds } = pod.metadata
    const path = `/api/v1/namespaces/${namespace}/pods/${name}`
    if (type === 'DELETED') await stop(uid, 0)
    else if (deletionTimestamp) {
      await stop(uid, deletionGracePeriodSeconds)
      await kube.send('DELETE', `${path}?gracePeriodSeconds=0`)
    } else if (!pod.spec.nodeName) {
      await kube.send('POST', `${path}/binding`, { metadata: { name }, target: { name: NODE_NAME } })
    } else if (!pods.has(uid)) pods.set(uid, runPod(pod, node))
  }

  await kube.apply({ apiVersion: 'v1', kind: 'Node', metadata: { name: NODE_NAME } })
  let isOver = false
  await kube.watch({ apiVersion: 'v1', kind: 'Pod' }, (event) => {
    if (isOver || !namespaces.includes(event.object.metadata.namespace)) return
    handle(event).catch((error) => {
      if (!isOver && ![404, 409].includes(error.code)) console.error(`kubelet: ${error.message}`)
    })
  })
  return async () => {
    isOver = true
    await Promise.all([...pods.keys()].map((uid) => stop(uid, 0)))
  }
}
