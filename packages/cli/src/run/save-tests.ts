import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import { type Finding, HARMS, type Setting, stepsOf, withoutSecrets } from '@crossweave/explore'
import { InputError } from '@crossweave/pipeline/files'
import type { ExploreArguments } from './load-explorer.ts'

/** Writes a test for each finding, and gives the files' paths. A file that is there already is left as it is. */
export function saveTests(
  findings: readonly Finding[],
  folder: string,
  given: ExploreArguments,
  setting: Setting,
): string[] {
  if (findings.length === 0) return []
  const options = optionsFor(folder, given, setting)
  try {
    mkdirSync(folder, { recursive: true })
  } catch (error) {
    throw new InputError(`cannot make this folder: ${(error as NodeJS.ErrnoException).code}`, { file: folder })
  }
  const runner = usesVitest(resolve(folder)) ? 'vitest' : 'node:test'
  return findings.map((finding) => {
    const { harm, xr, events, resources } = finding
    const hash = createHash('sha256')
      .update(JSON.stringify([options[0], xr, events, resources]))
      .digest('hex')
    const file = join(folder, `${harm}-${hash.slice(0, 8)}.test.mjs`)
    if (!existsSync(file)) writeFileSync(file, testFor(finding, options, runner))
    return file
  })
}

function testFor(finding: Finding, options: string[], runner: string): string {
  const { harm, xr, events } = finding
  const title = `never again: ${HARMS[harm]} when ${stepsOf(finding).at(-1)}`
  const json = (value: unknown) => JSON.stringify(value, null, 2).replaceAll('\n', '\n    ')
  return `import assert from 'node:assert/strict'
import { test } from '${runner}'
import { replay } from '@crossweave/cli/testing'

test(${JSON.stringify(title)}, async () => {
  const { findings } = await replay({
    ${[...options, `xr: ${json(xr)}`, `events: ${json(events)}`].join(',\n    ')},
  })
  assert.deepEqual(findings.filter(({ harm }) => harm === '${harm}').flatMap(({ details }) => details), [])
})
`
}

/** The command's inputs as the kit's options, in source text. Paths lead from the test's own folder. */
function optionsFor(folder: string, { composition, functions, flags }: ExploreArguments, setting: Setting): string[] {
  const url = (path: string) => {
    if (path === '-') throw new InputError('a saved test cannot read standard input: give --save files to name')
    const parts = relative(folder, path).split(sep).map(encodeURIComponent)
    return `new URL(${JSON.stringify(`./${parts.join('/')}`.replace(/^\.\/\.\./, '..'))}, import.meta.url)`
  }
  const urls = (paths: string[] = []) => (paths.length > 0 ? `[${paths.map(url).join(', ')}]` : undefined)
  const json = (value: unknown) => (value === undefined ? undefined : JSON.stringify(value))
  const hasContext = Object.keys(setting.context ?? {}).length > 0
  const options = {
    composition: url(composition),
    xrd: flags.xrd && url(flags.xrd),
    include: urls(flags.include),
    required: urls([...(flags.requiredResources ?? []), ...(flags.functionCredentials ?? [])]),
    schemas: urls(flags.requiredSchemas === undefined ? [] : schemaFiles(flags.requiredSchemas)),
    status: urls(flags.status),
    functions: functions && url(functions),
    functionTargets: json(flags.function),
    context: hasContext ? json(withoutSecrets(setting.context ?? {})) : undefined,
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
