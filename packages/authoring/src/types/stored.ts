import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { type Manifest, readManifests } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import type { KindName } from '@crossweave/schemas'
import { displayPath, foldersUpFrom } from '../folders.ts'

export const TYPES_FOLDER = 'types'
export const SCHEMA_SUFFIX = '.schema.json'

export interface StoredKind {
  apiVersion: string
  kind: string
  load(): Definition | undefined
}

/** Gives a kind's CRD or XRD from the nearest types folder at or above a file. Nothing is read before it is asked for. */
export function storedSchemas(file: string): (type: KindName) => Manifest | undefined {
  let kinds: StoredKind[] | undefined
  const loaded = new Map<StoredKind, Manifest | undefined>()
  return ({ apiVersion, kind }) => {
    kinds ??= [findTypesFolder(dirname(file)) ?? []].flat().flatMap(storedKinds)
    const stored = kinds.find((each) => each.apiVersion === apiVersion && each.kind === kind)
    if (stored && !loaded.has(stored)) loaded.set(stored, stored.load()?.manifest)
    return stored && loaded.get(stored)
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
