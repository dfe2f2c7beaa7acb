import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import { dirname, join } from 'node:path'
import type { ModuleSource } from '@crossweave/composite/host'
import { MAX_MODULE_BYTES, MIB } from '../limits.ts'
import { createLookup, type ImportKind, isInPackage } from './lookup.ts'
import { moduleSource } from './module-source.ts'

const MAX_CACHED_BYTES = 64 * MIB

/** Modules in the --module-path folders. Their ids are their paths. */
export class DiskStore {
  readonly #folders: readonly string[]
  readonly #lookup = createLookup(fs)
  // An npm package may have hundreds of files, too many to resolve and read anew on each call.
  readonly #packageLinks = new Map<string, string>()
  readonly #packageFiles = new Map<string, { stamp: string; module: ModuleSource }>()
  #cachedBytes = 0

  constructor(folders: readonly string[]) {
    this.#folders = folders
  }

  /** Every file that the specifier names when no importer places it. */
  findAll(specifier: string, kind: ImportKind): string[] {
    const paths = this.#folders.flatMap((from) =>
      [from, join(from, 'node_modules')].map((within) => this.#lookup({ specifier, kind, from, within })),
    )
    const found = paths.filter((path) => path !== undefined)
    return [...new Map(found.map((path) => [fs.realpathSync.native(path), settle(path)])).values()]
  }

  /** The file that Node would give this importer. */
  findFrom(importer: string, specifier: string, kind: ImportKind): string | undefined {
    const key = `${kind} ${importer}\0${specifier}`
    const linked = this.#packageLinks.get(key)
    if (linked && fs.existsSync(linked)) return linked
    const found = this.#lookup({ specifier, kind, from: dirname(importer), within: 'node_modules' })
    const path = found && settle(found)
    if (path && isInPackage(importer)) this.#packageLinks.set(key, path)
    return path
  }

  read(path: string): ModuleSource {
    const { size, ctimeMs, ino } = fs.statSync(path)
    const stamp = `${size} ${ctimeMs} ${ino}`
    const cached = this.#packageFiles.get(path)
    if (cached?.stamp === stamp) return cached.module
    if (cached) this.#forgetPackages()

    if (size > MAX_MODULE_BYTES)
      throw new Error(`${path} is over the limit of ${MAX_MODULE_BYTES / MIB} MiB for a module`)
    if (path.endsWith('.node')) throw new Error(`${path} is a native addon: name its package with --native-module`)
    const bytes = fs.readFileSync(path)
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text`)
    const module = moduleSource(path, bytes.toString())
    if (isInPackage(path)) {
      if (this.#cachedBytes > MAX_CACHED_BYTES) this.#forgetPackages()
      this.#cachedBytes += size
      this.#packageFiles.set(path, { stamp, module })
    }
    return module
  }

  #forgetPackages(): void {
    this.#packageLinks.clear()
    this.#packageFiles.clear()
    this.#cachedBytes = 0
  }
}

/** pnpm's packages find their dependencies by real path, but the real paths of a mounted ConfigMap come and go. */
function settle(path: string): string {
  return isInPackage(path) ? fs.realpathSync.native(path) : path
}
