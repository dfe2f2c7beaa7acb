import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import type { KubeConfig } from '@kubernetes/client-node'

export interface ClusterOptions {
  /** The path of a kubeconfig. @default the files in `KUBECONFIG`, else `~/.kube/config`, else the pod's account */
  kubeconfig?: string
  /** @default the kubeconfig's current context */
  context?: string
}

/** Loads the configuration as kubectl does, except that with none to be found it fails and tries no default address. */
export async function loadKubeConfig({ kubeconfig, context }: ClusterOptions = {}): Promise<KubeConfig> {
  const listed = kubeconfig ? [kubeconfig] : (process.env.KUBECONFIG ?? '').split(delimiter).filter(Boolean)
  const sought = listed.length > 0 ? listed : [join(homedir(), '.kube', 'config')]
  const files = sought.filter((file) => statSync(file, { throwIfNoEntry: false })?.size)
  const inPod = listed.length === 0 && !context && process.env.KUBERNETES_SERVICE_HOST
  if (files.length === 0 && !inPod) throw new Error(`no kubeconfig found at ${sought.join(' or ')}`)

  // The library is slow to import.
  const { KubeConfig } = await import('@kubernetes/client-node')
  const config = new KubeConfig()
  if (files.length === 0) {
    config.loadFromCluster()
    return config
  }

  // A name is looked up from the front, so the first file to define it wins.
  const parts = files.map((file) => readInto(new KubeConfig(), file))
  config.loadFromOptions({
    clusters: parts.flatMap((part) => part.clusters),
    users: parts.flatMap((part) => part.users),
    contexts: parts.flatMap((part) => part.contexts),
    currentContext: context || parts.find((part) => part.currentContext)?.currentContext,
  })
  checkContext(config, files.join(', '))
  return config
}

function readInto(config: KubeConfig, file: string): KubeConfig {
  try {
    config.loadFromFile(file)
    return config
  } catch (error) {
    // After its first line, a YAML error quotes the file, which holds credentials.
    const cause = error instanceof TypeError ? 'it is not a kubeconfig' : (error as Error).message.split('\n')[0]
    throw new Error(`cannot read ${file}: ${cause}`)
  }
}

function checkContext(config: KubeConfig, source: string): void {
  const name = config.currentContext
  const context = config.getContextObject(name)
  if (!context) {
    const names = [...new Set(config.contexts.map((each) => each.name))].sort()
    const problem = name ? `has no context ${JSON.stringify(name)}` : 'has no current context'
    throw new Error(`${source} ${problem}; its contexts are: ${names.join(', ') || 'none'}`)
  }
  if (!config.getCurrentCluster()) {
    throw new Error(
      `${source} has no cluster ${JSON.stringify(context.cluster)}, which the context ${JSON.stringify(name)} names`,
    )
  }
}
