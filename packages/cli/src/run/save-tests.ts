import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { type Finding, HARMS, type Setting, stepsOf, withoutSecrets } from '@crossweave/explore'
import { InputError } from '@crossweave/pipeline/files'
import type { ExploreFlags } from '../commands/explore.ts'
import type { ExploreArguments } from './load-explorer.ts'

/** A test that makes one call of the kit, with an XR and events. */
export interface SavedTest {
  /** The start of the file's name, and what else tells it from others. */
  stem: string
  id: unknown
  title: string
  call: string
  /** The call's options, other than the command's inputs. */
  values: Record<string, unknown>
  /** What it takes from the result, and then asserts, as source text. */
  takes: string
  asserts: string
}

/** The command's inputs. `compositions` has their paths by the names of the kit's options. */
export interface SavedInputs extends Pick<Setting, 'context'> {
  compositions: Record<string, string>
  functions?: string
  flags: Partial<ExploreFlags>
}

/** Writes a test for each finding, and gives the files' paths. */
export function saveTests(
  findings: readonly Finding[],
  folder: string,
  { composition, ...given }: ExploreArguments,
  { context }: Setting,
): string[] {
  const tests = findings.map((finding): SavedTest => {
    const { harm, xr, events, resources } = finding
    const title = `never again: ${HARMS[harm]} when ${stepsOf(finding).at(-1)}`
    // A pipeline that fails does no other harm, and is not mended either.
    const isHarm = [...new Set([harm, 'fails'])].map((each) => `harm === '${each}'`).join(' || ')
    const asserts = `assert.deepEqual(findings.filter(({ harm }) => ${isHarm}).flatMap(({ details }) => details), [])`
    const values = { mayBeInvalid: true, xr, events }
    return { stem: harm, id: resources, title, call: 'replay', values, takes: 'findings', asserts }
  })
  return writeTests(tests, folder, { ...given, compositions: { composition }, context })
}

/** Gives the files' paths. A file that is there already is left as it is. */
export function writeTests(tests: readonly SavedTest[], folder: string, inputs: SavedInputs): string[] {
  if (tests.length === 0) return []
  const options = optionsFor(folder, inputs)
  writing(folder, () => mkdirSync(folder, { recursive: true }))
  const runner = usesVitest(resolve(folder)) ? 'vitest' : 'node:test'
  return tests.map((test) => {
    const hash = createHash('sha256')
      .update(JSON.stringify([options[0], test.values, test.id]))
      .digest('hex')
    const file = join(folder, `${test.stem}-${hash.slice(0, 8)}.test.mjs`)
    if (!existsSync(file)) writing(file, () => writeFileSync(file, sourceOf(test, options, runner)))
    return file
  })
}

function writing(file: string, write: () => void): void {
  try {
    write()
  } catch (error) {
    throw new InputError(`cannot save a test here: ${(error as NodeJS.ErrnoException).code}`, { file })
  }
}

function sourceOf({ title, call, takes, asserts, values }: SavedTest, options: string[], runner: string): string {
  const json = (value: unknown) => JSON.stringify(value, null, 2).replaceAll('\n', '\n    ')
  const own = Object.entries(values).map(([name, value]) => `${name}: ${json(value)}`)
  return `import assert from 'node:assert/strict'
import { test } from '${runner}'
import { ${call} } from '@crossweave/cli/testing'

test(${JSON.stringify(title)}, { timeout: 60_000 }, async () => {
  const { ${takes} } = await ${call}({
    ${[...options, ...own].join(',\n    ')},
  })
  ${asserts}
})
`
}

/** The command's inputs as the kit's options, in source text. Paths lead from the test's own folder. */
function optionsFor(folder: string, { compositions, functions, flags, context = {} }: SavedInputs): string[] {
  const url = (path: string) => {
    if (path === '-') throw new InputError('a saved test cannot read standard input: give --save files to name')
    const parts = relative(folder, path).split(sep).map(encodeURIComponent)
    return `new URL(${JSON.stringify(`./${parts.join('/')}`.replace(/^\.\/\.\./, '..'))}, import.meta.url)`
  }
  const urls = (paths: string[] = []) => (paths.length > 0 ? `[${paths.map(url).join(', ')}]` : undefined)
  const json = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value))
  const hasContext = Object.keys(context).length > 0
  const options = {
    ...Object.fromEntries(Object.entries(compositions).map(([name, path]) => [name, url(path)])),
    xrd: flags.xrd && url(flags.xrd),
    include: urls(flags.include),
    required: urls([...(flags.requiredResources ?? []), ...(flags.functionCredentials ?? [])]),
    schemas: urls(flags.requiredSchemas === undefined ? [] : schemaFiles(flags.requiredSchemas)),
    status: urls(flags.status),
    functions: functions && url(functions),
    functionTargets: json(flags.function),
    context: hasContext ? json(withoutSecrets(context)) : undefined,
    modulePaths: json(flags.modulePath),
    nativeModules: json(flags.nativeModule),
    allowInlined: json(flags.allowInlined),
    crossplaneV1: json(flags.crossplaneV1),
  }
  return Object.entries(options).flatMap(([name, text]) => (text ? `${name}: ${text}` : []))
}

function schemaFiles(path: string): string[] {
  const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : []
  const files = names.filter((name) => name.endsWith('.json')).map((name) => join(path, name))
  return files.length > 0 ? files.sort() : [path]
}

function usesVitest(folder: string): boolean {
  const manifest = join(folder, 'package.json')
  if (existsSync(manifest)) return /"vitest"\s*:/.test(readFileSync(manifest, 'utf8'))
  return dirname(folder) !== folder && usesVitest(dirname(folder))
}
