import { X509Certificate } from 'node:crypto'
import type { TLSSocket } from 'node:tls'

/** The extended key usages `clientAuth` and `serverAuth`. */
const USAGES = { client: '1.3.6.1.5.5.7.3.2', server: '1.3.6.1.5.5.7.3.1' }

/**
 * Why the other end of a finished handshake must be refused, or `undefined` if it may stay. The socket must have been
 * made with `rejectUnauthorized: false`, and nothing may be read from it or written to it before this is asked.
 *
 * Crossplane gives its CA and every leaf the same subject, and no authority key id. OpenSSL takes such a leaf for
 * self-signed without trying the CA's key. For that one verdict the checks are made here.
 */
export function reasonToRefuse(
  socket: TLSSocket,
  role: keyof typeof USAGES,
  authorities: readonly X509Certificate[],
): string | undefined {
  const leaf = socket.getPeerX509Certificate()
  // First, because Node calls a resumed session authorized even when it never had a certificate.
  if (!leaf) return `the ${role} sent no certificate`
  if (socket.authorized) return undefined

  const refusal = (problem: string) => `the ${role}'s certificate ${problem}`
  // The verdict of OpenSSL is the last problem that it found, so the plainer ones are looked for first.
  if (!isInDate(leaf)) return refusal(`is valid only from ${leaf.validFrom} to ${leaf.validTo}`)
  const verdict = String(socket.authorizationError)
  if (verdict !== 'DEPTH_ZERO_SELF_SIGNED_CERT' && verdict !== 'INVALID_PURPOSE')
    return refusal(`fails with ${verdict}`)
  if (leaf.ca) return refusal('is that of a CA')
  if (verdict === 'INVALID_PURPOSE' || !leaf.keyUsage?.includes(USAGES[role])) return refusal(`is not for a ${role}`)

  // `checkIssued` compares only names, which are the same in every installation. The signature tells them apart.
  const issuers = authorities.filter((each) => each.ca && leaf.checkIssued(each) && leaf.verify(each.publicKey))
  if (issuers.length === 0) return refusal('is not signed by a trusted CA')
  return issuers.some(isInDate) ? undefined : refusal('is signed by a CA that is out of date')
}

/** Every certificate of a PEM file, which holds two CAs while one replaces the other. */
export function parseAuthorities(pem: string): X509Certificate[] {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [pem]
  return blocks.map((block) => new X509Certificate(block))
}

function isInDate({ validFrom, validTo }: X509Certificate): boolean {
  const now = Date.now()
  return Date.parse(validFrom) <= now && now <= Date.parse(validTo)
}
