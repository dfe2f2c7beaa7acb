import { once } from 'node:events'
import type { Http2Server } from 'node:http2'
import { createServer, type Server, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import type grpc from '@grpc/grpc-js'
import { messageOf } from '../errors.ts'
import type { Logger } from '../logger.ts'
import { CONNECTION_WINDOW, STREAM_WINDOW } from '../protocol.ts'
import { FolderCredentials } from './certificates.ts'

/** How long a drained connection has to deliver its last bytes and close. */
const LINGER_MS = 2000
const IDLE = Symbol('no stream is open')

export interface Transport {
  listener: Server
  http2: Http2Server
  /** Stops accepting, and resolves when every stream has ended and every connection is closed. */
  drain(): Promise<void>
}

/** Accepts connections and hands them to gRPC. Owning the sockets is what lets certificates rotate and drains end. */
export function createTransport(server: grpc.Server, credentials: grpc.ServerCredentials, logger: Logger): Transport {
  const injector = server.createConnectionInjector(credentials)
  const http2 = http2ServerOf(server)
  const sockets = new Set<Socket>()
  let openStreams = 0

  const listener = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)))
    if (credentials instanceof FolderCredentials) credentials.refresh()
    injector.injectConnection(socket)
  })
  listener.once('listening', () =>
    listener.on('error', (error) => logger.error('cannot accept a connection', { error })),
  )

  http2.updateSettings({ initialWindowSize: STREAM_WINDOW })
  http2.on('session', (session) => {
    if (listener.listening) session.setLocalWindowSize(CONNECTION_WINDOW)
    else session.close()
  })
  http2.on('stream', (stream) => {
    openStreams++
    stream.once('close', () => --openStreams === 0 && http2.emit(IDLE))
  })
  http2.on('tlsClientError', (error, socket) => {
    const problem = String(socket.authorizationError ?? error.reason ?? messageOf(error))
    // A TCP probe hangs up without a word, every few seconds.
    logger[problem === 'socket hang up' ? 'debug' : 'warn']('TLS handshake failed', { problem })
  })

  async function drain(): Promise<void> {
    const closed = new Promise((resolve) => listener.close(resolve))
    // Sends GOAWAY, after which clients take new calls elsewhere. One that crosses it on the wire is never run.
    injector.destroy()
    if (openStreams > 0) await once(http2, IDLE)
    await Promise.race([closed, sleep(LINGER_MS, undefined, { ref: false })])
    for (const socket of sockets) socket.destroy()
    server.forceShutdown()
  }

  return { listener, http2, drain }
}

/**
 * grpc-js has no server option for flow control, and tells interceptors nothing of the calls it refuses itself. Both
 * need its HTTP/2 server, which is private: hence the narrow version range in package.json.
 */
function http2ServerOf(server: grpc.Server): Http2Server {
  const [http2] = (server as unknown as { http2Servers?: Map<Http2Server, unknown> }).http2Servers?.keys() ?? []
  if (!http2) throw new Error('this version of @grpc/grpc-js is not supported')
  return http2
}
