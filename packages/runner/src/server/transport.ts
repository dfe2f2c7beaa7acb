import { once } from 'node:events'
import type { Http2Server, ServerHttp2Session } from 'node:http2'
import { createServer, type Server, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import grpc from '@grpc/grpc-js'
import type { Logger } from '../logger.ts'
import { CONNECTION_WINDOW, STREAM_WINDOW } from '../protocol.ts'
import { Connection } from './connection.ts'
import { mutualTls } from './mutual-tls.ts'

/** How long a drained connection has to deliver its last bytes and close. */
const LINGER_MS = 2000
/** A connection's life varies by this share either way, so that replicas do not all send their client away at once. */
const AGE_JITTER = 0.2
const IDLE = Symbol('no stream is open')

export interface TransportOptions {
  /** Without it, connections are plain. */
  tlsCertsDir: string | undefined
  maxConnectionAge: number
  logger: Logger
}

export interface Transport {
  listener: Server
  http2: Http2Server
  /** Stops accepting, and resolves when every stream has ended and every connection is closed. */
  drain(): Promise<void>
}

/** Accepts connections, hands the trusted ones to gRPC, and ends them when they are old or the server stops. */
export function createTransport(server: grpc.Server, options: TransportOptions): Transport {
  const { tlsCertsDir, maxConnectionAge, logger } = options
  const accept = tlsCertsDir === undefined ? admit : mutualTls(tlsCertsDir, logger, admit)
  // TLS has ended by the time that gRPC gets a connection.
  const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure())
  const http2 = http2ServerOf(server)
  const sockets = new Set<Socket>()
  const sessions = new Map<ServerHttp2Session, Connection>()
  let openStreams = 0

  const listener = createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 60_000 }, (socket) => {
    sockets.add(socket.on('close', () => sockets.delete(socket)))
    accept(socket)
  })
  listener.once('listening', () =>
    listener.on('error', (error) => logger.error('cannot accept a connection', { error })),
  )

  http2.updateSettings({ initialWindowSize: STREAM_WINDOW })
  http2.on('stream', (stream) => {
    openStreams++
    stream.once('close', () => --openStreams === 0 && http2.emit(IDLE))
  })

  function admit(socket: Socket): void {
    // A handshake can end after the drain has begun. No client sends a call before it has heard from HTTP/2.
    if (!listener.listening) return void socket.destroy()
    const connection = new Connection(socket)
    http2.once('session', (session) => {
      session.setLocalWindowSize(CONNECTION_WINDOW)
      sessions.set(session, connection)
      // Crossplane looks for new replicas only when one of its connections ends.
      const lifeMs = maxConnectionAge * 1000 * (1 + AGE_JITTER * (2 * Math.random() - 1))
      const timer = setTimeout(() => connection.retire(session), lifeMs).unref()
      session.once('close', () => {
        clearTimeout(timer)
        sessions.delete(session)
      })
    })
    injector.injectConnection(connection)
  }

  async function drain(): Promise<void> {
    const closed = new Promise((resolve) => listener.close(resolve))
    await Promise.all([...sessions].map(([session, connection]) => connection.retire(session)))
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
