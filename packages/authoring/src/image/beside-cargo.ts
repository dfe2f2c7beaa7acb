import { readFileSync, realpathSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Plugin } from 'esbuild'
import { packageScopeOf, readPackageJson } from './package-json.ts'
import { relocate } from './relocate.ts'
import { CODE, isInstalled, isOwnQuestion, questionFor, RUNTIME_PACKAGE, type Trace } from './trace.ts'

const REQUIRED = 'required'

/**
 * Bundles a program's own modules so that they still find their files and npm packages, which are copied beside the
 * bundle. `placeOf` gives a file's path from there.
 */
export function besideCargo(
  entry: string,
  trace: Trace,
  placeOf: (real: string) => string,
  runtimeFrom: string,
): Plugin {
  const own = new Set(trace.modules)
  return {
    name: 'beside-cargo',
    setup(build) {
      build.onResolve({ filter: /./ }, (args) => {
        const { path: specifier, importer, kind } = args
        if (args.namespace === REQUIRED) return { external: true }
        if (!own.has(importer) || isOwnQuestion(args)) return undefined
        if (RUNTIME_PACKAGE.test(specifier))
          return build.resolve(specifier, { ...questionFor(args), resolveDir: runtimeFrom })
        const found = trace.imports.find(
          (each) => each.specifier === specifier && each.importer === importer && each.kind === kind,
        )
        if (!found) return undefined
        const real = realpathSync(found.path)
        if (isInstalled(real) || real.endsWith('.node')) {
          return isEsModule(real)
            ? { path: placeOf(real), external: true }
            : { path: placeOf(real), namespace: REQUIRED }
        }
        // esbuild might choose another of a linked package's exports than Node does.
        return specifier.startsWith('.') ? undefined : { path: real }
      })
      // TypeScript lets code import any name from CommonJS, and Node's `import` does not.
      build.onLoad({ filter: /./, namespace: REQUIRED }, ({ path }) => ({
        contents: `module.exports = require(${JSON.stringify(path)})`,
      }))
      build.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        if (!own.has(path) || path.endsWith('.json')) return undefined
        const source = readFileSync(path, 'utf8')
        return CODE.test(path)
          ? relocate(path, source, placeOf(path), path === entry)
          : { contents: source, loader: 'text' }
      })
    },
  }
}

function isEsModule(file: string): boolean {
  if (!file.endsWith('.js')) return file.endsWith('.mjs')
  return readPackageJson(packageScopeOf(file) ?? dirname(file)).type === 'module'
}
