import { copyFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { noticesFor } from '../notices.js'
import { FUNCTIONS, manifestOf, pathIn, ROOT } from './functions.js'

/** Bundles a built function into `folder`, and gives the paths of the modules that went in. */
export async function bundleFunction(name, folder) {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: FUNCTIONS[name].entries.map((entry) => pathIn(name, `dist/${entry}.js`)),
    outdir: folder,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // What the source imports lazily stays in a file of its own, which an idle server never reads.
    splitting: true,
    // Names are kept, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    // For the CommonJS dependencies, which require Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    metafile: true,
    logLevel: 'error',
  })
  const modules = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
  const manifest = manifestOf(name)
  const ownManifest = { name: manifest.name, version: manifest.version, type: 'module' }
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(ownManifest)}\n`)
  copyFileSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'))
  writeFileSync(join(folder, 'THIRD_PARTY_NOTICES'), noticesFor(modules))
  return modules
}
