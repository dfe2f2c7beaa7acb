// Every command that runs a pipeline may load this, so it imports nothing large.
import { existsSync, realpathSync, statSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import { InputError } from '@crossweave/pipeline/files'
import { textAt } from '@crossweave/resource'
import { readPackageJson } from './package-json.ts'

const ENTRY_NAMES = ['main', 'function', 'index', 'composites']
const ENTRY_EXTENSIONS = ['.ts', '.mts', '.js', '.mjs', '.cts', '.cjs']

/** The real path of a function's folder, and of the file that it starts from. */
export function openFunctionFolder(path: string): { folder: string; entry: string } {
  if (!existsSync(path)) throw new InputError('no such folder', { file: path })
  if (!statSync(path).isDirectory()) throw new InputError('this is a file, and a folder is needed', { file: path })
  const folder = realpathSync(path)
  const entry = entryOf(folder)
  if (entry) return { folder, entry }
  const main = textAt(readPackageJson(folder), ['main'])
  const ofMain = main ? `${main}, the "main" of package.json, does not exist` : 'no package.json gives a "main"'
  const reason =
    `found no function here: ${ofMain}, ` +
    `and neither the folder nor its src has a TypeScript or JavaScript file called ${ENTRY_NAMES.join(' or ')}`
  throw new InputError(reason, { file: path })
}

export function entryOf(folder: string): string | undefined {
  // `npm init` writes a "main" that may never come to exist.
  const main = textAt(readPackageJson(folder), ['main'])
  const names = [...(main ? [main] : []), ...ENTRY_NAMES.flatMap((name) => [name, `src/${name}`])]
  const entry = names
    .flatMap((name) => ['', ...ENTRY_EXTENSIONS].map((extension) => resolve(folder, name + extension)))
    .find((file) => /\.[cm]?[jt]s$/.test(file) && existsSync(file) && statSync(file).isFile())
  return entry && realpathSync(entry)
}

/** The name in package.json without its scope, or else the folder's, as a DNS label. */
export function defaultNameOf(folder: string): string {
  const name = basename(textAt(readPackageJson(folder), ['name']) ?? folder).toLowerCase()
  return (name.match(/[a-z0-9]+/g) ?? ['function']).join('-').slice(0, 63).replace(/-$/, '')
}
