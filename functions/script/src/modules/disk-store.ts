import { isUtf8 } from 'node:buffer'
import { realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { ModuleSource } from '@crossweave/composite/host'
import { LRUCache } from 'lru-cache'
import { MAX_MODULE_BYTES, MIB } from '../limits.ts'
import { createLookup, type ImportKind, isInPackage } from './lookup.ts'
import { moduleSource } from './module-source.ts'
import { type Answer, WatchedFiles } from './watched-files.ts'

const MAX_CACHED_BYTES = 64 * MIB
/** What is kept about a file besides its text. */
const FILE_BYTES = 4096
const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+(?=[\\/])/

interface KnownFile {
  module: Answer<ModuleSource>
  /** Where each of its imports leads. */
  links: Record<ImportKind, Map<string, Answer<string | undefined>>>
}

/** Modules in the --module-path folders. Their ids are their paths. */
export class DiskStore {
  readonly #folders: readonly string[]
  readonly #files = new WatchedFiles()
  readonly #lookup = createLookup(this.#files)
  readonly #unplaced = new LRUCache<string, Answer<string[]>>({ max: 1024 })
  readonly #known = new LRUCache<string, KnownFile>({
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: ({ module }) => FILE_BYTES + module.value.source.length,
  })

  constructor(folders: readonly string[]) {
    this.#folders = folders
  }

  /** Call before each run of a script, so that it sees every edit. */
  lookAgain(): void {
    this.#files.lookAgain()
  }

  /** Every file that the specifier names when no importer places it. */
  findAll(specifier: string, kind: ImportKind): string[] {
    const key = `${kind} ${specifier}`
    const answer = this.#files.answer(this.#unplaced.get(key), () => {
      const paths = this.#folders.flatMap((from) =>
        [from, join(from, 'node_modules')].map((within) => this.#lookup({ specifier, kind, from, within })),
      )
      const found = paths.filter((path) => path !== undefined)
      return [...new Map(found.map((path) => [realpathSync.native(path), settle(path)])).values()]
    })
    this.#unplaced.set(key, answer)
    return answer.value
  }

  /** The file that Node would give this importer. */
  findFrom(importer: string, specifier: string, kind: ImportKind): string | undefined {
    const links = this.#known.get(importer)?.links[kind]
    const answer = this.#files.answer(links?.get(specifier), () => {
      const found = this.#lookup({ specifier, kind, from: dirname(importer), within: 'node_modules' })
      return found && settle(found)
    })
    links?.set(specifier, answer)
    return answer.value
  }

  read(path: string): ModuleSource {
    const known = this.#known.get(path)
    const module = this.#files.answer(known?.module, () => this.#read(path))
    if (module !== known?.module) this.#known.set(path, { module, links: { import: new Map(), require: new Map() } })
    return module.value
  }

  #read(path: string): ModuleSource {
    if (this.#files.statSync(path).size > MAX_MODULE_BYTES)
      throw new Error(`${path} is over the limit of ${MAX_MODULE_BYTES / MIB} MiB for a module`)
    if (path.endsWith('.node')) throw new Error(`${path} is a native addon: name its package with --native-module`)
    const bytes = this.#files.readFileSync(path)
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text`)
    return { ...moduleSource(path, bytes.toString()), isPure: this.#isPure(path) }
  }

  #isPure(path: string): boolean {
    const [folder] = PACKAGE_FOLDER.exec(path) ?? []
    if (folder === undefined) return false
    const manifest = join(folder, 'package.json')
    if (!this.#files.has(manifest)) return false
    return JSON.parse(new TextDecoder().decode(this.#files.readFileSync(manifest))).sideEffects === false
  }
}

/** pnpm's packages find their dependencies by real path, but the real paths of a mounted ConfigMap come and go. */
function settle(path: string): string {
  return isInPackage(path) ? realpathSync.native(path) : path
}
