import { resolve } from 'node:path'
import { type BuildFailure, type BuildOptions, build, type Message, type Metafile } from 'esbuild'
import { BundleError, type BundleProblem } from '../bundle/bundle-error.ts'
import { columnOf } from '../bundle/column.ts'
import { displayPath } from '../folders.ts'

/** Runs esbuild. It fails with a `BundleError`, which gives the place of each mistake. */
export async function runEsbuild(options: BuildOptions & { absWorkingDir: string }): Promise<Metafile> {
  try {
    return (await build({ ...options, metafile: true, logLevel: 'silent' })).metafile
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>
    if (!errors) throw error
    const problems = errors.slice(0, 10).map((message) => problemOf(message, options))
    throw new BundleError(problems, [])
  }
}

function problemOf({ text, location }: Message, options: BuildOptions & { absWorkingDir: string }): BundleProblem {
  const hint = options.tsconfigRaw ? ". Composite classes cannot use tsconfig.json's paths" : ''
  const message = /^Could not resolve "[^.]/.test(text) ? `${text}: install it${hint}` : text
  const file = displayPath(resolve(options.absWorkingDir, location?.file ?? ''))
  return { message, place: location ? { file, line: location.line, column: columnOf(location) } : { file } }
}
