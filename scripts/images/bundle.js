import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { bundleAlone } from '../../packages/authoring/dist/image/index.js'
import { FUNCTIONS, pathIn, ROOT } from './functions.js'

/** Bundles a built function into `folder`, and gives the paths of the modules that went in. */
export async function bundleFunction(name, folder) {
  const entries = Object.fromEntries(FUNCTIONS[name].entries.map((entry) => [entry, pathIn(name, `dist/${entry}.js`)]))
  const modules = await bundleAlone({ entries, root: ROOT }, folder)
  copyFileSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'))
  return modules
}
