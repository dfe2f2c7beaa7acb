import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError, parseManifests, readManifests, readText } from '@crossweave/pipeline/files'
import { type Definition, definitionsOf, isDefinition } from './definitions.ts'

const DECLARES_DEFINITION = /\bkind["']?\s*:\s*["']?(Custom|Composite)ResourceDefinition\b/

export interface FindOptions {
  /** A folder to stay out of. */
  skip?(folder: string): boolean
  /** Lets a file in a folder be passed over without parsing it, which is the slow part. */
  mayHold?(text: string): boolean
  onFile?(file: string, index: number, total: number): void
}

/** The XRDs and CRDs in a file, on standard input (`-`), or anywhere below a folder. */
export function findDefinitions(path: string, { skip, mayHold, onFile }: FindOptions = {}): Definition[] {
  if (path === '-' || !statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    const manifests = readManifests(path)
    const found = manifests.filter(isDefinition)
    if (found.length > 0) return found.flatMap(definitionsOf)
    const [first] = manifests
    const instead = first ? `only ${first.value.kind ?? 'an object with no kind'}` : 'as the file is empty'
    throw new InputError(`found no XRD or CRD, ${instead}`, first?.placeOf(['kind']) ?? { file: path })
  }
  const files = filesBelow(path, skip)
  return files.flatMap((file, index) => {
    onFile?.(file, index, files.length)
    const text = readText(file)
    // A project's folder holds much else, such as Helm templates, which need not even be YAML.
    if (!DECLARES_DEFINITION.test(text) || mayHold?.(text) === false) return []
    return parseManifests(text, file).filter(isDefinition).flatMap(definitionsOf)
  })
}

function filesBelow(folder: string, skip: FindOptions['skip']): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return []
    if (entry.isDirectory()) return skip?.(path) ? [] : filesBelow(path, skip)
    return /\.(ya?ml|json)$/i.test(entry.name) ? [path] : []
  })
}
