import { type Links, readLinks } from './links.ts'
import type { ModuleSource, Prepare, Resolved } from './modules.ts'

/** Where a name that a barrel exports is really defined. */
export interface Origin {
  module: ModuleSource
  name: string
}

const linksByModule = new WeakMap<ModuleSource, Links | undefined>()

/**
 * Follows names through barrels, the files of nothing but re-exports that most packages start with, so that the
 * hundreds of modules beside the wanted ones need not run. Wherever it is in doubt, it leaves the barrel to be run.
 */
export class Barrels {
  /** Whether each module's imports are free of cycles. One that is being looked at counts as not. */
  readonly #acyclic = new Map<string, boolean>()

  constructor(
    private readonly resolve: (specifier: string, importer: string) => Resolved,
    private readonly prepare: Prepare,
  ) {}

  /** Undefined if the module has to run. */
  follow(barrel: ModuleSource, names: readonly string[]): Map<string, Origin> | undefined {
    if (!this.#links(barrel)?.isBarrel) return undefined
    const origins = new Map<string, Origin>()
    for (const name of names) {
      const origin = this.#originOf(barrel, name, [])
      if (origin === undefined || origin.module === barrel || !this.#isAcyclic(origin.module)) return undefined
      origins.set(name, origin)
    }
    return origins
  }

  #originOf(module: ModuleSource, name: string, above: readonly string[]): Origin | undefined {
    const links = this.#links(module)
    if (!links?.isBarrel) return { module, name }
    if (above.includes(module.id)) return undefined
    const from = (specifier: string, wanted: string) => {
      const found = this.resolve(specifier, module.id)
      return 'native' in found ? undefined : this.#originOf(found, wanted, [...above, module.id])
    }
    if (links.exports.has(name)) {
      const forward = links.exports.get(name)
      return forward ? from(forward.specifier, forward.name) : { module, name }
    }
    for (const specifier of name === 'default' ? [] : links.stars) {
      const has = this.#exports(this.resolve(specifier, module.id), name, [module.id])
      if (has !== false) return has && from(specifier, name)
    }
    return undefined
  }

  /** Undefined if only running the module would tell. */
  #exports(module: Resolved, name: string, above: readonly string[]): boolean | undefined {
    if ('native' in module || above.includes(module.id)) return undefined
    const links = this.#links(module)
    if (links === undefined) return undefined
    if (links.exports.has(name)) return true
    for (const specifier of links.stars) {
      const has = this.#exports(this.resolve(specifier, module.id), name, [...above, module.id])
      if (has !== false) return has
    }
    return false
  }

  /** Modules in a cycle may work only when they start in the barrel's order. */
  #isAcyclic(module: Resolved): boolean {
    if ('native' in module || !module.isPure) return true
    const known = this.#acyclic.get(module.id)
    if (known !== undefined) return known
    this.#acyclic.set(module.id, false)
    const imports = this.#links(module)?.imports
    const isAcyclic = imports?.every((specifier) => this.#isAcyclic(this.resolve(specifier, module.id))) ?? false
    this.#acyclic.set(module.id, isAcyclic)
    return isAcyclic
  }

  #links(module: ModuleSource): Links | undefined {
    if (!module.isPure) return undefined
    if (!linksByModule.has(module))
      linksByModule.set(
        module,
        this.prepare(() => readLinks(module)),
      )
    return linksByModule.get(module)
  }
}
