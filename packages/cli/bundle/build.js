// Builds the bundle that src/launch.ts prefers, and its code cache.
import { rmSync, writeFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { noticesFor } from '@crossweave/authoring/image'
import { build } from 'esbuild'
import { BUNDLE, CODE_CACHE, compileBundle, SOURCES } from '../dist/launch.js'
import { inPlace, withoutUnreached } from './plugins.js'

const ROOT = join(import.meta.dirname, '../../..')
const OUT = dirname(BUNDLE)

rmSync(OUT, { recursive: true, force: true })
const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: [join(import.meta.dirname, '../dist/main.js')],
  outfile: BUNDLE,
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  plugins: [withoutUnreached, inPlace],
  // Names are kept, for stack traces.
  minifyWhitespace: true,
  lineLimit: 200,
  metafile: true,
  logLevel: 'error',
  logOverride: { 'empty-import-meta': 'error' },
})
const modules = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
writeFileSync(join(OUT, 'THIRD_PARTY_NOTICES'), noticesFor(modules, ROOT))

// V8 puts in a code cache only the functions that have run.
const { main, script } = compileBundle()
const { write } = process.stdout
process.stdout.write = () => true
await main(['render', ...['xr.yaml', 'composition.yaml'].map((file) => join(import.meta.dirname, 'sample', file))])
process.stdout.write = write
if (process.exitCode) throw new Error('The bundled command does not work')
writeFileSync(CODE_CACHE, script.createCachedData())

// Last, as the bundle counts as built once this file exists.
const compiledHere = modules.filter((path) => /^(packages|functions)\//.test(path))
const onePerFolder = new Map(compiledHere.map((path) => [dirname(path), `${relative(OUT, ROOT)}/${path}`]))
writeFileSync(SOURCES, JSON.stringify([...onePerFolder.values()]))
