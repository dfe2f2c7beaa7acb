// What Crossplane and an API server choose for a new object, worked out so that equal runs give equal output.
import { createHash } from 'node:crypto'
import type { ObjectKey } from './object.ts'

const HASH_LENGTH = 12
const MAX_PREFIX = 63 - HASH_LENGTH

/** The time that `crossplane render` prints. */
export const FIXED_TIME = '2024-01-01T00:00:00Z'

/** The version 5 UUID that `crossplane render` gives an XR with no uid. */
export function stableUid({ apiVersion, kind, namespace = '', name }: ObjectKey): string {
  const hash = createHash('sha1').update(Buffer.alloc(16))
  const bytes = hash.update(`${apiVersion}, Kind=${kind}\0${namespace}\0${name}`).digest()
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x50, 6)
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8)
  return bytes.toString('hex', 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
}

/** The name that Crossplane generates for the resource with this key. */
export function generatedName(generateName: string, xrUid: string | undefined, key: string): string {
  const prefix = generateName.endsWith('-') ? generateName : `${generateName}-`
  const fitted = prefix.length > MAX_PREFIX ? `${prefix.slice(0, MAX_PREFIX - 1)}-` : prefix
  return fitted + createHash('sha256').update(`${xrUid}${key}`).digest('hex').slice(0, HASH_LENGTH)
}
