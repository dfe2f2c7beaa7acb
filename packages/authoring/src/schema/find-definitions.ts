import { statSync } from 'node:fs'
import { InputError, parseManifests, readManifests, readText } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf } from '@crossweave/pipeline/schemas'
import { isDefinition } from '@crossweave/schemas'
import { filesBelow, isFolder } from '../repository/walk.ts'
import { CACHED_PACKAGE_FILE, readCachedPackage } from './package-cache.ts'
import { definitionsInProjectSchema, PROJECT_SCHEMA_FILE } from './project-schemas.ts'

const DECLARES_DEFINITION = /\bkind["']?\s*:\s*["']?(Custom|Composite|Managed)ResourceDefinition\b/
const SEARCHED = new RegExp(`\\.(ya?ml|json)$|${CACHED_PACKAGE_FILE.source}`, 'i')

export interface FindOptions {
  /** A folder to stay out of. */
  skip?(folder: string): boolean
  /** Lets a file in a folder be passed over without parsing it, which is the slow part. */
  mayHold?(text: string): boolean
  onFile?(file: string, index: number, total: number): void
}

/**
 * The XRDs and CRDs in a file, on standard input (`-`), or anywhere below a folder. The schemas and the package cache of
 * Crossplane's CLI count too.
 */
export function findDefinitions(path: string, { skip, mayHold, onFile }: FindOptions = {}): Definition[] {
  if (!isFolder(path)) return definitionsInFile(path)
  const all = filesBelow(path, SEARCHED, skip)
  // A cache keeps every version of a package. The last one fetched comes last, and so counts.
  const cached = all.filter((file) => CACHED_PACKAGE_FILE.test(file)).sort((a, b) => fetchedAt(a) - fetchedAt(b))
  const files = [...cached, ...all.filter((file) => !CACHED_PACKAGE_FILE.test(file))]
  const found = files.flatMap((file, index) => {
    onFile?.(file, index, files.length)
    if (CACHED_PACKAGE_FILE.test(file)) return definitionsInPackage(readCachedPackage(file), file, mayHold)
    const text = readText(file)
    if (mayHold?.(text) === false) return []
    if (PROJECT_SCHEMA_FILE.test(file)) return parseManifests(text, file).flatMap(definitionsInProjectSchema)
    return definitionsInText(text, file)
  })
  return preferExact(found)
}

/** The definitions in a package.yaml. A provider's is too large to parse whole, so each document is read alone. */
export function definitionsInPackage(text: string, file: string, mayHold?: FindOptions['mayHold']): Definition[] {
  return text.split(/^---(?=\s)/m).flatMap((document, index) => {
    return mayHold?.(document) === false ? [] : definitionsInText(document, `${file} (document ${index + 1})`)
  })
}

/** Drops each approximate definition of a kind that has an exact one too. */
export function preferExact(definitions: readonly Definition[]): Definition[] {
  const keyOf = ({ apiVersion, kind }: Definition) => `${apiVersion} ${kind}`
  const exact = new Set(definitions.filter(({ isApproximate }) => !isApproximate).map(keyOf))
  return definitions.filter((definition) => !definition.isApproximate || !exact.has(keyOf(definition)))
}

function definitionsInFile(path: string): Definition[] {
  if (CACHED_PACKAGE_FILE.test(path)) return definitionsInPackage(readCachedPackage(path), path)
  const manifests = readManifests(path)
  const found = PROJECT_SCHEMA_FILE.test(path)
    ? manifests.flatMap(definitionsInProjectSchema)
    : manifests.filter(({ value }) => isDefinition(value)).flatMap(definitionsOf)
  if (found.length > 0 || manifests.some(({ value }) => isDefinition(value))) return found
  const [first] = manifests
  const instead = first ? `only ${first.value.kind ?? 'an object with no kind'}` : 'as the file is empty'
  throw new InputError(`found no XRD or CRD, ${instead}`, first?.placeOf(['kind']) ?? { file: path })
}

// A project's folder holds much else, such as Helm templates, which need not even be YAML.
function definitionsInText(text: string, file: string): Definition[] {
  return DECLARES_DEFINITION.test(text)
    ? parseManifests(text, file)
        .filter(({ value }) => isDefinition(value))
        .flatMap(definitionsOf)
    : []
}

function fetchedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
}
