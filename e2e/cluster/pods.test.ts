// The images in pods, with no Crossplane, and the proof that the stand-in for the kubelet can fail a pod.
import { join } from 'node:path'
import { connect } from '@crossweave/runner'
import { afterAll, describe, it } from 'vitest'
import { createAuthority } from '../support/certificates.ts'
import { eventually } from '../support/eventually.ts'
import { failingSubnet, PROTECTED_AND_REPORTED, readyVpc, reconcile, STEPS } from '../support/three-steps.ts'
import { createNamespace, isTrue, kube } from './harness/cluster.ts'
import { ROOT, readYaml } from './harness/examples.ts'
import { logOfPod } from './harness/functions.ts'
import { shell } from './harness/manual.ts'
import { BASE_REPOSITORY } from './harness/packages.ts'

const namespace = await createNamespace('pods')
afterAll(() => kube.delete({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }))

const authority = await createAuthority()

/** Does for a function of deploy/ what Crossplane's package manager would. */
async function deploy(name: string) {
  const [metadata, labels] = [{ name, namespace }, { function: name }]
  const { ca, cert, key } = await authority.server({ hosts: [`${name}.${namespace}`] })
  await kube.apply({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata,
    stringData: { 'ca.crt': ca, 'tls.crt': cert, 'tls.key': key },
  })
  await kube.apply({ apiVersion: 'v1', kind: 'Service', metadata, spec: { clusterIP: 'None', selector: labels } })

  const { spec } = readYaml(join(ROOT, `deploy/${name}.yaml`))[1].spec.deploymentTemplate
  Object.assign(spec.template.spec.containers[0], {
    image: await shell(`printf %s "$REGISTRY/crossweave-${name}:$VERSION"`),
    ports: [{ name: 'metrics', containerPort: 8080 }],
    env: [{ name: 'TLS_SERVER_CERTS_DIR', value: '/tls/server' }],
    volumeMounts: [{ name: 'tls', mountPath: '/tls/server', readOnly: true }],
  })
  const template = {
    metadata: { labels },
    spec: { ...spec.template.spec, volumes: [{ name: 'tls', secret: { secretName: name } }] },
  }
  await kube.apply({
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata,
    spec: { selector: { matchLabels: labels }, template },
  })
  await shell(`kubectl rollout status deployment/${name} --namespace=${namespace} --timeout=5m`)
}

it.concurrent("the pods of deploy/ pass their probes, and serve a pipeline under their Services' names", async ({
  expect,
  onTestFinished,
}) => {
  await Promise.all(STEPS.map(deploy))
  const tls = await authority.client()
  const clients = Object.fromEntries(STEPS.map((name) => [name, connect(`${name}.${namespace}:9443`, { tls })]))
  onTestFinished(() => Object.values(clients).forEach((client) => void client.close()))
  const outcome = await eventually(() => reconcile(clients, { vpc: readyVpc, subnet: failingSubnet }))
  expect(outcome).toMatchObject(PROTECTED_AND_REPORTED)
})

describe.concurrent('the stand-in for the kubelet', () => {
  const FOREVER = 'setInterval(() => {}, 1e9)'
  const probe = { tcpSocket: { port: 8080 }, periodSeconds: 1, failureThreshold: 2 }

  async function start(name: string, code: string, container: object) {
    const containers = [{ name, image: `${BASE_REPOSITORY}:nonroot`, args: ['-e', code], ...container }]
    const spec = { containers, terminationGracePeriodSeconds: 1 }
    const pod = await eventually(() =>
      kube.apply({ apiVersion: 'v1', kind: 'Pod', metadata: { name, namespace }, spec }),
    )
    const status = async () => (await kube.get(pod)).status.containerStatuses[0]
    // There is a status once the image has been pulled.
    await eventually(status, 300_000)
    return { pod, status }
  }

  it('runs the first process of a namespace, as its user, with its limit and a read-only root', async ({ expect }) => {
    const code = `
      console.log(process.pid, process.getuid(), process.getgid(), process.constrainedMemory(), process.env.KUBECONFIG)
      fs.writeFileSync('/file', '')`
    const securityContext = { runAsUser: 2000, runAsGroup: 2001, readOnlyRootFilesystem: true }
    const { pod } = await start('confined', code, { securityContext, resources: { limits: { memory: '256Mi' } } })
    await eventually(() => expect(logOfPod(pod)).toMatch(/^1 2000 2001 268435456 undefined\n.*EROFS/s))
  })

  it('refuses root where the pod forbids it', async ({ expect }) => {
    const { status } = await start('root', FOREVER, { securityContext: { runAsNonRoot: true } })
    await eventually(async () => expect((await status()).state.waiting.message).toContain('will run as root'))
  })

  it('kills a container that is over its memory limit', async ({ expect }) => {
    const code = `globalThis.kept = Buffer.alloc(2 ** 28, 1); ${FOREVER}`
    const { status } = await start('greedy', code, { resources: { limits: { memory: '128Mi' } } })
    await eventually(async () => expect((await status()).lastState.terminated.reason).toBe('OOMKilled'))
  })

  it('never calls a pod ready whose probes fail, and restarts it', async ({ expect }) => {
    const { pod, status } = await start('deaf', FOREVER, { readinessProbe: probe, livenessProbe: probe })
    const readiness = []
    await kube.watch(pod, ({ object }) => object.metadata.name === 'deaf' && readiness.push(isTrue(object, 'Ready')))
    await eventually(async () => expect((await status()).restartCount).toBeGreaterThan(1))
    expect(new Set(readiness)).toEqual(new Set([false]))
  })
})
