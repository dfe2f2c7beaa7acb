import { chmodSync, mkdirSync, writeFileSync } from 'node:fs'
import { availableParallelism, totalmem } from 'node:os'
import { dirname, join } from 'node:path'

const UNITS = { '': 1, m: 1e-3, k: 1e3, M: 1e6, G: 1e9, Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30 }

export function quantity(text: string | undefined): number | undefined {
  const [, amount, unit] = /^([\d.]+)(\D*)$/.exec(text ?? '') ?? []
  return amount === undefined ? undefined : Number(amount) * UNITS[unit]
}

/** The container's own variables, by name. */
export function environmentOf(pod, container): Record<string, string> {
  if (container.envFrom) throw unsupported('envFrom')
  const resolve = ({ value = '', valueFrom }) => {
    if (!valueFrom) return value
    if (valueFrom.fieldRef) return fieldOf(pod, valueFrom.fieldRef)
    if (!valueFrom.resourceFieldRef) throw unsupported(JSON.stringify(valueFrom))
    const { resource, divisor } = valueFrom.resourceFieldRef
    const [side, name] = resource.split('.')
    const ofNode = name === 'cpu' ? availableParallelism() : totalmem()
    return String(Math.ceil((quantity(container.resources[side]?.[name]) ?? ofNode) / (quantity(divisor) || 1)))
  }
  return Object.fromEntries((container.env ?? []).map((variable) => [variable.name, resolve(variable)]))
}

/** Fills a folder for each of the pod's volumes. It fails while a Secret or a ConfigMap is missing. */
export async function writeVolumes(kube, pod, folder: string): Promise<void> {
  for (const { name, emptyDir, projected, ...source } of pod.spec.volumes ?? []) {
    mkdirSync(join(folder, name), { recursive: true })
    chmodSync(join(folder, name), emptyDir ? 0o777 : 0o755)
    const mode = (projected ?? source.secret ?? source.configMap)?.defaultMode
    for (const each of emptyDir ? [] : (projected?.sources ?? [source])) {
      for (const [path, content] of await filesOf(kube, pod, each)) {
        mkdirSync(dirname(join(folder, name, path)), { recursive: true })
        writeFileSync(join(folder, name, path), content)
        chmodSync(join(folder, name, path), mode)
      }
    }
  }
}

async function filesOf(kube, pod, source): Promise<[string, string | Buffer][]> {
  const { namespace, name, uid } = pod.metadata
  const { secret, configMap, downwardAPI, serviceAccountToken } = source
  if (downwardAPI) return downwardAPI.items.map(({ path, fieldRef }) => [path, fieldOf(pod, fieldRef)])
  if (serviceAccountToken) {
    const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${pod.spec.serviceAccountName}/token`
    const boundObjectRef = { apiVersion: 'v1', kind: 'Pod', name, uid }
    const spec = { expirationSeconds: serviceAccountToken.expirationSeconds, boundObjectRef }
    return [[serviceAccountToken.path, (await kube.send('POST', path, { spec })).status.token]]
  }
  if (!secret && !configMap) throw unsupported(`the volume ${JSON.stringify(source)}`)
  const [plural, reference] = secret ? ['secrets', secret] : ['configmaps', configMap]
  const path = `/api/v1/namespaces/${namespace}/${plural}/${reference.secretName ?? reference.name}`
  const { data = {} } = await kube.send('GET', path)
  const items = reference.items ?? Object.keys(data).map((key) => ({ key, path: key }))
  return items.map(({ key, path }) => [path, Buffer.from(data[key], secret ? 'base64' : 'utf8')])
}

function fieldOf(pod, { fieldPath }): string {
  const [, path, key] = /^([\w.]+)(?:\['(.+)'\])?$/.exec(fieldPath)
  return [...path.split('.'), ...(key ? [key] : [])].reduce((object, name) => object?.[name], pod) ?? ''
}

export const unsupported = (what: string) => new Error(`the stand-in for the kubelet does not support ${what}`)
