// Builds the bundles that src/launch.ts prefers, and their code caches.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { noticesFor } from '@crossweave/authoring/image'
import { build } from 'esbuild'
import { BUNDLES, compileBundle, FOLDER, filesOf } from '../dist/launch.js'
import { keepPackages } from '../dist/package-sources.js'
import { inPlace, withoutUnreached } from './plugins.js'

const ROOT = join(import.meta.dirname, '../../..')
const sample = (file) => join(import.meta.dirname, 'sample', file)

rmSync(FOLDER, { recursive: true, force: true })
const [main, convert] = await Promise.all([bundle('main'), bundle('convert')])
writeFileSync(join(FOLDER, 'THIRD_PARTY_NOTICES'), noticesFor([...main, ...convert], ROOT))
await warm('main', ['render', sample('xr.yaml'), sample('composition.yaml')])
markBuilt('main', main)
markBuilt('convert', convert)

await keepPackages()
const scratch = mkdtempSync(join(tmpdir(), 'crossweave-build-'))
try {
  await warm('convert', ['convert', sample('to-convert.yaml'), '--no-compare', '--out', scratch])
} finally {
  rmSync(scratch, { recursive: true })
}

/** Gives the modules that went into it. */
async function bundle(name) {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [join(import.meta.dirname, '../dist/main.js')],
    outfile: filesOf(name).code,
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    // Code from a code cache cannot call import().
    supported: { 'dynamic-import': false },
    plugins: [withoutUnreached(BUNDLES[name]), inPlace],
    // Names are kept, for stack traces.
    minifyWhitespace: true,
    lineLimit: 200,
    metafile: true,
    logLevel: 'error',
    logOverride: { 'empty-import-meta': 'error' },
  })
  return Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs))
}

/** V8 puts in a code cache only the functions that have run. */
async function warm(name, argv) {
  const { main, script } = compileBundle(name)
  const { write } = process.stdout
  process.stdout.write = () => true
  await main(argv)
  process.stdout.write = write
  if (process.exitCode) throw new Error(`The bundled ${argv[0]} does not work`)
  writeFileSync(filesOf(name).codeCache, script.createCachedData())
}

/** A bundle counts as built once this file exists. */
function markBuilt(name, modules) {
  const compiledHere = modules.filter((path) => /^(packages|functions)\//.test(path))
  const onePerFolder = new Map(compiledHere.map((path) => [dirname(path), `${relative(FOLDER, ROOT)}/${path}`]))
  writeFileSync(filesOf(name).sources, JSON.stringify([...onePerFolder.values()]))
}
