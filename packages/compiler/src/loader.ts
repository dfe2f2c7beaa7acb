import { createRequire, isBuiltin } from 'node:module'
import { dirname } from 'node:path'
import { listGetters, listNodeModule, operations, START, type Tracker } from '@crossweave/tracking'
import { compileCached } from './cache.ts'
import type { Compiled } from './compile.ts'
import type { Format } from './parse.ts'
import { ModuleSurveys } from './survey/module.ts'

export interface ModuleSource {
  /** Shown in errors. Its extension tells JavaScript and JSON from TypeScript. */
  id: string
  source: string
  /** By default, what the syntax says. */
  format?: Format
  /** Keeps the source's text out of errors. */
  secret?: boolean
}

export interface ModuleResolver {
  /** Throws when there is no such module. `importer` is a module's id, or undefined for an inline script. */
  resolve(
    specifier: string,
    importer: string | undefined,
    kind: 'import' | 'require',
  ): ModuleSource | { native: unknown }
}

type Namespace = Record<string, unknown>

export interface LoadedModule {
  /** What `import` gives. */
  namespace(): Namespace
  /** What `require` gives. */
  exports(): unknown
  /** Its top-level classes, exported or not. */
  classes: unknown[]
  /** Settles when a top-level `await` is over. */
  finished?: Promise<void>
}

const requireBuiltin = createRequire(process.execPath)
// A plain object is quicker to call through than a module namespace.
const OPERATIONS = Object.freeze({ ...operations })

/** Runs the modules of one call, each once. */
export class Loader {
  readonly #modules = new Map<unknown, LoadedModule>()
  // Errors are located through weak references to these.
  readonly #compiled: Compiled[] = []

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
    const builtin = this.provided(specifier) ?? (isBuiltin(specifier) ? requireBuiltin(specifier) : undefined)
    if (isBuiltin(specifier)) listNodeModule(specifier, builtin)
    if (builtin === undefined && this.resolver === undefined) throw new Error(`Cannot find module "${specifier}"`)
    const found =
      builtin === undefined ? (this.resolver as ModuleResolver).resolve(specifier, importer, kind) : { native: builtin }
    const known = this.#modules.get('native' in found ? found.native : found.id)
    if (known !== undefined) return known
    if ('native' in found) return this.#addCommon(found.native, { exports: found.native })
    return found.id.endsWith('.json')
      ? this.#addCommon(found.id, { exports: this.#parseJson(found) })
      : this.#run(found, found.id)
  }

  #run({ id, source, format, secret }: ModuleSource, importer: string | undefined): LoadedModule {
    const { t } = this
    const compiled = compileCached(source, { filename: id, format, secret })
    this.#compiled.push(compiled)
    const namespace = newNamespace()
    const module = { exports: t.realm.object() as unknown }
    let loaded: LoadedModule
    if (compiled.format === 'commonjs') {
      loaded = this.#addCommon(importer, module)
    } else {
      loaded = { namespace: () => namespace, exports: () => namespace, classes: [] }
      Object.defineProperty(namespace, '__esModule', { value: true })
      this.#modules.set(importer, loaded)
    }
    const scope = this.#scope(id, importer, namespace, module)
    const { require, exports, __filename, __dirname } = scope
    const given = compiled.format === 'commonjs' ? { require, module, exports, __filename, __dirname } : { require }
    const surveys = new ModuleSurveys(t, compiled.outline, given, !isLibrary(id))
    try {
      const factory = t.realm.functionOf(compiled.script) as (...args: unknown[]) => () => Promise<void> | undefined
      const self = compiled.format === 'commonjs' ? module.exports : undefined
      // A module that a branch loads is the same module for everyone.
      const running = t.enterLater(START, () => factory(OPERATIONS, t, scope, surveys).call(self))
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

  /** What generated code knows as its module. */
  #scope(id: string, importer: string | undefined, namespace: Namespace, module: { exports: unknown }) {
    const { t } = this
    const templates = new Map<number, readonly unknown[]>()
    const loadNow = (specifier: string, kind: 'import' | 'require'): LoadedModule => {
      const loaded = this.load(specifier, importer, kind)
      if (loaded.finished === undefined) return loaded
      loaded.finished.catch(() => {})
      throw new Error(`"${specifier}" has a top-level await, so it can only be loaded with await import()`)
    }
    const define = (name: string, get: () => unknown) =>
      Object.defineProperty(namespace, name, { get, enumerable: true })
    return {
      module,
      exports: module.exports,
      __filename: id,
      __dirname: dirname(id),
      meta: { url: id.startsWith('/') ? `file://${id}` : id, filename: id, dirname: dirname(id) },
      classes: [] as unknown[],
      require: (specifier: string) => loadNow(specifier, 'require').exports(),
      import: (specifier: string, needed: string[]) => {
        const imported = loadNow(specifier, 'import').namespace()
        const missing = needed.find((name) => !(name in imported))
        if (missing !== undefined) throw new SyntaxError(`"${specifier}" does not export ${missing}`)
        return imported
      },
      importLater: async (specifier: unknown) => {
        const loaded = this.load(String(specifier), importer, 'import')
        await loaded.finished
        return loaded.namespace()
      },
      export: (getters: [string, () => unknown][]) => {
        for (const [name, get] of getters) define(name, () => t.give(get()))
      },
      exportAll: (other: Namespace) => {
        for (const name of Object.keys(other))
          if (name !== 'default' && !(name in namespace)) define(name, () => other[name])
      },
      /** A tagged template gets the same strings each time. */
      strings: (site: number, cooked: unknown[], raw: string[]) => {
        if (!templates.has(site))
          templates.set(site, Object.freeze(Object.defineProperty(cooked, 'raw', { value: Object.freeze(raw) })))
        return templates.get(site)
      },
    }
  }

  #addCommon(key: unknown, module: { exports: unknown }): LoadedModule {
    const loaded = { namespace: () => namespaceOf(module.exports), exports: () => module.exports, classes: [] }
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

function newNamespace(): Namespace {
  const namespace: Namespace = Object.create(null)
  listGetters(namespace)
  return namespace
}

/** CommonJS exports as `import` sees them. A module that was ES before it was transpiled keeps its own default. */
function namespaceOf(exports: unknown): Namespace {
  const members = Object(exports) as Namespace
  const namespace = newNamespace()
  for (const name of Object.keys(members)) {
    Object.defineProperty(namespace, name, { get: () => members[name], enumerable: true, configurable: true })
  }
  const wasModule = members.__esModule === true || Reflect.get(members, Symbol.toStringTag) === 'Module'
  if (!wasModule || !('default' in members))
    Object.defineProperty(namespace, 'default', { value: exports, enumerable: true })
  return namespace
}
