import { execFileSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { findProgram } from './programs.js'

/**
 * Fills a folder with `ca.crt`, and a `tls.crt` and `tls.key` from that authority for a client or a server on
 * loopback. Returns the folder.
 */
export function loopbackCertificate(folder: string): string {
  mkdirSync(folder, { recursive: true })
  const issue = (name: string, ...args: string[]) => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes', '-keyout', `${name}.key`]
    const request = ['req', '-x509', '-days', '2', '-subj', `/CN=${name}`, '-out', `${name}.crt`, ...key, ...args]
    execFileSync(findProgram('openssl'), request, { cwd: folder, stdio: 'pipe' })
  }
  issue('ca')
  const extensions = [
    'basicConstraints=CA:FALSE',
    'extendedKeyUsage=serverAuth,clientAuth',
    'subjectAltName=IP:127.0.0.1,DNS:localhost',
  ]
  issue('tls', '-CA', 'ca.crt', '-CAkey', 'ca.key', ...extensions.flatMap((extension) => ['-addext', extension]))
  return folder
}
