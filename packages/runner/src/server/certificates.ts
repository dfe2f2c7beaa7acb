import { createPrivateKey, X509Certificate } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf } from '../errors.ts'
import { parseAuthorities } from '../peer-trust.ts'

export interface CertificateFiles {
  ca: string
  cert: string
  key: string
}

export function readCertificates(folder: string): CertificateFiles {
  const read = (name: string) => {
    try {
      return readFileSync(join(folder, name), 'utf8')
    } catch (error) {
      throw new Error(`cannot read the TLS certificates: ${messageOf(error)}`, { cause: error })
    }
  }
  return { ca: read('ca.crt'), cert: read('tls.crt'), key: read('tls.key') }
}

/**
 * Checks that the files fit together, and gives the CAs. Node takes an empty `ca` to mean the public authorities, which
 * would let in anyone with a certificate.
 */
export function checkCertificates(folder: string, { ca, cert, key }: CertificateFiles): X509Certificate[] {
  const parse = <T>(name: string, kind: string, read: () => T): T => {
    try {
      return read()
    } catch (error) {
      throw new Error(`${join(folder, name)} holds no PEM ${kind}`, { cause: error })
    }
  }
  const authorities = parse('ca.crt', 'certificate', () => parseAuthorities(ca))
  const certificate = parse('tls.crt', 'certificate', () => new X509Certificate(cert))
  if (!certificate.checkPrivateKey(parse('tls.key', 'private key', () => createPrivateKey(key)))) {
    throw new Error(`${join(folder, 'tls.key')} is not the key of ${join(folder, 'tls.crt')}`)
  }
  return authorities
}
