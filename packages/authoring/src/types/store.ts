// A types folder has two files for each version of a kind: a declaration for editors, and the schema for `check`.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Definition } from '@crossweave/pipeline/schemas'
import { declareKind } from './declare-kind.ts'
import { SCHEMA_SUFFIX } from './stored.ts'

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
