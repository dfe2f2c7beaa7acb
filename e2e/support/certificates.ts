import { KeyObject, randomBytes, webcrypto } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { join } from 'node:path'
import * as x509 from '@peculiar/x509'

/** PEM text, in the shape that `connect` takes as `tls`. */
export interface Identity {
  ca: string
  cert: string
  key: string
}

export interface Authority {
  ca: string
  /** A certificate for a server or a client, valid for these host names and IP addresses. */
  issue(hosts?: string[]): Promise<Identity>
}

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }
const DAY = 24 * 60 * 60 * 1000

/** A throwaway certificate authority. It needs no openssl, so tests run wherever Node does. */
export async function createAuthority(): Promise<Authority> {
  const keys = await generateKeys()
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...validity(),
    name: `CN=Test CA ${randomBytes(4).toString('hex')}`,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  })
  const ca = `${root.toString('pem')}\n`

  async function issue(hosts = ['localhost', '127.0.0.1']): Promise<Identity> {
    const { publicKey, privateKey } = await generateKeys()
    const certificate = await x509.X509CertificateGenerator.create({
      ...validity(),
      subject: `CN=${hosts[0]}`,
      issuer: root.subject,
      publicKey,
      signingKey: keys.privateKey,
      extensions: [
        new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value }))),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth, x509.ExtendedKeyUsage.clientAuth]),
      ],
    })
    const key = KeyObject.from(privateKey).export({ type: 'pkcs8', format: 'pem' }).toString()
    return { ca, cert: `${certificate.toString('pem')}\n`, key }
  }

  return { ca, issue }
}

/** Writes `ca.crt`, `tls.crt` and `tls.key` as Crossplane mounts them, and returns the folder. */
export function writeIdentity(folder: string, { ca, cert, key }: Identity): string {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'ca.crt'), ca)
  writeFileSync(join(folder, 'tls.crt'), cert)
  writeFileSync(join(folder, 'tls.key'), key)
  return folder
}

function generateKeys() {
  return webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])
}

function validity() {
  return { notBefore: new Date(Date.now() - DAY), notAfter: new Date(Date.now() + DAY), signingAlgorithm: ALGORITHM }
}
