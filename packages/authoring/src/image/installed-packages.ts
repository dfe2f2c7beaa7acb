import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { globSync } from 'tinyglobby'
import { displayPath, foldersUpFrom } from '../folders.ts'
import type { Cargo } from './cargo.ts'
import { namesIn, readPackageJson } from './package-json.ts'
import { isPrivate } from './private-files.ts'
import { isInstalled } from './trace.ts'

export interface InstalledPackage {
  /** Its real path. */
  folder: string
  manifest: JsonObject
  files: string[]
}

/** The script function gives classes its own copy of the first, and the second is a tool. */
const NEVER_LOADED = /^@crossweave\/(composite|cli)$/
/** Other packages' files, and the history of one that was installed from git. */
const UNREAD = ['node_modules/**', '**/.git/**']

/** The npm packages that a function needs. Each is carried whole, as it may read its own files in any way. */
export class InstalledPackages {
  readonly all = new Map<string, InstalledPackage>()
  readonly #cargo: Cargo
  readonly #addLinked: (folder: string) => void

  /** `addLinked` gets the packages of a workspace, which are working folders. */
  constructor(cargo: Cargo, addLinked: (folder: string) => void) {
    this.#cargo = cargo
    this.#addLinked = addLinked
  }

  add(path: string): void {
    const folder = this.#cargo.reach(path)
    if (this.all.has(folder)) return
    if (!isInstalled(folder)) {
      this.#addLinked(folder)
      return
    }
    const files = globSync('**', { cwd: folder, dot: true, ignore: UNREAD, followSymbolicLinks: false })
      .filter((file) => !isPrivate(join(folder, file)))
      .map((file) => this.#cargo.addFile(join(folder, file)))
    const manifest = readPackageJson(folder)
    this.all.set(folder, { folder, manifest, files })
    this.addDependenciesOf(folder, manifest, (name) => !NEVER_LOADED.test(name))
  }

  addDependenciesOf(folder: string, manifest: JsonObject, isWanted: (name: string) => boolean): void {
    const optional = namesIn(manifest, 'optionalDependencies')
    const required = namesIn(manifest, 'dependencies').filter((name) => !optional.includes(name))
    // An optional peer is often a development tool, such as TypeScript. If it is needed, something else depends on it.
    const isOptionalPeer = (name: string) => getField(manifest, ['peerDependenciesMeta', name, 'optional'])
    const peers = namesIn(manifest, 'peerDependencies').filter((name) => !isOptionalPeer(name))
    for (const name of [...required, ...optional, ...peers].filter(isWanted)) {
      const found = findPackage(name, folder)
      if (found) this.add(found)
      else if (required.includes(name)) {
        const file = displayPath(join(folder, 'package.json'))
        throw new InputError(`the dependency ${name} is not installed: run npm install or pnpm install`, { file })
      }
    }
  }

  /**
   * pnpm reaches an optional peer through a link of its own. Call this last, to keep those whose targets are carried.
   */
  linkOptionalPeers(): void {
    for (const { folder, manifest } of this.all.values()) {
      for (const name of namesIn(manifest, 'peerDependencies')) {
        const found = findPackage(name, folder)
        if (found && this.all.has(realpathSync(found))) this.#cargo.reach(found)
      }
    }
  }
}

/** Where Node finds a package from a folder, before links are followed. */
export function findPackage(name: string, from: string): string | undefined {
  return foldersUpFrom(from)
    .map((folder) => join(folder, 'node_modules', name))
    .find((folder) => existsSync(folder))
}
