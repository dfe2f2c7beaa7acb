import { once } from 'node:events'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { unsupported } from './pod-inputs.ts'

interface Outcomes {
  onReadiness(isReady: boolean): void
  /** The start-up or liveness probe has failed too often. */
  onDeath(): void
}

/** Runs a container's probes, at their own periods and thresholds, until `signal` is aborted. */
export async function runProbes(container, address: string, outcomes: Outcomes, signal: AbortSignal): Promise<void> {
  const { startupProbe, readinessProbe, livenessProbe } = container

  /** Yields `true` for each success, and `false` when the failures in a row reach the threshold. */
  async function* verdicts(probe) {
    await sleep(1000 * (probe.initialDelaySeconds ?? 0))
    for (let failures = 0; !signal.aborted; await sleep(1000 * probe.periodSeconds, undefined, { ref: false })) {
      failures = (await passes(probe, container, address)) ? 0 : failures + 1
      if (!signal.aborted && (failures === 0 || failures === probe.failureThreshold)) yield failures === 0
    }
  }

  for await (const hasStarted of startupProbe ? verdicts(startupProbe) : []) {
    if (hasStarted) break
    return outcomes.onDeath()
  }
  const readiness = async () => {
    for await (const isReady of readinessProbe ? verdicts(readinessProbe) : [!signal.aborted]) {
      outcomes.onReadiness(isReady)
    }
  }
  const liveness = async () => {
    for await (const isAlive of livenessProbe ? verdicts(livenessProbe) : []) if (!isAlive) return outcomes.onDeath()
  }
  await Promise.all([readiness(), liveness()])
}

async function passes({ httpGet, tcpSocket, timeoutSeconds }, container, address: string): Promise<boolean> {
  if (!httpGet && !tcpSocket) throw unsupported('probes other than httpGet and tcpSocket')
  const { port: named } = httpGet ?? tcpSocket
  const port = typeof named === 'number' ? named : container.ports?.find(({ name }) => name === named)?.containerPort
  const signal = AbortSignal.timeout(1000 * timeoutSeconds)
  try {
    if (httpGet) return (await fetch(`http://${address}:${port}${httpGet.path}`, { signal })).status < 400
    const socket = connect({ host: address, port, signal }).on('error', () => {})
    await once(socket, 'connect')
    socket.destroy()
    return true
  } catch {
    return false
  }
}
