import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { pipeline } from 'node:stream'
import { createServer } from 'node:tls'
import { createAuthority } from '../../support/certificates.ts'
import { freePorts, isListening, startDaemon } from '../../support/daemon.ts'
import { findProgram } from '../../support/programs.js'
import { NODE_IP } from '../kubelet/network.ts'

/** The registry of the manual, and that of the default base image. Within the suite both names lead to ours. */
export const REGISTRY_HOSTS = ['registry.example.com', 'gcr.io']

/** Starts crane's registry on loopback, behind TLS on the node's port 443. `caFile` is what clients must trust. */
export async function startRegistry(folder: string) {
  const [port] = await freePorts(1)
  mkdirSync(join(folder, 'registry'))
  const flags = ['registry', 'serve', `--address=127.0.0.1:${port}`, `--disk=${join(folder, 'registry')}`]
  const daemon = startDaemon(findProgram('crane'), flags, { log: join(folder, 'registry.log') })
  await daemon.until(() => isListening(port))

  const { ca, cert, key } = await (await createAuthority()).server({ subject: 'CN=registry', hosts: REGISTRY_HOSTS })
  const front = createServer({ cert, key }, (socket) => pipeline(socket, connect(port, '127.0.0.1'), socket, () => {}))
  await once(front.listen(443, NODE_IP).unref(), 'listening')
  const caFile = join(folder, 'registry-ca.crt')
  writeFileSync(caFile, ca)
  return { caFile, kill: daemon.kill }
}
