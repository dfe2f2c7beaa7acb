import { dirname, extname, join, resolve } from 'node:path'
import { compile } from '@crossweave/compiler'
import { type Manifest, type Place, readText } from '@crossweave/pipeline/files'
import { parse } from 'acorn'
import { needsBundling } from '../bundle/imports.ts'
import { fileReference, type ScriptStep, scriptStepsOf, sharedModuleOf } from '../steps.ts'
import { errorAt, type Finding } from './finding.ts'

/** One module of an author's code: an inline script, or a file. */
export interface Source {
  text: string
  /** Its absolute path. An inline script has a made-up one beside its Composition. */
  path: string
  isInline: boolean
  isTypeScript: boolean
  /** The first step that uses it. */
  step: ScriptStep
  /** Where a line and column of the text, from 1, are in the user's files. */
  placeAt(line: number, column: number): Place
}

export interface Sources {
  sources: Source[]
  /** Why some script cannot be run. Its modules are left out of `sources`. */
  findings: Finding[]
  /** Every file that was read. */
  files: string[]
}

/** Finds, reads and compiles the scripts of a Composition and the project's files that they import. */
export async function loadSources(manifest: Manifest): Promise<Sources> {
  const loaded: Sources = { sources: [], findings: [], files: [] }
  for (const step of scriptStepsOf(manifest.value)) {
    if (sharedModuleOf(step.composite) || step.composite.trim() === '') continue
    const own = fileReference(step.composite) ? [] : [inlineSource(step, manifest)]
    const findings: Finding[] = []
    if (needsBundling(step, manifest)) {
      const { bundleScript } = await import('../bundle/bundle-script.ts')
      const { problems, sources: files } = await bundleScript(step, manifest)
      loaded.files.push(...files)
      findings.push(...problems.map(({ place, message }) => errorAt(place, 'script', message)))
      const code = files.filter((file) => /\.[cm]?[jt]s$/.test(file))
      if (findings.length === 0) own.push(...code.map((file) => fileSource(file, step)))
    } else {
      findings.push(...own.flatMap(compileErrors))
    }
    const isWhole = own.every(({ text }) => !/\bimport\b/.test(text.replace(/import[^'"]*['"]@crossweave\//g, '')))
    if (
      findings.length === 0 &&
      isWhole &&
      !own.some(({ text }) => /\bextends\b/.test(text) && /\bcompose\b/.test(text))
    ) {
      const message = 'the script needs a class that extends BaseComposite and has a compose() method'
      findings.push(errorAt(manifest.placeOf(step.compositePath), 'script', message))
    }
    loaded.findings.push(...findings)
    const fresh = own.filter(({ path }) => !loaded.sources.some((source) => source.path === path))
    if (findings.length === 0) loaded.sources.push(...fresh)
  }
  return loaded
}

/** The place of an offset in a source's text. */
export function placeOfOffset(source: Source, offset: number): Place {
  const lines = source.text.slice(0, offset).split('\n')
  return source.placeAt(lines.length, (lines.at(-1)?.length ?? 0) + 1)
}

/** Where a place that a running step reported is in the user's files. Nowhere, if it is in a package or shared module. */
export function placeInSources(sources: Source[], step: string | undefined, at: Required<Place>): Place | undefined {
  const ending = `/${at.file.replace(/^(\.\.\/)+/, '')}`
  const named = sources.filter(({ isInline, path }) => !isInline && path.endsWith(ending))
  // Of `lib/tags.ts` and `tags.ts`, the name `tags.ts` means the second.
  const [nearest] = named.sort((a, b) => a.path.length - b.path.length)
  // An inline script that is itself a bundle names files that are not here.
  const isOwn = at.file === 'script' || at.file === 'composite'
  const inline = sources.find((source) => isOwn && source.isInline && source.step.name === step)
  return (nearest ?? inline)?.placeAt(at.line, at.column)
}

function inlineSource(step: ScriptStep, manifest: Manifest): Source {
  const isTypeScript = !isJavaScript(step.composite)
  const name = `step-${step.path.at(-1)}.inline.${isTypeScript ? 'mts' : 'mjs'}`
  const placeAt = (line: number, column: number) => manifest.placeInString(step.compositePath, line, column)
  const path = join(resolve(dirname(manifest.file)), name)
  return { text: step.composite, path, isInline: true, isTypeScript, step, placeAt }
}

function fileSource(file: string, step: ScriptStep): Source {
  const isTypeScript = extname(file).endsWith('ts')
  const placeAt = (line: number, column: number) => ({ file, line, column })
  return { text: readText(file), path: resolve(file), isInline: false, isTypeScript, step, placeAt }
}

function isJavaScript(text: string): boolean {
  try {
    parse(text, { ecmaVersion: 'latest', sourceType: 'module' })
    // Type arguments in a call can pass for two comparisons.
    return !/\w<[\w[\], |]+>\(/.test(text)
  } catch {
    return false
  }
}

function compileErrors(source: Source): Finding[] {
  try {
    compile(source.text, { filename: 'composite' })
    return []
  } catch (error) {
    const { message, line, column } = error as { message: string; line?: number; column?: number }
    if (line === undefined) throw error
    return [errorAt(source.placeAt(line, column ?? 1), 'script', message)]
  }
}
