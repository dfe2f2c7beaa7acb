import { existsSync, readFileSync } from 'node:fs'
import { isIPv6 } from 'node:net'
import { delimiter, join } from 'node:path'
import { type Cluster, type Entry, readKubeconfigFile, type User } from './kubeconfig-file.ts'
import { warn } from './warn.ts'

export interface ClusterOptions {
  /** The path of a kubeconfig. @default the files in `KUBECONFIG`, else `~/.kube/config`, else the pod's account */
  kubeconfig?: string
  /** @default the kubeconfig's current context */
  context?: string
}

/** Which cluster to call, and as whom. */
export interface Target {
  cluster: Entry<Cluster>
  user: Entry<User>
  namespace: string
  /** A pod reaches its own cluster without the proxy that its environment names for the outside world. */
  isOwnCluster: boolean
}

const SERVICE_ACCOUNT = '/var/run/secrets/kubernetes.io/serviceaccount'

/** Picks a context as kubectl does, except that with none to be found it fails and tries no default address. */
export function findTarget({ kubeconfig, context: wanted }: ClusterOptions = {}): Target {
  const listed = kubeconfig ? [kubeconfig] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean)
  // Not os.homedir(), which throws in a container whose user is not in /etc/passwd.
  const home = process.env.HOME || process.env.USERPROFILE || ''
  const sought = listed.length > 0 ? [...new Set(listed)] : [join(home, '.kube', 'config')]
  const files = sought.flatMap((file) => readKubeconfigFile(file) ?? [])
  // A name is looked up from the front, so the first file to define it wins.
  const contexts = files.flatMap((file) => file.contexts)
  const name = wanted || files.find((file) => file.currentContext)?.currentContext
  if (!name && listed.length === 0 && process.env.KUBERNETES_SERVICE_HOST) return ownCluster(SERVICE_ACCOUNT)
  if (files.length === 0) throw new Error(`no kubeconfig found at ${sought.join(' or ')}`)

  const context = contexts.find((each) => each.name === name)
  if (!context) {
    const names = [...new Set(contexts.map((each) => each.name))].sort()
    const problem = name ? `has no context ${JSON.stringify(name)}` : 'has no current context'
    throw new Error(`${sought.join(', ')} ${problem}; its contexts are: ${names.join(', ') || 'none'}`)
  }
  const named = <Fields>(kind: 'cluster' | 'user', entries: Entry<Fields>[]) => {
    const entry = entries.find((each) => each.name === (context.fields[kind] ?? ''))
    if (entry) return entry
    throw new Error(
      `${context.label} names the ${kind} ${JSON.stringify(context.fields[kind] ?? '')}, which is not defined`,
    )
  }
  const cluster = named(
    'cluster',
    files.flatMap((file) => file.clusters),
  )
  const nobody = { ...context, fields: {}, unknownKeys: [] }
  const user = context.fields.user
    ? named(
        'user',
        files.flatMap((file) => file.users),
      )
    : nobody
  for (const { label, unknownKeys } of [context, cluster, user]) {
    if (unknownKeys.length > 0) warn(`${label} has fields that a kubeconfig does not have: ${unknownKeys.join(', ')}`)
  }
  return { cluster, user, namespace: context.fields.namespace || 'default', isOwnCluster: false }
}

/** The cluster that this pod runs in. `folder` is where the kubelet mounts its service account. */
export function ownCluster(folder: string): Target {
  const { KUBERNETES_SERVICE_HOST: host = '', KUBERNETES_SERVICE_PORT: port = '443', POD_NAMESPACE } = process.env
  const entry = { name: '', file: folder, label: "the pod's service account", unknownKeys: [] }
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`
  const namespaceFile = join(folder, 'namespace')
  return {
    cluster: { ...entry, fields: { server, 'certificate-authority': join(folder, 'ca.crt') } },
    user: { ...entry, fields: { tokenFile: join(folder, 'token') } },
    namespace: POD_NAMESPACE || (existsSync(namespaceFile) && readFileSync(namespaceFile, 'utf8').trim()) || 'default',
    isOwnCluster: true,
  }
}
