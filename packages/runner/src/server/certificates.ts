import { createPrivateKey, X509Certificate } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import grpc from '@grpc/grpc-js'
import { messageOf } from '../errors.ts'
import type { Logger } from '../logger.ts'

type Certificates = ReturnType<typeof readCertificates>

/** Mutual TLS from a folder whose files may be replaced while the server runs. */
export class FolderCredentials extends grpc.ServerCredentials {
  readonly #folder: string
  readonly #logger: Logger
  #current: Certificates
  #lastProblem: string | undefined

  constructor(folder: string, logger: Logger) {
    const certificates = readCertificates(folder)
    check(folder, certificates)
    super({ requestCert: true, rejectUnauthorized: true }, certificates)
    this.#folder = folder
    this.#logger = logger
    this.#current = certificates
  }

  /**
   * Call this before each handshake. Connections are few and long-lived, so reading three small files for each costs
   * less than watching them, and cannot miss the symlink swap by which Kubernetes updates a Secret.
   */
  refresh(): void {
    try {
      const certificates = readCertificates(this.#folder)
      if (isDeepStrictEqual(certificates, this.#current)) return
      check(this.#folder, certificates)
      this.updateSecureContextOptions(certificates)
      this.#current = certificates
      this.#lastProblem = undefined
      this.#logger.info('certificates reloaded')
    } catch (error) {
      // Most likely a rotation that is half done.
      const problem = messageOf(error)
      if (problem !== this.#lastProblem) this.#logger.warn('keeping the previous certificates', { problem })
      this.#lastProblem = problem
    }
  }

  _equals(other: grpc.ServerCredentials): boolean {
    return other === this
  }
}

function readCertificates(folder: string) {
  const read = (name: string) => {
    try {
      return readFileSync(join(folder, name), 'utf8')
    } catch (error) {
      throw new Error(`cannot read the TLS certificates: ${messageOf(error)}`, { cause: error })
    }
  }
  return { ca: read('ca.crt'), cert: read('tls.crt'), key: read('tls.key'), minVersion: 'TLSv1.2' } as const
}

/** Node takes an empty `ca` to mean the public authorities, which would let in anyone with a certificate. */
function check(folder: string, { ca, cert, key }: Certificates): void {
  const parse = <T>(name: string, kind: string, read: () => T): T => {
    try {
      return read()
    } catch (error) {
      throw new Error(`${join(folder, name)} holds no PEM ${kind}`, { cause: error })
    }
  }
  parse('ca.crt', 'certificate', () => new X509Certificate(ca))
  const certificate = parse('tls.crt', 'certificate', () => new X509Certificate(cert))
  if (!certificate.checkPrivateKey(parse('tls.key', 'private key', () => createPrivateKey(key)))) {
    throw new Error(`${join(folder, 'tls.key')} is not the key of ${join(folder, 'tls.crt')}`)
  }
}
