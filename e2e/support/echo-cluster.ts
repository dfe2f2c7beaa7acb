import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import net from 'node:net'
import { onTestFinished } from 'vitest'
import type { Identity } from './certificates.ts'

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server: net.Server): Promise<number> {
  const sockets = new Set<net.Socket>()
  server.on('connection', (socket) => sockets.add(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return (server.address() as net.AddressInfo).port
}

/** A server that answers with who the caller says it is. With no identity it speaks plain HTTP. */
export async function startEchoCluster(identity?: Identity) {
  const cluster = {
    port: 0,
    paths: [] as string[],
    /** Each of these answers one request in the server's place. */
    interruptions: [] as http.RequestListener[],
  }
  const answer: http.RequestListener = (request, response) => {
    // Some builds of kubectl ask this before every command.
    if (request.url.startsWith('/version')) return response.end('{}')
    cluster.paths.push(request.url)
    response.setHeader('content-type', 'application/json')
    if (cluster.interruptions.length > 0) return cluster.interruptions.shift()(request, response)
    const impersonation = Object.entries(request.headersDistinct)
      .filter(([name]) => name.startsWith('impersonate-'))
      .map(([name, values]) => [decodeURIComponent(name), values.map((it) => Buffer.from(it, 'latin1').toString())])
    const certificate = request.socket.authorized ? request.socket.getPeerCertificate().subject.CN : undefined
    const { authorization } = request.headers
    response.end(JSON.stringify({ authorization, certificate, ...Object.fromEntries(impersonation) }))
  }
  const tls = { ...identity, requestCert: true, rejectUnauthorized: false }
  cluster.port = await listen(identity ? https.createServer(tls, answer) : http.createServer(answer))
  return cluster
}

/** A proxy that takes every caller to `port` on loopback, whatever they ask for, and notes what that was. */
export async function startProxy(port: number, identity?: Identity) {
  const asked: string[] = []
  const server = identity ? https.createServer(identity) : http.createServer()
  server.on('request', (request, response) => {
    asked.push(request.url)
    response.end('{}')
  })
  server.on('connect', ({ url, headers }, socket) => {
    asked.push([url, headers['proxy-authorization']].join(' ').trim())
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    tunnel(socket, port)
  })
  return { asked, address: `127.0.0.1:${await listen(server)}` }
}

/** The same for SOCKS5, with no password and for names only (RFC 1928). */
export async function startSocksProxy(port: number) {
  const asked: string[] = []
  const server = net.createServer(async (socket) => {
    await once(socket, 'data')
    socket.write(Uint8Array.of(5, 0))
    const [request] = await once(socket, 'data')
    asked.push(request.subarray(5, -2).toString())
    socket.write(Uint8Array.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0))
    tunnel(socket, port)
  })
  return { asked, address: `127.0.0.1:${await listen(server)}` }
}

function tunnel(socket, port: number): void {
  const upstream = net.connect(port, '127.0.0.1').on('error', () => socket.destroy())
  socket
    .on('error', () => upstream.destroy())
    .pipe(upstream)
    .pipe(socket)
}
