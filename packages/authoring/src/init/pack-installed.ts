import { cpSync, existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { layerOf } from '../xpkg/layer.ts'
import { withScratch } from '../xpkg/scratch.ts'
import { SCOPE, TARBALLS_FOLDER } from './tarballs.ts'

export interface Packed {
  /** By file name. */
  tarballs: Map<string, Uint8Array>
  /** The project's dependency on the first package, which brings in the rest. */
  packages: Record<string, string>
}

interface Manifest {
  name: string
  files: string[]
  dependencies?: Record<string, string>
}

/**
 * Packs the built package that holds `file`, and all of ours that it depends on. The tarballs name each other by file,
 * so npm installs one copy of each and never asks a registry for them.
 */
export async function packInstalled(file: string): Promise<Packed> {
  const first = packageHolding(file)
  // In a checkout, the one licence is at the root.
  const licence = [first, join(first, '../..')].map((folder) => join(folder, 'LICENSE')).find(existsSync)
  const tarballs = new Map<string, Uint8Array>()
  const tarballNames = new Map<string, string>()

  async function pack(folder: string): Promise<string> {
    const manifest = manifestIn(folder)
    const known = tarballNames.get(manifest.name)
    if (known) return known
    const { resolve } = createRequire(join(folder, 'package.json'))
    const dependencies = { ...manifest.dependencies }
    for (const name of Object.keys(dependencies).filter((each) => each.startsWith(SCOPE))) {
      dependencies[name] = `file:${await pack(packageHolding(resolve(name)))}`
    }
    const { bytes, descriptor } = await archive(folder, { ...manifest, dependencies }, licence)
    // npm holds a file to the checksum in the lockfile, so other content needs another name.
    const tarballName = `${manifest.name.replace(SCOPE, '')}-${descriptor.digest.slice(-12)}.tgz`
    tarballNames.set(manifest.name, tarballName)
    tarballs.set(tarballName, bytes)
    return tarballName
  }

  return { tarballs, packages: { [manifestIn(first).name]: `file:${TARBALLS_FOLDER}/${await pack(first)}` } }
}

function archive(folder: string, manifest: Manifest, licence: string | undefined) {
  return withScratch((scratch) => {
    const root = join(scratch, 'package')
    for (const name of [...manifest.files, 'README.md'])
      cpSync(join(folder, name), join(root, name), { recursive: true })
    if (licence) cpSync(licence, join(root, 'LICENSE'))
    writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
    return layerOf(scratch)
  })
}

function packageHolding(path: string): string {
  if (existsSync(join(path, 'package.json'))) return realpathSync(path)
  if (dirname(path) === path) throw new Error('this copy of Crossweave has no package.json')
  return packageHolding(dirname(path))
}

function manifestIn(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}
