import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { type Daemon, freePorts, isListening, startDaemon } from '../../support/daemon.ts'
import type { Kube } from '../../support/kube.ts'

export type FunctionName = 'script' | 'usages' | 'status'
export const FUNCTIONS: FunctionName[] = ['script', 'usages', 'status']

/** Runs one of our functions as a process of its own: with mTLS, unless there are no certificates. */
export async function startFunction(
  name: FunctionName,
  { folder, certificates, port }: { folder: string; certificates?: string; port?: number },
): Promise<Daemon & { port: number }> {
  port ??= (await freePorts(1))[0]
  const main = fileURLToPath(new URL(`../../../functions/${name}/dist/main.js`, import.meta.url))
  const security = certificates ? `--tls-certs-dir=${certificates}` : '--insecure'
  const flags = [main, `--address=127.0.0.1:${port}`, '--metrics-address=', security]
  const daemon = startDaemon(process.execPath, flags, { log: join(folder, `${name}-${port}.log`) })
  await daemon.until(() => isListening(port))
  return { ...daemon, port }
}

/** Tells Crossplane that a function is installed at a gRPC target. Being paused, it is never pulled or deployed. */
export async function registerFunction(kube: Kube, name: string, endpoint: string): Promise<void> {
  const apiVersion = 'pkg.crossplane.io/v1'
  const annotations = { 'crossplane.io/paused': 'true' }
  const image = `packages.example.org/crossweave/${name}:v0.0.0`
  await kube.apply({ apiVersion, kind: 'Function', metadata: { name, annotations }, spec: { package: image } })
  const revision = await kube.apply({
    apiVersion,
    kind: 'FunctionRevision',
    metadata: { name, annotations, labels: { 'pkg.crossplane.io/package': name } },
    spec: { desiredState: 'Active', revision: 1, image },
  })
  await kube.patch(revision, { status: { endpoint, capabilities: ['composition', 'operation'] } }, 'status')
}
