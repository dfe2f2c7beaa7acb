import { X509Certificate } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { createSecureContext } from 'node:tls'

export interface KeyPair {
  cert: string
  key: string
}

/** The text of a setting that is either a path under `key`, or base64 under `key-data`. `label` names the fields. */
export function readPem(label: string, fields: Record<string, unknown>, key: string): string | undefined {
  const [path, data] = [fields[key], fields[`${key}-data`]] as (string | undefined)[]
  if (path && data) throw new Error(`${label} has both ${key} and ${key}-data`)
  if (data) return Buffer.from(data, 'base64').toString()
  return path ? readNamedFile(label, key, path) : undefined
}

/** Reads the file that a setting names. Errors leave the path out, as it may be a secret pasted into the wrong field. */
export function readNamedFile(label: string, key: string, path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw new Error(`cannot read the ${key} of ${label}: ${(error as NodeJS.ErrnoException).code}`)
  }
}

/** Node skips what is not a certificate, and would then blame the server. */
export function readAuthority(label: string, fields: Record<string, unknown>, key: string): string | undefined {
  const pem = readPem(label, fields, key)
  try {
    if (pem !== undefined) new X509Certificate(pem)
    return pem
  } catch {
    throw new Error(`the ${key} of ${label} is not a PEM certificate`)
  }
}

export function checkedKeyPair(label: string, cert: string | undefined, key: string | undefined): KeyPair {
  if (!cert || !key) throw new Error(`${label} has a client certificate or its key, but not both`)
  try {
    createSecureContext({ cert, key })
    return { cert, key }
  } catch (error) {
    throw new Error(`${label} has an unusable client certificate or key: ${(error as Error).message}`)
  }
}
