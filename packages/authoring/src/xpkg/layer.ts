import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { compare } from '@crossweave/resource'
import { create } from 'tar'
import { type Blob, blobOf, digestOf, type Image, MEDIA_TYPES } from './oci.ts'
import { withScratch } from './scratch.ts'

export interface Layer extends Blob {
  diffId: string
}

/** Where gzip notes the system that it ran on, and the value for "unknown". */
const GZIP_SYSTEM = { offset: 9, unknown: 255 }

/** A layer of all that is in `root`. */
export function layerOf(root: string): Promise<Layer> {
  return withScratch(async (scratch) => {
    const file = join(scratch, 'layer.tar')
    writeTar(file, root)
    return compressed(readFileSync(file))
  })
}

export function compressed(tar: Uint8Array): Layer {
  const bytes = gzipSync(tar)
  bytes[GZIP_SYSTEM.offset] = GZIP_SYSTEM.unknown
  return { ...blobOf(MEDIA_TYPES.layer, bytes), diffId: digestOf(tar) }
}

export function withLayers({ config, layers }: Image, added: Layer[]): Image {
  const diff_ids = [...config.rootfs.diff_ids, ...added.map(({ diffId }) => diffId)]
  const history = config.history && [...config.history, ...added.map(() => ({ created_by: 'crossweave' }))]
  return { config: { ...config, rootfs: { type: 'layers', diff_ids }, history }, layers: [...layers, ...added] }
}

/** No owners, times or umask, so that the same files give the same digest, and uid 2000 can read but not write. */
export function writeTar(file: string, root: string): void {
  create(
    {
      file,
      cwd: root,
      sync: true,
      strict: true,
      portable: true,
      noDirRecurse: true,
      mtime: new Date(0),
      onWriteEntry({ stat, type }) {
        if (stat) stat.mode = type !== 'File' || stat.mode & 0o100 ? 0o755 : 0o644
      },
    },
    pathsIn(root, ''),
  )
}

function pathsIn(root: string, folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true })
    .sort((a, b) => compare(a.name, b.name))
    .flatMap((entry) => {
      const path = folder + entry.name
      return entry.isDirectory() ? [path, ...pathsIn(root, `${path}/`)] : [path]
    })
}
