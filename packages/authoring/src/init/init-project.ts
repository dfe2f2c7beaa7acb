import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { InputError, parseManifests, readText } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { isObject, textAt } from '../json.ts'
import { definitionsOf } from '../schema/definitions.ts'
import { TYPES_FOLDER, typeFiles } from '../types/store.ts'
import { GITIGNORE, SCRIPTS, TEMPLATE } from './template.ts'

const TOOLS = { '@types/node': '^20.19.0', typescript: '^7.1.2' }

export interface InitOptions {
  /** Where npm gets `@crossweave/cli` and `@crossweave/composite`: a version range or a `file:` path for each. */
  packages: Record<string, string>
}

/**
 * Writes a new project, and tells which files it wrote. It overwrites nothing: a package.json that is there already
 * gains what it lacks, and any other clash stops it before it writes.
 */
export function initProject(folder: string, { packages }: InitOptions): string[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError('this is a file, and a folder is needed', { file: folder })
  }
  const files = new Map(Object.entries(TEMPLATE))
  const definitions = parseManifests(TEMPLATE['xrd.yaml'], 'xrd.yaml').flatMap(definitionsOf)
  for (const [name, text] of typeFiles(definitions)) files.set(`${TYPES_FOLDER}/${name}`, text)

  const clashes = [...files.keys()].filter((name) => existsSync(join(folder, name)))
  if (clashes.length > 0) {
    throw new InputError(`the folder already has ${clashes.join(', ')}, so nothing was written`, { file: folder })
  }
  if (!existsSync(join(folder, '.gitignore'))) files.set('.gitignore', GITIGNORE)
  files.set('package.json', `${JSON.stringify(packageJson(folder, packages), null, 2)}\n`)

  for (const [name, text] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
  return [...files.keys()]
}

function packageJson(folder: string, packages: Record<string, string>): JsonObject {
  const name = basename(resolve(folder))
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
  const json = readPackageJson(join(folder, 'package.json')) ?? {
    name: name || 'network',
    private: true,
    type: 'module',
  }
  const section = (field: string) => (isObject(json[field]) ? json[field] : {})

  const scripts = { ...SCRIPTS, ...section('scripts') }
  if (textAt(scripts, 'test')?.includes('no test specified')) scripts.test = SCRIPTS.test
  const missing = Object.entries({ ...packages, ...TOOLS }).filter(([name]) => !section('dependencies')[name])
  return { ...json, scripts, devDependencies: { ...Object.fromEntries(missing), ...section('devDependencies') } }
}

function readPackageJson(file: string): JsonObject | undefined {
  if (!existsSync(file)) return undefined
  const text = readText(file)
  try {
    const json: unknown = JSON.parse(text)
    if (isObject(json)) return json
  } catch (error) {
    throw new InputError((error as Error).message, { file })
  }
  throw new InputError('expected a JSON object', { file })
}
