import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Fills a folder. An object is written as JSON, and `-> path` makes a link. */
export function writeTree(folder: string, files: Record<string, string | Uint8Array | object>): string {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name)
    mkdirSync(dirname(path), { recursive: true })
    if (typeof content === 'string' && content.startsWith('-> ')) symlinkSync(content.slice(3), path)
    else if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(path, content)
    else writeFileSync(path, JSON.stringify(content))
  }
  return folder
}

/** A base with no Node in it, as `docker save` writes one, for tests that run an image's files with their own Node. */
export function writeEmptyBase(folder: string, architecture: string): string {
  const layer = Buffer.alloc(1024)
  const rootfs = { type: 'layers', diff_ids: [`sha256:${createHash('sha256').update(layer).digest('hex')}`] }
  const files = {
    'layer.tar': layer,
    'config.json': { os: 'linux', architecture, config: { Entrypoint: ['/nodejs/bin/node'] }, rootfs },
    'manifest.json': [{ Config: 'config.json', Layers: ['layer.tar'] }],
  }
  execFileSync('tar', ['-cf', 'base.tar', ...Object.keys(files)], { cwd: writeTree(folder, files) })
  return join(folder, 'base.tar')
}

/** Unpacks the first image of an OCI archive into `root` with the system's tar, and gives its config. */
export function unpackImage(archive: string, layout: string, root: string) {
  execFileSync('tar', ['-xf', archive, '-C', layout])
  const blob = ({ digest }) => join(layout, 'blobs', ...digest.split(':'))
  const read = (file) => JSON.parse(readFileSync(file, 'utf8'))
  let manifest = read(join(layout, 'index.json'))
  while (manifest.manifests) manifest = read(blob(manifest.manifests[0]))
  for (const layer of manifest.layers) execFileSync('tar', ['-xf', blob(layer), '-C', root])
  return read(blob(manifest.config))
}
