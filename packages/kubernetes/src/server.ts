import type { EndpointOptions } from './endpoint.ts'
import type { Target } from './kubeconfig.ts'
import { readAuthority } from './pem.ts'
import { parseProxy, proxyFromEnvironment } from './proxy.ts'

/** Where the target's API server is, and how to tell that it is the right one. */
export function serverOf({ cluster: { label, fields }, isOwnCluster }: Target): EndpointOptions {
  const { server, 'proxy-url': proxyUrl, 'insecure-skip-tls-verify': insecure } = fields
  if (!server) throw new Error(`${label} has no server`)
  const url = URL.parse(server.includes('://') ? server : `http://${server}`)
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error(`the server of ${label} is not an http or https URL`)
  if (url.username || url.password) {
    throw new Error(`the server of ${label} has credentials in its URL; give them to the user instead`)
  }
  const ca = readAuthority(label, fields, 'certificate-authority')
  if (ca && insecure) throw new Error(`${label} has both a certificate authority and insecure-skip-tls-verify`)
  const ownProxy = proxyUrl ? parseProxy(proxyUrl, `the proxy-url of ${label}`) : undefined
  const proxy = ownProxy ?? (isOwnCluster ? undefined : proxyFromEnvironment(url))
  return { url, proxy, ca, insecure, serverName: fields['tls-server-name'] }
}
