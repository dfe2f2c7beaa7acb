import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { findProgram } from '../../support/programs.js'

/** Where pods reach the API server, the registry and the tests. It exists only in the suite's network namespace. */
export const NODE_IP = '10.244.0.1'
const BRIDGE = 'pods'
/** The hosts file keeps this length, so that a reader never finds it empty while it is rewritten. */
const HOSTS_BYTES = 16_384

const ip = (line: string) => execFileSync(findProgram('ip'), line.split(' '), { encoding: 'utf8' })

export function createBridge(): void {
  ip(`link add ${BRIDGE} address 02:00:00:00:00:01 type bridge`)
  ip(`address add ${NODE_IP}/16 dev ${BRIDGE}`)
  ip(`link set ${BRIDGE} up`)
}

let podCount = 0

/** A network namespace with an address of its own, which outlives the pod's containers. */
export function createPodNetwork() {
  const name = `pod${++podCount}`
  const address = `10.244.${1 + Math.floor(podCount / 250)}.${1 + (podCount % 250)}`
  ip(`netns add ${name}`)
  ip(`link add ${name} type veth peer name eth0 netns ${name}`)
  ip(`link set ${name} master ${BRIDGE} up`)
  ip(`-netns ${name} address add ${address}/16 dev eth0`)
  ip(`-netns ${name} link set eth0 up`)
  ip(`-netns ${name} link set lo up`)
  return { address, path: `/run/netns/${name}`, remove: () => ip(`netns delete ${name}`) }
}

/**
 * Stands in for cluster DNS: /etc/hosts, which every pod mounts, gives each Service's name the addresses of its ready
 * pods. `fixed` are names of the node.
 */
export async function serveNames(kube, fixed: string[]): Promise<void> {
  if (readFileSync('/etc/hosts', 'utf8') !== '') throw new Error("/etc/hosts is not the suite's own, empty file")
  const slices = new Map()
  const write = () => {
    const lines = [...slices.values()].flatMap(({ metadata, endpoints }) => {
      const name = `${metadata.labels['kubernetes.io/service-name']}.${metadata.namespace}`
      const ready = (endpoints ?? []).filter(({ conditions }) => conditions.ready)
      return ready.map(({ addresses }) => `${addresses[0]} ${name} ${name}.svc ${name}.svc.cluster.local`)
    })
    const text = ['127.0.0.1 localhost', `${NODE_IP} ${fixed.join(' ')}`, ...lines].join('\n')
    writeFileSync('/etc/hosts', text.padEnd(HOSTS_BYTES, '\n'), { flag: 'r+' })
  }
  write()
  await kube.watch({ apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice' }, ({ type, object }) => {
    if (type === 'DELETED') slices.delete(object.metadata.uid)
    else slices.set(object.metadata.uid, object)
    write()
  })
}
