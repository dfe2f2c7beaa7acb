import { realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname } from 'node:path'
import type { BuildOptions, ImportKind, OnResolveArgs, Plugin } from 'esbuild'
import { runEsbuild } from './esbuild.ts'

/** Composite classes, which the script function compiles, or a program, which Node runs. */
export type Kind = 'classes' | 'program'

export interface Import {
  specifier: string
  /** The real path of the file that imports it. */
  importer: string
  kind: ImportKind
  /** The path that Node finds, before links are followed. */
  path: string
}

export interface Trace {
  /** The real paths of the team's own modules. Those of linked packages count as its own. */
  modules: string[]
  imports: Import[]
  /** The imports of Crossweave's packages, which are not followed. */
  runtimeImports: string[]
}

/** Has esbuild find the file that Node would. */
const AS_NODE_RESOLVES = { platform: 'node', mainFields: ['main'], conditions: [] } satisfies BuildOptions

export const SCRIPT_FUNCTION = '@crossweave/function-script'
export const RUNTIME_PACKAGE = /^@crossweave\//
const GIVEN_TO_CLASSES = /^@crossweave\/composite(\/globals)?$/
export const CODE = /\.[cm]?[jt]sx?$/
const ASKED_BY_PLUGIN = Symbol('asked by the plugin')

/**
 * Follows an entry's imports as far as installed packages. Classes are loaded without tsconfig.json, and so are traced.
 */
export async function trace(entry: string, kind: Kind): Promise<Trace> {
  const found: Trace = { modules: [], imports: [], runtimeImports: [] }
  const plugin: Plugin = {
    name: 'trace',
    setup(build) {
      build.onResolve({ filter: /./ }, async (args) => {
        const { path: specifier, importer } = args
        if (args.kind === 'entry-point' || isOwnQuestion(args)) return undefined
        const isRuntime = (kind === 'classes' ? GIVEN_TO_CLASSES : RUNTIME_PACKAGE).test(specifier)
        if (isRuntime) found.runtimeImports.push(specifier)
        if (isRuntime || isBuiltin(specifier)) return { external: true }
        const { path, errors } = await build.resolve(specifier, questionFor(args))
        // esbuild then asks again, and lets an import inside `try` pass.
        if (errors.length > 0) return undefined
        found.imports.push({ specifier, importer, kind: args.kind, path })
        const real = realpathSync(path)
        return isInstalled(real) ? { external: true } : { path: real }
      })
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        found.modules.push(path)
        return CODE.test(path) || path.endsWith('.json') ? undefined : { contents: '', loader: 'text' }
      })
    },
  }
  await runEsbuild({
    ...AS_NODE_RESOLVES,
    absWorkingDir: dirname(entry),
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: 'esm',
    preserveSymlinks: true,
    tsconfigRaw: kind === 'classes' ? '{}' : undefined,
    plugins: [plugin],
  })
  return found
}

/** Whether a real path is in a package that a package manager installed. */
export function isInstalled(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path)
}

/** The folder of the installed package that a file is in. */
export function packageAround(path: string): string | undefined {
  return /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(realpathSync(path))?.[0]
}

/** The options with which a plugin asks esbuild where an import leads. */
export function questionFor({ importer, resolveDir, kind }: OnResolveArgs) {
  return { importer, resolveDir, kind, pluginData: ASKED_BY_PLUGIN }
}

export function isOwnQuestion({ pluginData }: OnResolveArgs): boolean {
  return pluginData === ASKED_BY_PLUGIN
}
