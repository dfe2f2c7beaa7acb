import { existsSync, realpathSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, resolve } from 'node:path'
import { InputError, type Manifest, readText } from '@crossweave/pipeline/files'
import { type BuildFailure, build, type Message, type Plugin, transform } from 'esbuild'
import { displayPath } from '../folders.ts'
import { fileReference, type ScriptStep } from '../steps.ts'
import type { BundleProblem } from './bundle-error.ts'
import { columnOf } from './column.ts'
import { defaultExportFor } from './default-export.ts'
import { EXTERNAL_ANNOTATION, isExternal } from './imports.ts'
import { textFiles } from './text-files.ts'

export interface ScriptBundle {
  /** One ES module with the class as its default export, and an inline source map. Empty if there are problems. */
  code: string
  /** The project's own files that were read. */
  sources: string[]
  problems: BundleProblem[]
}

/** The name that an inline script has in its bundle's source map. */
export const INLINE = 'composite'
const NO_CLASS = 'cannot tell which class to run: give the one that extends BaseComposite an "export default"'

/** Joins a step's script, its local imports and its npm dependencies into one module. */
export async function bundleScript(step: ScriptStep, manifest: Manifest): Promise<ScriptBundle> {
  const folder = realpathSync(dirname(manifest.file))
  const reference = fileReference(step.composite)
  const named = reference && resolve(folder, reference.file)
  const sources = new Set(named ? [displayPath(named)] : [])
  const failed = (...problems: BundleProblem[]) => ({ code: '', sources: [...sources], problems })
  const stepPlace = manifest.placeOf(step.compositePath)
  if (named && !existsSync(named)) {
    return failed({ message: `no such script: ${displayPath(named)}`, place: stepPlace })
  }

  const entry = named && realpathSync(named)
  let source: string
  try {
    source = entry ? readText(displayPath(entry)) : step.composite
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return failed({ message: error.reason, place: error.place ?? stepPlace })
  }
  const ending = reference?.exportName ? '' : await defaultExportFor(source)
  if (ending === undefined) return failed({ message: NO_CLASS, place: stepPlace })

  const readSources: Plugin = {
    name: 'sources',
    setup(builder) {
      builder.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        if (!/[/\\]node_modules[/\\]/.test(path)) sources.add(displayPath(path))
        return path === entry ? { contents: source + ending, loader: 'ts' } : undefined
      })
    },
  }
  const contents = reference
    ? `export { ${reference.exportName ?? 'default'} as default } from ${JSON.stringify(reference.file)}`
    : source + ending
  try {
    const { outputFiles } = await build({
      // As TypeScript, an export that does not exist would pass for a type, and be dropped.
      stdin: { contents, loader: reference ? 'js' : 'ts', resolveDir: folder, sourcefile: INLINE },
      // Paths in the bundle start at the Composition's folder, so that it is the same on every machine.
      absWorkingDir: folder,
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
      target: 'node20',
      mainFields: ['module', 'main'],
      charset: 'utf8',
      sourcemap: 'inline',
      sourcesContent: false,
      logLevel: 'silent',
      plugins: [keepExternals(manifest), readSources, textFiles],
    })
    return { code: outputFiles.map(({ text }) => text).join(''), sources: [...sources], problems: [] }
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>
    if (!errors) throw error
    return failed(...errors.slice(0, 10).map(toProblem))
  }

  function toProblem({ text, location }: Message): BundleProblem {
    const message = /^Could not resolve "[^.]/.test(text)
      ? `${text}: install it or, if the function provides it, list it in the annotation ${EXTERNAL_ANNOTATION}`
      : text
    if (!location || (location.file === INLINE && reference)) return { message, place: stepPlace }
    const column = columnOf(location)
    const place =
      location.file === INLINE
        ? manifest.placeInString(step.compositePath, location.line, column)
        : { file: displayPath(resolve(folder, location.file)), line: location.line, column }
    return { message, place }
  }
}

/** An inline script that needs no bundling, in the form that `bundleScript` gives. Empty unless it is a module with one class. */
export async function stripScript({ composite }: ScriptStep): Promise<string> {
  const ending = await defaultExportFor(composite)
  if (ending === undefined) return ''
  const stripped = await transform(composite + ending, {
    loader: 'ts',
    format: 'esm',
    target: 'node20',
    charset: 'utf8',
    sourcefile: INLINE,
    sourcemap: 'inline',
    sourcesContent: false,
    logLevel: 'silent',
  }).catch(() => undefined)
  return stripped?.code ?? ''
}

function keepExternals(manifest: Manifest): Plugin {
  return {
    name: 'externals',
    setup(builder) {
      builder.onResolve({ filter: /^[^./]/ }, ({ path, kind }) => {
        // It only declares types.
        if (path === '@crossweave/composite/globals') return { path, external: true, sideEffects: false }
        if (!isExternal(path, manifest)) return undefined
        const name = isBuiltin(path) && !path.startsWith('node:') ? `node:${path}` : path
        return kind === 'require-call' ? { path: name, namespace: 'required' } : { path: name, external: true }
      })
      // An ES module has no require(), so a CommonJS package gets its externals through an import.
      builder.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => ({
        contents: `import * as all from ${JSON.stringify(path)}\nmodule.exports = all.default ?? all`,
      }))
    },
  }
}
