import { createRequire, isBuiltin } from 'node:module'
import { listNodeModule, operations, START, type Tracker } from '@crossweave/tracking'
import { Barrels } from './barrels.ts'
import { compileCached } from './cache.ts'
import type { Compiled } from './compile.ts'
import { commonExports, Exports } from './exports.ts'
import { type Imports, ModuleScope } from './module-scope.ts'
import type { ModuleResolver, ModuleSource, Prepare, Resolved } from './modules.ts'
import { ModuleSurveys } from './survey/module.ts'

export interface LoadedModule {
  /** What `import` gives. */
  imported(): Exports
  /** What `require` gives. */
  required(): unknown
  /** Its top-level classes, exported or not. */
  classes: unknown[]
  /** Settles when a top-level `await` is over. */
  finished?: Promise<void>
}

const requireBuiltin = createRequire(process.execPath)
// A plain object is quicker to call through than a module namespace.
const OPERATIONS = Object.freeze({ ...operations })

/** Runs the modules of one call, each once. */
export class Loader implements Imports {
  readonly #modules = new Map<unknown, LoadedModule>()
  // Errors are located through weak references to these.
  readonly #compiled: Compiled[] = []
  readonly #prepare: Prepare = (work) => (this.resolver?.prepare ? this.resolver.prepare(work) : work())
  readonly #barrels = new Barrels((specifier, importer) => this.#resolve(specifier, importer, 'import'), this.#prepare)

  constructor(
    private readonly t: Tracker,
    private readonly resolver: ModuleResolver | undefined,
    /** Modules that stand in for, or add to, Node's own. */
    private readonly provided: (specifier: string) => object | undefined,
  ) {}

  /** Runs a script that has no file of its own. */
  runInline(source: string): LoadedModule {
    return this.#run({ id: 'script', source, format: 'module' }, undefined)
  }

  load(specifier: string, importer: string | undefined, kind: 'import' | 'require'): LoadedModule {
    return this.#load(this.#resolve(specifier, importer, kind))
  }

  require(specifier: string, importer: string | undefined): unknown {
    return this.#loadNow(specifier, this.#resolve(specifier, importer, 'require')).required()
  }

  /** If only the names in `used` are read from it, the result may lack the module's other exports. */
  import(specifier: string, importer: string | undefined, used: readonly string[] | undefined): Exports {
    const found = this.#resolve(specifier, importer, 'import')
    const mayFollow = used !== undefined && !('native' in found) && !this.#modules.has(found.id)
    const origins = mayFollow ? this.#barrels.follow(found, used) : undefined
    if (origins === undefined) return this.#loadNow(specifier, found).imported()
    const followed = new Exports(this.t)
    for (const [exported, { module, name }] of origins) {
      const origin = this.#loadNow(specifier, module).imported()
      if (origin.has(name)) followed.add(exported, origin.binding(name))
    }
    followed.complete()
    return followed
  }

  #resolve(specifier: string, importer: string | undefined, kind: 'import' | 'require'): Resolved {
    const builtin = specifier.startsWith('.') ? undefined : this.#builtin(specifier)
    if (builtin !== undefined) return { native: builtin }
    if (this.resolver === undefined) throw new Error(`Cannot find module "${specifier}"`)
    return this.resolver.resolve(specifier, importer, kind)
  }

  #builtin(specifier: string): object | undefined {
    if (!isBuiltin(specifier)) return this.provided(specifier)
    const builtin = this.provided(specifier) ?? requireBuiltin(specifier)
    listNodeModule(specifier, builtin)
    return builtin
  }

  #load(found: Resolved): LoadedModule {
    const known = this.#modules.get('native' in found ? found.native : found.id)
    if (known !== undefined) return known
    if ('native' in found) return this.#addCommon(found.native, { exports: found.native })
    return found.id.endsWith('.json')
      ? this.#addCommon(found.id, { exports: this.#parseJson(found) }, false)
      : this.#run(found, found.id)
  }

  /** What cannot wait for a top-level `await`. */
  #loadNow(specifier: string, found: Resolved): LoadedModule {
    const loaded = this.#load(found)
    if (loaded.finished === undefined) return loaded
    loaded.finished.catch(() => {})
    throw new Error(`"${specifier}" has a top-level await, so it can only be loaded with await import()`)
  }

  #run(source: ModuleSource, importer: string | undefined): LoadedModule {
    const { t } = this
    const { id } = source
    const compiled = compileCached(source, this.#prepare)
    this.#compiled.push(compiled)
    const exported = new Exports(t)
    const module = Object.assign(t.realm.object(), { exports: t.realm.object() })
    let loaded: LoadedModule
    if (compiled.format === 'commonjs') {
      loaded = this.#addCommon(importer, module)
    } else {
      loaded = { imported: () => exported, required: () => exported.namespace(), classes: [] }
      this.#modules.set(importer, loaded)
    }
    const scope = new ModuleScope(t, this, id, importer, exported, module)
    const surveys = new ModuleSurveys(t, compiled.outline, scope.given(compiled.format), !isLibrary(id))
    try {
      const factory = t.realm.functionOf(compiled.script) as (...args: unknown[]) => () => Promise<void> | undefined
      const self = compiled.format === 'commonjs' ? module.exports : undefined
      // A module that a branch loads is the same module for everyone.
      const running = t.enterLater(START, () => factory(OPERATIONS, t, scope, surveys).call(self))
      exported.complete()
      loaded.classes = scope.classes
      if (compiled.awaits) {
        loaded.finished = running?.then(() => {
          loaded.classes = scope.classes
          loaded.finished = undefined
        })
      }
      return loaded
    } catch (error) {
      // Half a module must not be found by a later import.
      this.#modules.delete(importer)
      throw error
    }
  }

  #addCommon(key: unknown, module: { exports: unknown }, keepsDefault = true): LoadedModule {
    const required = () => operations.get(this.t, module, 'exports')
    const loaded = { imported: () => commonExports(this.t, required(), keepsDefault), required, classes: [] }
    this.#modules.set(key, loaded)
    return loaded
  }

  #parseJson({ id, source, secret }: ModuleSource): unknown {
    try {
      return this.t.realm.global.JSON.parse(source.replace(/^\uFEFF/, ''))
    } catch (error) {
      throw new SyntaxError(`${id} is not JSON${secret ? '' : `: ${(error as Error).message}`}`)
    }
  }
}

/** Whether a file is somebody else's package, and so no place to point the script's author to. */
export function isLibrary(file: string): boolean {
  return /(^|[\\/])node_modules[\\/]/.test(file)
}
