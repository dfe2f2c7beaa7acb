import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { sortingKeys } from '@crossweave/resource'

export const MEDIA_TYPES = {
  index: 'application/vnd.oci.image.index.v1+json',
  manifest: 'application/vnd.oci.image.manifest.v1+json',
  config: 'application/vnd.oci.image.config.v1+json',
  layer: 'application/vnd.oci.image.layer.v1.tar+gzip',
  dockerLayer: 'application/vnd.docker.image.rootfs.diff.tar.gzip',
}

export interface Descriptor {
  mediaType: string
  digest: string
  size: number
  annotations?: Record<string, string>
  platform?: { os: string; architecture: string; variant?: string }
}

/** Bytes, and what a manifest says of them. */
export interface Blob {
  descriptor: Descriptor
  bytes: Uint8Array
}

export interface ImageConfig {
  os: string
  architecture: string
  variant?: string
  config?: {
    Entrypoint?: string[] | null
    Env?: string[] | null
    Labels?: Record<string, string> | null
    [setting: string]: unknown
  }
  /** The digest of each layer before it is compressed. */
  rootfs: { type: 'layers'; diff_ids: string[] }
  history?: object[]
}

export interface Image {
  config: ImageConfig
  layers: Blob[]
}

export function digestOf(bytes: Uint8Array): string {
  return `sha256:${createHash('sha256').update(bytes).digest('hex')}`
}

export function blobOf(mediaType: string, bytes: Uint8Array): Blob {
  return { descriptor: { mediaType, digest: digestOf(bytes), size: bytes.length }, bytes }
}

/** Keys are sorted, as tools that copy a base image each write its config in an order of their own. */
export function jsonBlob(mediaType: string, value: object): Blob {
  return blobOf(mediaType, Buffer.from(JSON.stringify(value, sortingKeys)))
}

/** Where an OCI layout keeps a blob. */
export function blobPath({ digest }: Pick<Descriptor, 'digest'>): string {
  if (!/^sha256:[0-9a-f]{64}$/.test(digest)) throw new Error(`"${digest}" is not a SHA-256 digest`)
  return `blobs/${digest.replace(':', '/')}`
}

export function readJson<T>(file: string): T {
  return JSON.parse(readFileSync(file, 'utf8')) as T
}

export function platformOf({ os, architecture }: { os: string; architecture: string }): string {
  return `${os}/${architecture}`
}
