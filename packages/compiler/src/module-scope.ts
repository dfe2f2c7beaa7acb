import { dirname } from 'node:path'
import { callNative, labelOf, type Tracker } from '@crossweave/tracking'
import type { Binding, Exports, Namespace } from './exports.ts'
import type { Format } from './parse.ts'

/** How a module reaches the others. `importer` is its id, or undefined for an inline script. */
export interface Imports {
  import(specifier: string, importer: string | undefined, used: readonly string[] | undefined): Exports
  require(specifier: string, importer: string | undefined): unknown
  load(
    specifier: string,
    importer: string | undefined,
    kind: 'import',
  ): { imported(): Exports; finished?: Promise<void> }
}

/** What generated code knows as its module. What a script gets from it is of the script's realm, and so is cleaned with that. */
export class ModuleScope {
  /** Set by the module as it ends. */
  classes: unknown[] = []
  readonly require: (specifier: string) => unknown
  #meta: object | undefined
  #templates: Map<number, readonly unknown[]> | undefined

  constructor(
    private readonly t: Tracker,
    private readonly imports: Imports,
    readonly __filename: string,
    private readonly importer: string | undefined,
    private readonly exported: Exports,
    readonly module: { exports: unknown },
  ) {
    this.require = t.realm.wrap((specifier: string) => imports.require(specifier, importer))
  }

  get exports(): unknown {
    return this.module.exports
  }

  get __dirname(): string {
    return dirname(this.__filename)
  }

  get meta(): object {
    const filename = this.__filename
    this.#meta ??= Object.assign(this.t.realm.object(), {
      url: filename.startsWith('/') ? `file://${filename}` : filename,
      filename,
      dirname: this.__dirname,
    })
    return this.#meta
  }

  /** The variables that a module has without declaring them. */
  given(format: Format): Record<string, unknown> {
    if (format === 'module') return { require: this.require }
    const { require, module, exports, __filename, __dirname } = this
    return { require, module, exports, __filename, __dirname }
  }

  import(specifier: string, needed: string[], used: string[] | undefined): Exports {
    const imported = this.imports.import(specifier, this.importer, used)
    imported.onceComplete(() => {
      for (const name of needed)
        if (!imported.has(name)) throw new SyntaxError(`"${specifier}" does not export ${name}`)
    })
    return imported
  }

  /** As with `require`, there is no telling what the module of an uncertain name would give or do. */
  importLater(specifier: unknown): unknown {
    const { t } = this
    const load = async (name: unknown): Promise<Namespace> => {
      try {
        const loaded = this.imports.load(String(name), this.importer, 'import')
        await loaded.finished
        return loaded.imported().namespace()
      } catch (error) {
        t.noteThrow(error, labelOf(specifier))
        throw error
      }
    }
    return callNative(t, (name: unknown) => t.realm.promise(load(name)), undefined, [specifier])
  }

  export(name: string, binding: Binding): void {
    this.exported.add(name, binding)
  }

  exportAll(other: Exports): void {
    const copy = () => {
      for (const name of other.names())
        if (name !== 'default' && !this.exported.has(name)) this.exported.add(name, other.binding(name))
    }
    copy()
    other.onceComplete(copy)
  }

  /** A tagged template gets the same strings each time. */
  strings(site: number, cooked: unknown[], raw: string[]): readonly unknown[] | undefined {
    this.#templates ??= new Map()
    if (!this.#templates.has(site))
      this.#templates.set(site, Object.freeze(Object.defineProperty(cooked, 'raw', { value: Object.freeze(raw) })))
    return this.#templates.get(site)
  }
}
