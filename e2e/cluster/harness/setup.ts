import { cpSync, mkdirSync, readFileSync } from 'node:fs'
import { networkInterfaces } from 'node:os'
import { join } from 'node:path'
import { type ApiServer, startApiServer } from '../../support/api-server.ts'
import { pushBaseImages } from '../../support/base-image.ts'
import { type Daemon, startDaemon } from '../../support/daemon.ts'
import { findProgram, run } from '../../support/programs.js'
import { startKubelet } from '../kubelet/kubelet.ts'
import { createBridge, NODE_IP, serveNames } from '../kubelet/network.ts'
import { CLOUD_CRDS, CLOUD_TYPES, provisionCloud } from './cloud.ts'
import { crossplaneImage, crossplaneMissing, hostFeatures, installCrossplane, SYSTEM } from './crossplane.ts'
import { follow } from './manual.ts'
import { BASE_REPOSITORY, installProvider, untilCrossplaneMayCreate } from './packages.ts'
import { SCOPES, xrdFor } from './platform.ts'
import { startProvider } from './provider.ts'
import { REGISTRY_HOSTS, startRegistry } from './registry.ts'

/** Starts the cluster that all the tests share, with our images in its registry. Returns what stops it. */
export default async function setup(project) {
  if (Object.keys(networkInterfaces()).some((name) => name !== 'lo')) {
    throw new Error('the cluster needs a network namespace of its own: use `npm run e2e:cluster`')
  }
  createBridge()
  const server = await startApiServer({ host: NODE_IP, hasControllers: true })
  const { kube, access, folder } = server
  const running = []
  const stop = async () => {
    await Promise.all(running.map((each) => each.kill()))
    const filter = (path) => path === folder || path.endsWith('.log')
    if (process.env.CLUSTER_LOGS) cpSync(folder, process.env.CLUSTER_LOGS, { recursive: true, filter })
    await server.stop()
  }

  try {
    const hasCrossplane = !crossplaneMissing()
    running.push(await startControllers(server))
    await serveNames(kube, REGISTRY_HOSTS)
    const registry = await startRegistry(folder)
    const preloaded = hasCrossplane ? crossplaneImage(join(folder, 'crossplane-image')) : {}
    running.push(registry, { kill: await startKubelet(server, [SYSTEM, 'pods'], preloaded) })
    // Every program that a test starts inherits these.
    Object.assign(process.env, {
      KUBECONFIG: server.kubeconfig,
      KUBECACHEDIR: join(folder, 'kubectl'),
      DOCKER_CONFIG: join(folder, 'docker'),
      SSL_CERT_FILE: registry.caFile,
      NO_PROXY: '*',
      npm_config_offline: 'true',
    })

    const [host] = await Promise.all([hasCrossplane && startCrossplane(server, registry.caFile), pushImages(folder)])
    if (host) await installPlatform(server, host.scopes)
    project.provide('cluster', { access, folder, ...host })
  } catch (error) {
    await stop()
    throw error
  }
  return stop
}

/** All of Kubernetes' own controllers but one, which would evict the pods of a node that sends no heartbeat. */
async function startControllers({ kube, kubeconfig, access, folder }: ApiServer): Promise<Daemon> {
  const flags = [
    `--kubeconfig=${kubeconfig}`,
    `--root-ca-file=${access.caFile}`,
    '--controllers=*,-nodelifecycle',
    '--leader-elect=false',
    '--secure-port=0',
    '--kube-api-qps=200',
    `--flex-volume-plugin-dir=${join(folder, 'volume-plugins')}`,
  ]
  const log = join(folder, 'kube-controller-manager.log')
  const daemon = startDaemon(findProgram('kube-controller-manager'), flags, { log })
  await daemon.until(() => kube.send('GET', '/api/v1/namespaces/default/serviceaccounts/default'))
  return daemon
}

/** The manual's first step, on a base that is made of a local Node and has the default base's name. */
async function pushImages(folder: string): Promise<void> {
  mkdirSync(join(folder, 'base'))
  const images = await pushBaseImages(BASE_REPOSITORY, ['linux/amd64', 'linux/arm64'], join(folder, 'base'))
  const manifests = images.map((image) => `--manifest=${image}`)
  await run(findProgram('crane'), 'index', 'append', `--tag=${BASE_REPOSITORY}:nonroot`, ...manifests)
  await follow('1.')
}

async function startCrossplane({ kube }: ApiServer, registryCaFile: string) {
  await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: SYSTEM } })
  const data = { 'ca.crt': readFileSync(registryCaFile, 'utf8') }
  await kube.apply({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'registry-ca', namespace: SYSTEM }, data })
  await installCrossplane()
  const features = hostFeatures()
  return { ...features, scopes: features.v2 ? Object.keys(SCOPES) : ['legacy'] }
}

/** The made-up cloud, and an XR kind of each scope. */
async function installPlatform({ kube }: ApiServer, scopes: string[]): Promise<void> {
  await installProvider(kube, 'provider-cloud', CLOUD_CRDS)
  await startProvider(kube, CLOUD_TYPES, provisionCloud)
  for (const xrd of scopes.map((name) => xrdFor(SCOPES[name]))) {
    await kube.define(xrd)
    await untilCrossplaneMayCreate(kube, xrd.spec)
  }
}
