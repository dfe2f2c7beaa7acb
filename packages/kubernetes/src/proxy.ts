import { BlockList, isIP } from 'node:net'

const LOOPBACK = ['127.0.0.0/8', '::1']

/**
 * The proxy that the environment names for a URL, by the rules of Go's HTTP client. Node's libraries for this differ
 * from kubectl: they prefer the lower-case variables, know no CIDR ranges, and send loopback through the proxy.
 */
export function proxyFromEnvironment(url: URL): URL | undefined {
  const variable = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY'
  const proxy = setting(variable)
  const host = withoutBrackets(url.hostname)
  if (!proxy || host === 'localhost') return undefined
  const port = url.port || (url.protocol === 'https:' ? '443' : '80')
  const exceptions = [...LOOPBACK, ...setting('NO_PROXY').toLowerCase().split(',')]
  if (exceptions.some((rule) => matches(rule.trim(), host, port))) return undefined
  return parseProxy(proxy.includes('://') ? proxy : `http://${proxy}`, variable)
}

/** `source` names the setting. Its value is not quoted, as it can hold a password. */
export function parseProxy(text: string, source: string): URL {
  const url = URL.parse(text)
  if (url?.host && ['http:', 'https:', 'socks5:', 'socks5h:'].includes(url.protocol)) return url
  throw new Error(`${source} is not an http, https or socks5 URL`)
}

export function withoutBrackets(host: string): string {
  return host.replace(/^\[(.*)\]$/, '$1')
}

function setting(name: string): string {
  return process.env[name] || process.env[name.toLowerCase()] || ''
}

function matches(rule: string, host: string, port: string): boolean {
  if (rule === '*') return true
  const [, name = rule, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(rule) ?? []
  if (!name || onlyPort !== port) return false
  if (isIP(host)) return isInRange(host, withoutBrackets(name))
  // `example.org` stands for itself and its subdomains; `.example.org` and `*.example.org` for the subdomains alone.
  return /^\*?\./.test(name) ? host.endsWith(name.replace('*', '')) : host === name || host.endsWith(`.${name}`)
}

/** `range` is an address or a CIDR range. Anything else matches no address. */
function isInRange(address: string, range: string): boolean {
  const [, network = '', prefix] = /^([^/]*)(?:\/(\d+))?$/.exec(range) ?? []
  const bits = isIP(network) === 6 ? 128 : 32
  if (!isIP(network) || Number(prefix) > bits) return false
  const familyOf = (each: string) => (isIP(each) === 6 ? 'ipv6' : 'ipv4')
  const list = new BlockList()
  list.addSubnet(network, Number(prefix ?? bits), familyOf(network))
  return list.check(address, familyOf(address))
}
