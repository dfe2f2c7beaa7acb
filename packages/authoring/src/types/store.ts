// A types folder has two files for each version of a kind: a declaration for editors, and the schema for `check`.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { readManifests } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import { displayPath, foldersUpFrom } from '../folders.ts'
import { declareKind } from './declare-kind.ts'

export const TYPES_FOLDER = 'types'
const SCHEMA_SUFFIX = '.schema.json'

export interface StoredKind {
  apiVersion: string
  kind: string
  load(): Definition | undefined
}

/** The files for some kinds, by their path inside a types folder. */
export function typeFiles(definitions: readonly Definition[]): Map<string, string> {
  return new Map(
    definitions.flatMap((definition): [string, string][] => {
      const stem = `${definition.apiVersion}/${definition.kind}`
      return [
        [`${stem}.d.ts`, declareKind(definition).text],
        [stem + SCHEMA_SUFFIX, `${JSON.stringify(definition.source)}\n`],
      ]
    }),
  )
}

/** Adds kinds to a types folder, and leaves its other kinds alone. */
export function writeTypes(definitions: readonly Definition[], folder: string): void {
  for (const [name, text] of typeFiles(definitions)) {
    const path = join(folder, name)
    // Rewriting an equal file would set editors and watchers to work for nothing.
    if (existsSync(path) && readFileSync(path, 'utf8') === text) continue
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  }
}

/** The nearest types folder at or above `start` that holds any kind. */
export function findTypesFolder(start: string): string | undefined {
  const candidates = foldersUpFrom(start).map((folder) => join(folder, TYPES_FOLDER))
  const found = candidates.find((folder) => storedKinds(folder).length > 0)
  return found && displayPath(found)
}

export function storedKinds(folder: string): StoredKind[] {
  const paths = childrenOf(folder).flatMap(childrenOf).flatMap(childrenOf)
  return paths
    .filter((path) => path.endsWith(SCHEMA_SUFFIX))
    .map((path) => ({
      apiVersion: `${basename(dirname(dirname(path)))}/${basename(dirname(path))}`,
      kind: basename(path, SCHEMA_SUFFIX),
      load: () => readManifests(path).flatMap(definitionsOf)[0],
    }))
}

function childrenOf(path: string): string[] {
  try {
    return readdirSync(path).map((name) => join(path, name))
  } catch {
    return []
  }
}
