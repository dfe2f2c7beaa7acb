import { constants } from 'node:crypto'
import type { Socket } from 'node:net'
import { createServer, type SecureContextOptions, type TLSSocket } from 'node:tls'
import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../errors.ts'
import type { Logger } from '../logger.ts'
import { reasonToRefuse } from '../peer-trust.ts'
import { type CertificateFiles, checkCertificates, readCertificates } from './certificates.ts'

/**
 * Gives a function that makes the TLS handshake on a new connection. Only a trusted client reaches `admit`. The files in
 * the folder may be replaced while the server runs.
 */
export function mutualTls(folder: string, logger: Logger, admit: (socket: TLSSocket) => void): (plain: Socket) => void {
  let files = readCertificates(folder)
  let authorities = checkCertificates(folder, files)
  let lastProblem: string | undefined

  const logFailure = (problem: string) =>
    // A TCP probe hangs up without a word, every few seconds.
    logger[problem === 'socket hang up' ? 'debug' : 'warn']('TLS handshake failed', { problem })

  const options = { ...contextOf(files), ALPNProtocols: ['h2'], requestCert: true, rejectUnauthorized: false }
  const server = createServer(options, (socket) => {
    // Renegotiation could bring a certificate that nobody checks.
    socket.disableRenegotiation()
    const problem = reasonToRefuse(socket, 'client', authorities)
    if (problem === undefined) return admit(socket)
    logFailure(problem)
    socket.destroy()
  })
  server.on('tlsClientError', (error: Error & { reason?: string }) => logFailure(error.reason ?? messageOf(error)))

  /**
   * Connections are few and long-lived, so reading three small files for each costs less than watching them, and
   * cannot miss the symlink swap by which Kubernetes updates a Secret.
   */
  function reload(): void {
    try {
      const latest = readCertificates(folder)
      if (isDeepStrictEqual(latest, files)) return
      const latestAuthorities = checkCertificates(folder, latest)
      server.setSecureContext(contextOf(latest))
      files = latest
      authorities = latestAuthorities
      lastProblem = undefined
      logger.info('certificates reloaded')
    } catch (error) {
      // Most likely a rotation that is half done.
      const problem = messageOf(error)
      if (problem !== lastProblem) logger.warn('keeping the previous certificates', { problem })
      lastProblem = problem
    }
  }

  return (plain) => {
    reload()
    server.emit('connection', plain)
  }
}

function contextOf(files: CertificateFiles): SecureContextOptions {
  // Without tickets no session is resumed, so each connection shows a certificate to the CA that is trusted now.
  return { ...files, minVersion: 'TLSv1.2', secureOptions: constants.SSL_OP_NO_TICKET }
}
