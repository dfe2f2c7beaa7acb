import { KeyObject, webcrypto } from 'node:crypto'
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

interface Changes {
  /** Days from now. */
  from?: number
  until?: number
  subject?: string
}

export interface Authority {
  ca: string
  /** The CA's own certificate and key. */
  itself: Identity
  server(changes?: Changes & { hosts?: string[] }): Promise<Identity>
  client(changes?: Changes & { selfSigned?: boolean }): Promise<Identity>
}

const ALGORITHM = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 2048,
  publicExponent: Uint8Array.of(1, 0, 1),
}
const SUBJECT = 'C=Earth, ST=Earth, L=Earth, O=Crossplane, CN=Crossplane'
const DAY = 24 * 60 * 60 * 1000
const { digitalSignature, keyEncipherment, dataEncipherment, keyCertSign, cRLSign } = x509.KeyUsageFlags

/**
 * A throwaway CA that issues certificates as Crossplane does: one subject and one serial number for the CA and every
 * leaf, no authority key id, and one purpose for each leaf. The cluster suite compares them with real ones.
 */
export async function createAuthority(rootChanges: Changes = {}): Promise<Authority> {
  const keys = await generateKeys()
  const root = await sign(keys.publicKey, keys.privateKey, rootChanges, [
    new x509.KeyUsagesExtension(keyCertSign | cRLSign, true),
    new x509.BasicConstraintsExtension(true, undefined, true),
    await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    namesExtension(['crossplane-root-ca']),
  ])

  async function issue(usage: x509.ExtendedKeyUsage, hosts: string[], changes): Promise<Identity> {
    const { publicKey, privateKey } = await generateKeys()
    const cert = await sign(publicKey, changes.selfSigned ? privateKey : keys.privateKey, changes, [
      new x509.KeyUsagesExtension(digitalSignature | keyEncipherment | dataEncipherment, true),
      new x509.ExtendedKeyUsageExtension([usage]),
      new x509.BasicConstraintsExtension(false, undefined, true),
      namesExtension(hosts),
    ])
    return { ca: root, cert, key: pemOf(privateKey) }
  }

  return {
    ca: root,
    itself: { ca: root, cert: root, key: pemOf(keys.privateKey) },
    server: ({ hosts = ['localhost', '127.0.0.1'], ...changes } = {}) =>
      issue(x509.ExtendedKeyUsage.serverAuth, hosts, changes),
    client: (changes = {}) => issue(x509.ExtendedKeyUsage.clientAuth, ['crossplane.crossplane-system'], changes),
  }
}

/** Writes `ca.crt`, `tls.crt` and `tls.key` as Crossplane mounts them, and returns the folder. */
export function writeIdentity(folder: string, { ca, cert, key }: Identity): string {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'ca.crt'), ca)
  writeFileSync(join(folder, 'tls.crt'), cert)
  writeFileSync(join(folder, 'tls.key'), key)
  return folder
}

async function sign(publicKey, signingKey, { from = -1, until = 1, subject = SUBJECT }: Changes, extensions) {
  const certificate = await x509.X509CertificateGenerator.create({
    serialNumber: '07e6',
    subject,
    issuer: SUBJECT,
    notBefore: new Date(Date.now() + from * DAY),
    notAfter: new Date(Date.now() + until * DAY),
    signingAlgorithm: ALGORITHM,
    publicKey,
    signingKey,
    extensions,
  })
  return `${certificate.toString('pem')}\n`
}

const generateKeys = () => webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify'])

const pemOf = (key) => KeyObject.from(key).export({ type: 'pkcs1', format: 'pem' }).toString()

const namesExtension = (hosts: string[]) =>
  new x509.SubjectAlternativeNameExtension(hosts.map((value) => ({ type: isIP(value) ? 'ip' : 'dns', value })))
