import http from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'
import type { JsonObject } from '@crossweave/proto'
import { ApiError } from '@crossweave/resource'
import type { KubeConfig } from '@kubernetes/client-node'

export type Send = <T>(method: string, path: string, body?: JsonObject) => Promise<T>

const SILENCE_LIMIT_MS = 30_000

/**
 * Exchanges plain JSON with the current context's server. The library's own object API is not used, because it
 * rewrites built-in kinds: it renames some fields, drops those it does not know, and turns times into `Date`s.
 */
export function transport(config: KubeConfig): Send {
  const { server = '', proxyUrl } = config.getCurrentCluster() ?? {}
  const secure = server.startsWith('https:')
  // The library makes an agent, and so a connection, for each request.
  const pool = secure && !proxyUrl ? new https.Agent({ keepAlive: true, maxSockets: 16 }) : undefined

  return async (method, path, body) => {
    const contentType = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'
    const options: https.RequestOptions = {
      method,
      timeout: SILENCE_LIMIT_MS,
      headers: { accept: 'application/json', 'user-agent': 'crossweave', ...(body && { 'content-type': contentType }) },
    }
    await config.applyToHTTPSOptions(options)
    options.agent = pool ?? options.agent

    const { code, content } = await new Promise<{ code: number; content: string }>((resolve, reject) => {
      const fail = (cause: Error) => reject(new Error(`cannot reach ${server}: ${cause.message}`, { cause }))
      const request = (secure ? https : http).request(server.replace(/\/$/, '') + path, options, (response) => {
        text(response).then((content) => resolve({ code: response.statusCode ?? 0, content }), fail)
      })
      request.on('timeout', () => request.destroy(new Error(`no answer in ${SILENCE_LIMIT_MS / 1000} s`)))
      request.on('error', fail).end(body && JSON.stringify(body))
    })

    const answer = parse(content)
    if (code >= 200 && code < 300 && answer) return answer
    // Only a Kubernetes Status has a reason: a proxy's 404 does not say that an object is gone.
    const { message, reason } = answer?.kind === 'Status' ? answer : { message: '', reason: '' }
    const fallback = `${server} answered ${method} ${path} with status ${code}${answer ? '' : ' and no JSON'}`
    throw new ApiError(message || fallback, { code, reason: reason || 'Unknown' })
  }
}

function parse(content: string) {
  try {
    return JSON.parse(content)
  } catch {
    return undefined
  }
}
