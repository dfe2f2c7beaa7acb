import { posix } from 'node:path'
import type { ModuleSource } from '@crossweave/composite/host'
import type { ClusterFile, ClusterModules } from './cluster-modules.ts'
import { createLookup, EXTENSIONS, type ImportKind, type Lookup } from './lookup.ts'
import { moduleSource } from './module-source.ts'

const ROOT = '/cluster'
const ID_PREFIX = 'cluster:'

/** The watched objects' files as one tree in memory. Their ids are such as `cluster:acme/network.ts`. */
export class ClusterStore {
  readonly modules: ClusterModules
  /** By the name that imports them, which is the path without its extension or a final `/index`. */
  readonly #rivals: Map<string, ClusterFile[]> = new Map()
  readonly #files = new Map<string, ClusterFile>()
  readonly #lookup: Lookup

  constructor(modules: ClusterModules) {
    this.modules = modules
    const folders = new Set(['/', ROOT])
    for (const file of modules.files) {
      const path = `${ROOT}/${file.path}`
      this.#files.set(path, file)
      for (let up = posix.dirname(path); !folders.has(up); up = posix.dirname(up)) folders.add(up)
      const name = importName(file.path)
      this.#rivals.set(name, [...(this.#rivals.get(name) ?? []), file])
    }
    const missing = Object.assign(new Error('no such file'), { code: 'ENOENT' })
    this.#lookup = createLookup({
      statSync: (path) => {
        const [isFile, isDirectory] = [this.#files.has(path), folders.has(path.replace(/(?<=.)\/$/, ''))]
        if (!isFile && !isDirectory) throw missing
        return { isFile: () => isFile, isDirectory: () => isDirectory }
      },
      readFileSync: (path) => {
        const file = this.#files.get(path)
        if (!file) throw missing
        return Buffer.from(file.source ?? '')
      },
    })
  }

  static holds(id: string): boolean {
    return id.startsWith(ID_PREFIX)
  }

  /** The id of the file that the specifier names, from an importer in the cluster or else from the root. */
  find(specifier: string, kind: ImportKind, importer?: string): string | undefined {
    if (this.modules.unsynced) throw new Error(`Cannot import '${specifier}': ${this.modules.unsynced}`)
    const from = importer ? posix.dirname(pathOf(importer)) : ROOT
    const path = this.#lookup({ specifier, kind, from, within: ROOT })
    return path && `${ID_PREFIX}${path.slice(ROOT.length + 1)}`
  }

  /** The id with the object that it comes from. */
  describe(id: string): string {
    return describeFile(this.#file(id))
  }

  read(id: string): ModuleSource {
    const file = this.#file(id)
    const rivals = (this.#rivals.get(importName(file.path)) ?? []).filter(
      (other) => other === file || other.origin !== file.origin || other.path === file.path,
    )
    if (rivals.length > 1) throw twoSources(importName(file.path), rivals.map(describeFile))
    if (file.source === undefined) throw new Error(`${describeFile(file)} is not UTF-8 text`)
    return { ...moduleSource(id, file.source), secret: file.secret }
  }

  #file(id: string): ClusterFile {
    return this.#files.get(pathOf(id)) as ClusterFile
  }
}

export function twoSources(name: string, sources: string[]): Error {
  return new Error(`The module '${name}' has more than one source: ${sources.sort().join(' and ')}. Keep only one`)
}

function pathOf(id: string): string {
  return `${ROOT}/${id.slice(ID_PREFIX.length)}`
}

function describeFile({ path, origin }: ClusterFile): string {
  return `${path} in ${origin}`
}

function importName(path: string): string {
  const extension = posix.extname(path)
  return EXTENSIONS.includes(extension) ? path.slice(0, -extension.length).replace(/\/index$/, '') : path
}
