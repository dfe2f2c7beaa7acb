// Node takes longer to load the command's hundreds of modules one by one than most commands take to run.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { bundleProgram } from '@crossweave/authoring/image'
import { keepPackages } from '../dist/package-sources.js'
import { PROGRAMS } from '../dist/run/programs.js'

const dist = join(import.meta.dirname, '../dist')
const folder = join(dist, 'bundled')

const entries = {
  main: join(dist, 'main.js'),
  ...Object.fromEntries(Object.entries(PROGRAMS).map(([name, url]) => [name, fileURLToPath(url)])),
  'script-worker': fileURLToPath(import.meta.resolve('@crossweave/function-script/worker')),
}
// These bring a program of their own.
const external = ['esbuild', '@hpcc-js/wasm-graphviz']

rmSync(folder, { recursive: true, force: true })
await bundleProgram({ entries, external, root: join(dist, '../../..') }, folder)
await keepPackages()
