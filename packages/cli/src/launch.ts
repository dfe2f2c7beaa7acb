import type { main } from './main.ts'

// Importing a built-in module would load every part that it otherwise loads on demand.
const { existsSync, readFileSync, statSync } = process.getBuiltinModule('node:fs')
const { createRequire } = process.getBuiltinModule('node:module')
const { enableCompileCache } = process.getBuiltinModule('node:module') as { enableCompileCache?(): unknown }
const { join } = process.getBuiltinModule('node:path')
const { Script } = process.getBuiltinModule('node:vm')

/** The commands of the edit loop. Node takes longer to load their 260 modules one by one than they take to run. */
export const BUNDLED_COMMANDS = ['render', 'simulate']

const FOLDER = join(import.meta.dirname, 'bundled')
export const BUNDLE = join(FOLDER, 'main.cjs')
/** One file from each folder of the repository that went into the bundle. */
export const SOURCES = join(FOLDER, 'sources.json')
/** V8's compiled code. It is not published. */
export const CODE_CACHE = join(FOLDER, `main.${process.versions.v8}-${process.platform}-${process.arch}.cache`)

/** A build cache restores files in any order. */
const SAME_BUILD_MS = 1000

type Program = { main: typeof main }

/** Runs the command from the build's bundle where that has it and is up to date, or else from the plain modules. */
export async function launch(argv: string[]): Promise<void> {
  const program = BUNDLED_COMMANDS.includes(argv[0] ?? '') && isFresh() ? loadBundle() : await import('./main.ts')
  await program.main(argv)
}

/** The script is for making the code cache from. */
export function compileBundle(cachedData?: Buffer): Program & { script: InstanceType<typeof Script> } {
  const source = `(function (require, module) {${readFileSync(BUNDLE, 'utf8')}\n})`
  const script = new Script(source, { filename: BUNDLE, cachedData })
  const module = {} as { exports: Program }
  script.runInThisContext()(createRequire(BUNDLE), module)
  return { main: module.exports.main, script }
}

function loadBundle(): Program {
  if (existsSync(CODE_CACHE)) return compileBundle(readFileSync(CODE_CACHE))
  // Node 22 and later can keep a code cache of their own.
  enableCompileCache?.()
  return createRequire(BUNDLE)(BUNDLE)
}

/** In a checkout, a package may have been compiled again without this one. */
function isFresh(): boolean {
  const builtAt = modifiedAt(SOURCES)
  if (builtAt === 0) return false
  const sources = JSON.parse(readFileSync(SOURCES, 'utf8')) as string[]
  return sources.every((path) => modifiedAt(join(FOLDER, path)) <= builtAt + SAME_BUILD_MS)
}

function modifiedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
}
