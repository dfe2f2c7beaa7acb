import type { IncomingMessage } from 'node:http'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import type { JsonObject } from '@crossweave/proto'
import { ApiError } from '@crossweave/resource'
import type { Credentials } from './credentials.ts'
import { type HttpRequest, openEndpoint } from './endpoint.ts'
import { parseJson } from './json.ts'
import { type ClusterOptions, findTarget, type Target } from './kubeconfig.ts'
import { serverOf } from './server.ts'
import { credentialsOf, impersonationOf } from './user.ts'

const MAX_RETRIES = 10
/** A server that asks for a longer wait is reported, as the command would seem to hang. */
const MAX_WAIT_SECONDS = 60
/** By default an API server ends a watch within this time. */
const MAX_WATCH_SECONDS = 3600

export type Send = <T>(method: string, path: string, body?: JsonObject, signal?: AbortSignal) => Promise<T>

export interface WatchEvent<T> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR'
  object: T
}

/** Plain JSON to and from the paths of an API server. A refusal is an `ApiError`. */
export interface Connection {
  /** The context's namespace, or `default`. */
  readonly namespace: string
  send: Send
  /** The events of a path whose query has `watch=true`, until the server ends them. */
  watch<T>(path: string, signal?: AbortSignal): AsyncIterable<WatchEvent<T>>
}

type Call = Omit<HttpRequest, 'keyPair'>

/** Nothing is sent, and no plugin is run, until the first call. */
export async function openConnection(options?: ClusterOptions): Promise<Connection> {
  return connectTo(findTarget(options))
}

export async function connectTo(target: Target): Promise<Connection> {
  const server = serverOf(target)
  const source = credentialsOf(target, server)
  const impersonation = impersonationOf(target.user)
  const endpoint = await openEndpoint(server)
  const unreachable = (cause: unknown) => {
    // An attempt at each of a name's addresses fails with no message of its own.
    const { message, code } = cause as NodeJS.ErrnoException
    return new Error(`cannot reach ${endpoint.name}: ${message || code}`, { cause })
  }
  const read = (response: IncomingMessage) => text(response).catch((cause) => Promise.reject(unreachable(cause)))
  const describe = ({ method, path }: Call, code: number | undefined, isJson: boolean) =>
    `${endpoint.name} answered ${method} ${path} with status ${code}${isJson ? '' : ' and no JSON'}`

  /** Gives a successful response, after as many retries as kubectl makes. */
  async function succeed(call: Call): Promise<IncomingMessage> {
    for (let retries = 0; ; retries++) {
      const credentials = await source.current()
      const { authorization, keyPair } = credentials
      const headers = { ...call.headers, ...impersonation, ...(authorization && { authorization }) }
      const outcome = await endpoint.request({ ...call, headers, keyPair }).catch((error: Error) => error)
      if (!(outcome instanceof Error) && Math.floor((outcome.statusCode ?? 0) / 100) === 2) return outcome
      const failure = outcome instanceof Error ? unreachable(outcome) : await refusal(call, outcome, credentials)
      const seconds = secondsUntilRetry(call.method, outcome)
      if (seconds === undefined || seconds > MAX_WAIT_SECONDS || retries === MAX_RETRIES) throw failure
      await sleep(seconds * 1000, undefined, { signal: call.signal })
    }
  }

  async function refusal(call: Call, response: IncomingMessage, credentials: Credentials): Promise<ApiError> {
    const { statusCode: code = 0 } = response
    const answer = parseJson(await read(response))
    // Only a Kubernetes Status has a reason: a proxy's 404 does not say that an object is gone.
    const status = answer?.kind === 'Status' ? answer : {}
    let message = String(status.message || describe(call, code, Boolean(answer)))
    // The server's own words for a failure of its own name neither the cluster nor the request.
    if (code >= 500 && status.message) message = `${describe(call, code, true)}: ${message}`
    if (code === 401) {
      source.refused?.(credentials)
      message = `${endpoint.name} refused the credentials of ${target.user.label}: ${message}`
    }
    return new ApiError(withoutSecret(message, credentials), { code, reason: status.reason || 'Unknown' })
  }

  function jsonIn(content: string, call: Call, { statusCode: code = 0 }: IncomingMessage) {
    const answer = parseJson(content)
    if (answer) return answer
    throw new ApiError(describe(call, code, false), { code, reason: 'Unknown' })
  }

  return {
    namespace: target.namespace,
    async send(method, path, body, signal) {
      const contentType = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json'
      const headers = body ? { 'content-type': contentType } : {}
      const call = { method, path, headers, body: body && JSON.stringify(body), signal }
      const response = await succeed(call)
      return jsonIn(await read(response), call, response)
    },
    async *watch(path, signal) {
      const query = new URLSearchParams(path.split('?')[1])
      // A watch is silent while nothing changes, but the server ends it after `timeoutSeconds`.
      const quietMs = Number(query.get('timeoutSeconds') ?? MAX_WATCH_SECONDS) * 1000
      const call = { method: 'GET', path, headers: {}, signal, quietMs }
      const response = await succeed(call)
      try {
        for await (const line of createInterface({ input: response })) if (line) yield jsonIn(line, call, response)
      } catch (error) {
        throw error instanceof ApiError ? error : unreachable(error)
      } finally {
        response.destroy()
      }
    },
  }
}

/** kubectl's rule: wait when a busy server says for how long, and repeat a read whose connection was dropped. */
function secondsUntilRetry(method: string, outcome: IncomingMessage | NodeJS.ErrnoException): number | undefined {
  if (outcome instanceof Error) return method === 'GET' && outcome.code === 'ECONNRESET' ? 1 : undefined
  const { statusCode = 0, headers } = outcome as IncomingMessage
  const isBusy = statusCode === 429 || statusCode >= 500
  return isBusy && /^\d+$/.test(headers['retry-after'] ?? '') ? Number(headers['retry-after']) : undefined
}

/** A gateway may quote the token that it refuses. */
function withoutSecret(message: string, { authorization = '' }: Credentials): string {
  const secret = authorization.replace(/^\w+ /, '')
  // A shorter one is a placeholder, and would match parts of ordinary words.
  return secret.length >= 6 ? message.replaceAll(secret, '[redacted]') : message
}
