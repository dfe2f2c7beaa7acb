import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseAllDocuments } from 'yaml'
import type { ApiServer } from '../../support/api-server.ts'
import { type Daemon, isListening, startDaemon } from '../../support/daemon.ts'
import type { Kube } from '../../support/kube.ts'
import { findProgram } from '../../support/programs.js'

/** Installs Crossplane's CRDs and Usage webhook from its source, and runs its controller as a plain process. */
export async function startCrossplane({ kube, kubeconfig, folder, certificates }: ApiServer): Promise<Daemon> {
  const crds = manifests('cluster/crds')
  await Promise.all(crds.map((crd) => kube.define(crd)))
  await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'crossplane-system' } })

  // Its ports are the defaults, which are free in a namespace of our own and need no flag that older versions lack.
  const webhookPort = 9443
  const caBundle = readFileSync(join(certificates, 'ca.crt'), 'base64')
  const [configuration] = manifests('cluster/webhookconfigurations', 'usage.yaml')
  for (const webhook of configuration.webhooks) {
    webhook.clientConfig = { url: `https://127.0.0.1:${webhookPort}${webhook.clientConfig.service.path}`, caBundle }
  }
  await kube.apply(configuration)

  const hasOperations = crds.some((crd) => crd.spec.group === 'ops.crossplane.io')
  const flags = ['core', 'start', '--debug', ...(hasOperations ? ['--enable-operations'] : [])]
  const env = {
    KUBECONFIG: kubeconfig,
    TLS_CLIENT_CERTS_DIR: certificates,
    TLS_SERVER_CERTS_DIR: certificates,
    CACHE_DIR: join(folder, 'packages'),
  }
  const daemon = startDaemon(findProgram('crossplane-core'), flags, { log: join(folder, 'crossplane.log'), env })
  await daemon.until(() => isListening(webhookPort))
  return daemon
}

/** Runs the garbage collector, which is what deletes an XR's resources. It finds new kinds only every 30 seconds. */
export async function startGarbageCollector({ kubeconfig, folder }: ApiServer): Promise<Daemon> {
  const flags = [
    `--kubeconfig=${kubeconfig}`,
    '--controllers=garbagecollector',
    '--leader-elect=false',
    '--secure-port=0',
    '--kube-api-qps=200',
  ]
  const log = join(folder, 'kube-controller-manager.log')
  const daemon = startDaemon(findProgram('kube-controller-manager'), flags, { log })
  await daemon.until(async () => /monitors have synced|Caches are synced/.test(daemon.log()))
  return daemon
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

/** What differs between versions, read off the source because a plain build does not know its version. */
export function hostFeatures() {
  const has = (path: string) => existsSync(join(process.env.CROSSPLANE_SOURCE, path))
  return {
    hasBreaker: has('internal/circuit'),
    /** Whether a request proves that its host is not v1. */
    advertises: has('internal/xfn/required_schemas.go'),
    renders: has('internal/render'),
  }
}

function manifests(folder: string, suffix = '.yaml') {
  const path = join(process.env.CROSSPLANE_SOURCE, folder)
  return readdirSync(path)
    .filter((file) => file.endsWith(suffix))
    .flatMap((file) => parseAllDocuments(readFileSync(join(path, file), 'utf8')))
    .map((document) => document.toJS())
    .filter(Boolean)
}
