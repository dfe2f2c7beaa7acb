import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { pathTo } from './programs.mjs'

/** Imports one of the tests' helpers. They are written in TypeScript, which Node 20 cannot load. */
export async function importSupport(name) {
  const folder = pathTo('../node_modules/.cache')
  mkdirSync(folder, { recursive: true })
  const outfile = join(folder, `bench-${name}-${process.pid}.mjs`)
  const entryPoints = [pathTo(`../support/${name}.ts`)]
  await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' })
  try {
    return await import(pathToFileURL(outfile))
  } finally {
    rmSync(outfile)
  }
}
