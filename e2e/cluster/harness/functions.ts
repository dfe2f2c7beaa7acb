import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually } from '../../support/eventually.ts'
import { cluster, isTrue, kube } from './cluster.ts'
import { SYSTEM, untilRolledOut } from './crossplane.ts'
import { follow } from './manual.ts'
import { packageOf, untilHealthy } from './packages.ts'

export const FUNCTION_NAMES = ['script', 'usages', 'status']

/** Installs the three functions from deploy/, as the manual does, unless an earlier test has. */
export async function installFromDeploy(): Promise<void> {
  await eventually(async () => {
    // Two test files may come here at once, and then kubectl fails for one of them.
    if (!(await kube.get(packageOf('Function', 'crossweave-status')))) await follow('Without a Configuration')
  })
  for (const name of FUNCTION_NAMES) await untilSettled(`crossweave-${name}`)
}

/** Waits until a Function is healthy, and all of its pods are of the latest template and ready. */
export async function untilSettled(name: string): Promise<void> {
  await untilHealthy(kube, 'Function', name)
  await untilRolledOut((await kube.get(packageOf('Function', name))).status.currentRevision)
}

/** The ready pods of a Function. */
export async function podsOf(name: string) {
  const pods = await kube.list({ apiVersion: 'v1', kind: 'Pod' }, `pkg.crossplane.io/function=${name}`)
  return pods.filter((pod) => isTrue(pod, 'Ready') && !pod.metadata.deletionTimestamp)
}

/** Changes the script function's Deployment as an administrator would: through its DeploymentRuntimeConfig. */
export async function reconfigureScript({ replicas, args }: { replicas: number; args: string[] }): Promise<void> {
  const metadata = { name: 'crossweave-script' }
  const config = await kube.get({ apiVersion: 'pkg.crossplane.io/v1beta1', kind: 'DeploymentRuntimeConfig', metadata })
  const { deploymentTemplate } = config.spec
  deploymentTemplate.spec.replicas = replicas
  deploymentTemplate.spec.template.spec.containers[0].args = args
  await kube.patch(config, { spec: { deploymentTemplate } })
  await eventually(async () => {
    const running = (await podsOf(metadata.name)).map(({ spec }) => (spec.containers[0].args ?? []).join(' '))
    if (running.length !== replicas || running.some((each) => each !== args.join(' '))) {
      throw new Error(`the pods in ${SYSTEM} have the arguments ${JSON.stringify(running)}`)
    }
  }, 300_000)
}

export const killPod = ({ metadata: { namespace, name } }) =>
  kube.send('DELETE', `/api/v1/namespaces/${namespace}/pods/${name}?gracePeriodSeconds=0`)

export const logOfPod = ({ metadata }) => readFileSync(join(cluster.folder, `${metadata.name}.log`), 'utf8')

/** How many calls a function's pod has answered. */
export async function callsAnsweredBy({ status }): Promise<number> {
  const metrics = await (await fetch(`http://${status.podIP}:8080/metrics`)).text()
  const counts = [...metrics.matchAll(/^grpc_server_handled_total\{.*grpc_code="OK".*\} (\d+)$/gm)]
  return counts.reduce((sum, [, count]) => sum + Number(count), 0)
}
