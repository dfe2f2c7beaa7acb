import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Plugin } from 'esbuild'
import { besideCargo } from './beside-cargo.ts'
import { bundleAlone } from './bundle-program.ts'
import { collect } from './collect.ts'
import { defaultNameOf, openFunctionFolder } from './function-folder.ts'
import { findPackage } from './installed-packages.ts'
import { checkNativeCode } from './native-code.ts'
import { type Kind, SCRIPT_FUNCTION } from './trace.ts'

export interface StageOptions {
  /** A folder from which Crossweave's packages are found, for a function that has not installed them. */
  runtimeFrom: string
  /** Those that native code must be there for. */
  platforms: string[]
}

export interface Staged {
  kind: Kind
  entry: string
  /** Every file that was copied. */
  files: string[]
  /** Those of the team's own that are not code. */
  data: string[]
  warnings: string[]
}

/** The folder, beside the bundle, that holds the team's files and npm packages. */
const APP = 'app'
const GENERATED_MAIN = 'crossweave:main'

/** Fills `target` with all that the function in a folder needs, so that `node main.js` serves it from there. */
export async function stageFunction(path: string, target: string, options: StageOptions): Promise<Staged> {
  const { folder, entry } = openFunctionFolder(path)
  const { kind, cargo, packages, entryTrace, data, warnings } = await collect(folder, entry)
  const native = checkNativeCode([...packages.all.values()], options.platforms)
  if (kind === 'classes') {
    warnings.push(...native.map((name) => `${name} has native code, which a class can load only with --native-module`))
  }
  const inApp = cargo.writeTo(join(target, APP))
  const placeOf = (real: string) => `./${APP}/${inApp(real)}`

  // The server and its workers must be of one version, so a function's own install is used for all or for nothing.
  const installed = entryTrace.runtimeImports.every((specifier) => findPackage(packageOf(specifier), folder))
  const runtimeFrom = kind === 'program' && installed ? folder : options.runtimeFrom
  const entries: Record<string, string> = { main: kind === 'classes' ? GENERATED_MAIN : entry }
  if (kind === 'classes' || entryTrace.runtimeImports.includes(SCRIPT_FUNCTION)) {
    entries['script-worker'] = createRequire(join(runtimeFrom, 'index.js')).resolve(`${SCRIPT_FUNCTION}/worker`)
  }
  const plugin =
    kind === 'classes'
      ? generatedMain(placeOf(entry), defaultNameOf(folder), runtimeFrom)
      : besideCargo(entry, entryTrace, placeOf, runtimeFrom)
  await bundleAlone({ entries, root: runtimeFrom, plugins: [plugin] }, target)
  return { kind, entry, files: cargo.files(), data, warnings }
}

function packageOf(specifier: string): string {
  return specifier.split('/').slice(0, 2).join('/')
}

function generatedMain(classes: string, name: string, resolveDir: string): Plugin {
  const contents = `
    import { join } from 'node:path'
    import { compositeFunction } from '${SCRIPT_FUNCTION}'
    import { runFunction } from '@crossweave/runner'
    await runFunction(compositeFunction(join(import.meta.dirname, ${JSON.stringify(classes)}), ${JSON.stringify({ name })}))`
  return {
    name: 'generated-main',
    setup(build) {
      build.onResolve({ filter: new RegExp(`^${GENERATED_MAIN}$`) }, () => ({ path: 'main', namespace: 'generated' }))
      build.onLoad({ filter: /./, namespace: 'generated' }, () => ({ contents, resolveDir }))
    },
  }
}
