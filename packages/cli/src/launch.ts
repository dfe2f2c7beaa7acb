import { isFresh } from './fresh.ts'
import type { main } from './main.ts'

// Importing a built-in module would load every part that it otherwise loads on demand.
const { existsSync, readFileSync } = process.getBuiltinModule('node:fs')
const { createRequire } = process.getBuiltinModule('node:module')
const { enableCompileCache } = process.getBuiltinModule('node:module') as { enableCompileCache?(): unknown }
const { join } = process.getBuiltinModule('node:path')
const { Script } = process.getBuiltinModule('node:vm')

/**
 * The commands in each bundle. Node takes longer to load their 260 modules one by one than they take to run. The edit
 * loop has a bundle of its own, which no other command makes larger.
 */
export const BUNDLES = { main: ['render', 'simulate'], convert: ['convert'] }
type Bundle = keyof typeof BUNDLES

export const FOLDER = join(import.meta.dirname, 'bundled')

export function filesOf(bundle: Bundle) {
  return {
    code: join(FOLDER, `${bundle}.cjs`),
    /** One file from each folder of the repository that went into the bundle. */
    sources: join(FOLDER, `${bundle}.sources.json`),
    /** V8's compiled code. It is not published. */
    codeCache: join(FOLDER, `${bundle}.${process.versions.v8}-${process.platform}-${process.arch}.cache`),
  }
}

type Program = { main: typeof main }

/** Runs the command from the build's bundle where that has it and is up to date, or else from the plain modules. */
export async function launch(argv: string[]): Promise<void> {
  const bundle = (Object.keys(BUNDLES) as Bundle[]).find((name) => BUNDLES[name].includes(argv[0] ?? ''))
  const program = bundle && isFresh(filesOf(bundle).sources) ? loadBundle(bundle) : await import('./main.ts')
  await program.main(argv)
}

/** The script is for making the code cache from. */
export function compileBundle(bundle: Bundle, cachedData?: Buffer): Program & { script: InstanceType<typeof Script> } {
  const { code } = filesOf(bundle)
  const source = `(function (require, module) {${readFileSync(code, 'utf8')}\n})`
  const script = new Script(source, { filename: code, cachedData })
  const module = {} as { exports: Program }
  script.runInThisContext()(createRequire(code), module)
  return { main: module.exports.main, script }
}

function loadBundle(bundle: Bundle): Program {
  const { code, codeCache } = filesOf(bundle)
  if (existsSync(codeCache)) return compileBundle(bundle, readFileSync(codeCache))
  // Node 22 and later can keep a code cache of their own.
  enableCompileCache?.()
  return createRequire(code)(code)
}
