import { copyFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { create } from 'tar'
import { eventually } from '../../support/eventually.ts'
import { findProgram, run } from '../../support/programs.js'
import { kube } from './cluster.ts'
import { untilSettled } from './functions.ts'
import { packageOf } from './packages.ts'

const programOf = (name: string) => join(process.env.CROSSWEAVE_REAL_FUNCTIONS ?? '', name)

/**
 * Installs Go functions from the folder in CROSSWEAVE_REAL_FUNCTIONS, each under its program's name, and waits until
 * they serve. If one is not there, it says so and gives false.
 */
export async function installRealFunctions(...names: string[]): Promise<boolean> {
  const missing = names.filter((name) => !process.env.CROSSWEAVE_REAL_FUNCTIONS || !existsSync(programOf(name)))
  if (missing.length > 0) {
    console.warn(`Skipping the tests that need ${missing.join(', ')}: not found in CROSSWEAVE_REAL_FUNCTIONS.`)
    return false
  }
  await Promise.all(
    names.map(async (name) => {
      if (!(await kube.get(packageOf('Function', name)))) await install(name)
      await untilSettled(name)
    }),
  )
  return true
}

async function install(name: string): Promise<void> {
  const spec = { package: await push(name) }
  // The push can take so long that the API server drops the idle connection.
  await eventually(() => kube.apply({ ...packageOf('Function', name), spec }))
}

/** The programs are statically linked, so the image needs no base. */
async function push(name: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'package-'))
  const meta = { apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Function', metadata: { name } }
  writeFileSync(join(folder, 'package.yaml'), JSON.stringify(meta))
  copyFileSync(programOf(name), join(folder, 'function'))
  const layer = join(folder, 'layer.tgz')
  await create({ file: layer, cwd: folder, portable: true, gzip: { level: 1 } }, ['package.yaml', 'function'])
  const reference = `registry.example.com/others/${name}:v1.0.0`
  await run(findProgram('crane'), 'append', `--new_layer=${layer}`, `--new_tag=${reference}`)
  await run(findProgram('crane'), 'mutate', reference, '--entrypoint=/function')
  rmSync(folder, { recursive: true })
  return reference
}
