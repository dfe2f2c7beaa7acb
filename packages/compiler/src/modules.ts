import type { Format } from './parse.ts'

export interface ModuleSource {
  /** Shown in errors. Its extension tells JavaScript and JSON from TypeScript. */
  id: string
  source: string
  /** By default, what the syntax says. */
  format?: Format
  /** Keeps the source's text out of errors. */
  secret?: boolean
  /** Its package declares `"sideEffects": false`, so it matters only for what it exports. */
  isPure?: boolean
}

export type Resolved = ModuleSource | { native: unknown }

export interface ModuleResolver {
  /** Throws when there is no such module. `importer` is a module's id, or undefined for an inline script. */
  resolve(specifier: string, importer: string | undefined, kind: 'import' | 'require'): Resolved
  /** Runs work whose result is kept for later calls, such as compiling, so that a time limit can leave it out. */
  prepare?: Prepare
}

export type Prepare = <T>(work: () => T) => T
