import { existsSync, lstatSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { InputError, parseManifests, readText } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import type { JsonObject } from '@crossweave/proto'
import { isObject, textAt } from '@crossweave/resource'
import { typeFiles } from '../types/store.ts'
import { TYPES_FOLDER } from '../types/stored.ts'
import { isTarballName, SCOPE, TARBALLS_FOLDER } from './tarballs.ts'
import { GITIGNORE, SCRIPTS, TEMPLATE } from './template.ts'

/** The name under which npm installs this repository from git. */
const FROM_GIT = 'crossweave'
const KEEP_TARBALLS = '# Commit this folder, even if *.tgz is ignored elsewhere: npm installs from it.\n!*.tgz\n'

export interface InitOptions {
  /** Where npm gets `@crossweave/cli`, which brings in all else: a version range or a `file:` path. */
  packages: Record<string, string>
  /** The files that those paths name, from `packInstalled`. */
  tarballs?: ReadonlyMap<string, Uint8Array>
}

export interface NewProject {
  /** By their paths inside the project. */
  files: ReadonlyMap<string, string>
  /** The kinds that get types. */
  definitions: readonly Definition[]
  /** For its package.json. */
  scripts: Record<string, string> & { test: string }
}

type Files = Map<string, string | Uint8Array>

/** Writes the starter project, and tells which files it wrote. */
export function initProject(folder: string, options: InitOptions): string[] {
  const definitions = parseManifests(TEMPLATE['xrd.yaml'], 'xrd.yaml').flatMap(definitionsOf)
  return writeProject(folder, { files: new Map(Object.entries(TEMPLATE)), definitions, scripts: SCRIPTS }, options)
}

/**
 * Writes a new project, and tells which files it wrote. It overwrites nothing: a package.json that is there already
 * gains what it lacks, and any other clash stops it before it writes. Only dependencies on Crossweave that another
 * machine could not install, or that scripts could not import, are replaced.
 */
export function writeProject(folder: string, project: NewProject, options: InitOptions): string[] {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new InputError('this is a file, and a folder is needed', { file: folder })
  }
  const files: Files = new Map(project.files)
  for (const [name, text] of typeFiles(project.definitions)) files.set(`${TYPES_FOLDER}/${name}`, text)

  const clashes = [...files.keys()].filter((name) => isTaken(folder, name))
  if (clashes.length > 0) {
    throw new InputError(`the folder already has ${clashes.join(', ')}, so nothing was written`, { file: folder })
  }
  if (!isTaken(folder, '.gitignore')) files.set('.gitignore', GITIGNORE)

  const json = readPackageJson(folder) ?? { name: nameFor(folder), private: true, type: 'module' }
  const scripts = { ...project.scripts, ...sectionOf(json, 'scripts') }
  if (textAt(scripts, ['test'])?.includes('no test specified')) scripts.test = project.scripts.test
  const isReplaced = (name: string, source: string) => name === FROM_GIT || isFileOutside(folder, source)
  return write(folder, [...files, ...packageFiles({ ...json, scripts }, options, isReplaced)])
}

/** Replaces every dependency of a project on Crossweave with these packages, and tells which files it wrote. */
export function upgradeProject(folder: string, options: InitOptions): string[] {
  const json = readPackageJson(folder)
  if (!json) throw new InputError('there is no package.json here, so no project to upgrade', { file: folder })
  const written = write(
    folder,
    packageFiles(json, options, () => true),
  )
  const kept = join(folder, TARBALLS_FOLDER)
  for (const name of existsSync(kept) ? readdirSync(kept) : []) {
    if (isTarballName(name) && !options.tarballs?.has(name)) rmSync(join(kept, name))
  }
  return written
}

/** The package.json comes last, so that it never names a tarball that is not there. */
function packageFiles(
  json: JsonObject,
  { packages, tarballs }: InitOptions,
  isReplaced: (name: string, source: string) => boolean,
): Files {
  const isOurs = (name: string) => name === FROM_GIT || name.startsWith(SCOPE)
  const changed = { ...json }
  for (const field of ['dependencies', 'devDependencies'].filter((each) => each in json)) {
    const entries = Object.entries(sectionOf(json, field))
    changed[field] = Object.fromEntries(
      entries.filter(([name, source]) => !(isOurs(name) && isReplaced(name, String(source)))),
    )
  }
  const present = { ...sectionOf(changed, 'dependencies'), ...sectionOf(changed, 'devDependencies') }
  const missing = Object.entries(packages).filter(([name]) => !present[name])
  const field = Object.keys(sectionOf(json, 'dependencies')).some(isOurs) ? 'dependencies' : 'devDependencies'

  const files: Files = new Map()
  if (missing.length > 0) changed[field] = { ...Object.fromEntries(missing), ...sectionOf(changed, field) }
  if (missing.length > 0 && tarballs) {
    for (const [name, bytes] of tarballs) files.set(`${TARBALLS_FOLDER}/${name}`, bytes)
    files.set(`${TARBALLS_FOLDER}/.gitignore`, KEEP_TARBALLS)
  }
  return files.set('package.json', `${JSON.stringify(changed, null, 2)}\n`)
}

/** A broken link counts, as writing would go through it. So does a file where a folder is needed. */
function isTaken(folder: string, name: string): boolean {
  try {
    return lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined
  } catch {
    return true
  }
}

function isFileOutside(folder: string, source: string): boolean {
  if (!source.startsWith('file:')) return false
  const path = relative(folder, resolve(folder, source.slice('file:'.length)))
  return isAbsolute(path) || ['..', '~'].includes(path.split(sep)[0] ?? '')
}

function write(folder: string, files: Iterable<[string, string | Uint8Array]>): string[] {
  return [...files].map(([name, content]) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
    return name
  })
}

function nameFor(folder: string): string {
  const name = basename(resolve(folder))
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
  return name || 'network'
}

function sectionOf(json: JsonObject, field: string): JsonObject {
  return isObject(json[field]) ? json[field] : {}
}

function readPackageJson(folder: string): JsonObject | undefined {
  const file = join(folder, 'package.json')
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
