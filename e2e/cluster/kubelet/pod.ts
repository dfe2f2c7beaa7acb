import { appendFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type Container, startContainer } from './container.ts'
import type { Node } from './kubelet.ts'
import { createPodNetwork } from './network.ts'
import { unsupported, writeVolumes } from './pod-inputs.ts'
import { runProbes } from './probes.ts'

const RESTART_MS = 5000

/** Runs a pod's init containers and then its container, again whenever it ends, and reports the pod's status. */
export function runPod(pod, node: Node) {
  const { kube } = node
  const { name } = pod.metadata
  const network = createPodNetwork()
  const sandbox = { network, folder: join(node.folder, name), log: join(node.logs, `${name}.log`), env: node.env }
  mkdirSync(sandbox.folder)
  const stopping = new AbortController()
  const [main, ...others] = pod.spec.containers
  const current = { name: main.name, image: main.image, imageID: '', ready: false, restartCount: 0 }
  let running: Container | undefined
  let reports = Promise.resolve()

  function report(changes: object): void {
    Object.assign(current, changes)
    const ready = { status: current.ready ? 'True' : 'False', lastTransitionTime: now() }
    const status = {
      phase: current.state?.running || current.restartCount > 0 ? 'Running' : 'Pending',
      podIP: network.address,
      podIPs: [{ ip: network.address }],
      conditions: ['ContainersReady', 'Ready'].map((type) => ({ type, ...ready })),
      containerStatuses: [{ ...current }],
    }
    // An administrator may have removed the pod by force.
    reports = reports.then(() => kube.patch(pod, { status }, 'status')).catch(() => {})
  }

  async function start(container): Promise<Container> {
    const image = await node.pull(container.image)
    await writeVolumes(kube, pod, sandbox.folder)
    stopping.signal.throwIfAborted()
    running = startContainer(pod, container, image, sandbox)
    return running
  }

  async function runMain(): Promise<void> {
    const { ended, signal } = await start(main)
    report({ state: { running: { startedAt: now() } } })
    const probing = new AbortController()
    const outcomes = {
      onReadiness: (ready) => ready !== current.ready && report({ ready }),
      onDeath: () => signal('SIGKILL'),
    }
    runProbes(main, network.address, outcomes, AbortSignal.any([probing.signal, stopping.signal]))
    const terminated = await ended
    probing.abort()
    report({ ready: false, state: { terminated }, lastState: { terminated }, restartCount: current.restartCount + 1 })
  }

  async function keepRunning(): Promise<void> {
    const initContainers = [...(pod.spec.initContainers ?? [])]
    while (!stopping.signal.aborted) {
      try {
        if (others.length > 0) throw unsupported('sidecars')
        for (; initContainers.length > 0; initContainers.shift()) {
          const { exitCode } = await (await start(initContainers[0])).ended
          if (exitCode !== 0) throw new Error(`${initContainers[0].name} exited with ${exitCode}`)
        }
        await runMain()
      } catch (error) {
        appendFileSync(sandbox.log, `kubelet: ${error.message}\n`)
        report({ state: { waiting: { reason: 'CannotStart', message: error.message } } })
      }
      running = undefined
      await sleep(RESTART_MS, undefined, { signal: stopping.signal }).catch(() => {})
    }
  }
  const over = keepRunning().then(() => reports)

  return {
    /** Sends SIGTERM, and SIGKILL after the grace period. Resolves when nothing of the pod is left. */
    async stop(graceSeconds: number): Promise<void> {
      stopping.abort()
      if (graceSeconds > 0) running?.signal('SIGTERM')
      const timer = setTimeout(() => running?.signal('SIGKILL'), 1000 * graceSeconds)
      await over
      clearTimeout(timer)
      network.remove()
    },
  }
}

const now = () => new Date().toISOString().replace(/\.\d+/, '')
