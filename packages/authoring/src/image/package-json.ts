import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError, readText } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'
import { displayPath, foldersUpFrom } from '../folders.ts'

/** A folder's package.json, which is empty if there is none. */
export function readPackageJson(folder: string): JsonObject {
  const file = displayPath(join(folder, 'package.json'))
  if (!existsSync(file)) return {}
  const text = readText(file)
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    // The rest of the message quotes the file, which may hold a token.
    const [position = ''] = / at position \d+/.exec((error as Error).message) ?? []
    throw new InputError(`this is not valid JSON${position}`, { file })
  }
  if (!isObject(value)) throw new InputError('expected an object', { file })
  return value
}

/** The folder of the package.json that tells Node how to load a file. */
export function packageScopeOf(file: string): string | undefined {
  return foldersUpFrom(dirname(file)).find((folder) => existsSync(join(folder, 'package.json')))
}

/** The packages that a field such as `dependencies` names. */
export function namesIn(manifest: JsonObject, field: string): string[] {
  const value = getField(manifest, [field])
  return isObject(value) ? Object.keys(value) : []
}
