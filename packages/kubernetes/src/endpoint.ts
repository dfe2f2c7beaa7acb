import http from 'node:http'
import https from 'node:https'
import { isIP } from 'node:net'
import { checkServerIdentity } from 'node:tls'
import type { KeyPair } from './pem.ts'
import { withoutBrackets } from './proxy.ts'

const SILENCE_LIMIT_MS = 30_000
/** Discovery asks about hundreds of groups at once. */
const MAX_SOCKETS = 16

export interface EndpointOptions {
  url: URL
  proxy: URL | undefined
  /** @default Node's own authorities */
  ca?: string
  insecure?: boolean
  /** The name that the server's certificate must have. @default the URL's host */
  serverName?: string
}

export interface HttpRequest {
  method: string
  /** Follows the path of the endpoint's URL. */
  path: string
  headers: http.OutgoingHttpHeaders
  body?: string
  keyPair?: KeyPair
  signal?: AbortSignal
  /** For a watch: how long the server may rightly say nothing. */
  quietMs?: number
}

/** One server, and the way to it. */
export interface Endpoint {
  /** For messages: the server's address, and the proxy's without its password. */
  name: string
  /** Resolves once the response's headers have come. */
  request(request: HttpRequest): Promise<http.IncomingMessage>
}

export async function openEndpoint(options: EndpointOptions): Promise<Endpoint> {
  const { url, proxy, ca, insecure, serverName } = options
  const isSecure = url.protocol === 'https:'
  const host = withoutBrackets(url.hostname)
  const expectedName = serverName || host
  // As in Go, any certificate in `ca` is trusted, whether or not it is a root.
  const trust = { ca, rejectUnauthorized: !insecure, allowPartialTrustChain: true }
  const pool = await agentFor(isSecure, proxy, trust, { keepAlive: true, maxSockets: MAX_SOCKETS })
  // A watch holds its connection for minutes, so it must not take one of the pool's.
  const unpooled = await agentFor(isSecure, proxy, trust, {})
  return {
    name:
      url.origin + url.pathname.replace(/\/$/, '') + (proxy ? ` (by the proxy ${proxy.protocol}//${proxy.host})` : ''),
    request: ({ method, path, headers, body, keyPair, signal, quietMs = 0 }) =>
      new Promise((resolve, reject) => {
        const silenceLimitMs = quietMs + SILENCE_LIMIT_MS
        let response: http.IncomingMessage | undefined
        const request = (isSecure ? https : http).request({
          ...trust,
          ...keyPair,
          // TLS has no place for an address in its greeting, but a certificate can name one.
          servername: isIP(expectedName) ? '' : expectedName,
          checkServerIdentity: (_, certificate) => checkServerIdentity(expectedName, certificate),
          agent: quietMs > 0 ? unpooled : pool,
          timeout: silenceLimitMs,
          host,
          port: url.port,
          method,
          path: (path ? url.pathname.replace(/\/$/, '') : url.pathname) + path,
          headers: { accept: 'application/json', 'user-agent': 'crossweave', ...headers },
          signal,
        })
        request.on('timeout', () => {
          ;(response ?? request).destroy(new Error(`no answer in ${silenceLimitMs / 1000} s`))
        })
        request.on('response', (incoming) => {
          response = incoming
          resolve(incoming)
        })
        // With text for a body, Node would write the headers in the body's encoding.
        request.on('error', reject).end(body && Buffer.from(body))
      }),
  }
}

async function agentFor(
  isSecure: boolean,
  proxy: URL | undefined,
  trust: https.AgentOptions,
  pooling: http.AgentOptions,
): Promise<http.Agent> {
  if (!proxy) return new (isSecure ? https : http).Agent(pooling)
  if (proxy.protocol.startsWith('socks5')) {
    const { SocksProxyAgent } = await import('socks-proxy-agent')
    // kubectl leaves it to the proxy to look the name up, which this library calls socks5h.
    return new SocksProxyAgent(proxy.href.replace(/^socks5:/, 'socks5h:'), pooling)
  }
  // kubectl checks an https proxy against the cluster's authority too.
  const settings = { ...pooling, ...trust, timeout: SILENCE_LIMIT_MS }
  if (isSecure) return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, settings)
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, settings)
}
