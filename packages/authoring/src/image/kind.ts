import { readFileSync } from 'node:fs'
import { InputError } from '@crossweave/pipeline/files'
import { displayPath } from '../folders.ts'
import { type Kind, type Trace, trace } from './trace.ts'

/** A module that imports one of these starts its own server. */
const SERVER_PACKAGE = /^@crossweave\/(runner|function-script)$/

/** Tells a module of composite classes from a program that serves a handler. */
export async function kindOf(entry: string): Promise<{ kind: Kind; entryTrace: Trace }> {
  const entryTrace = await trace(entry, 'program')
  if (entryTrace.runtimeImports.some(({ specifier }) => SERVER_PACKAGE.test(specifier))) {
    return { kind: 'program', entryTrace }
  }
  const files = [...entryTrace.modules, ...entryTrace.imports.map(({ path }) => path)]
  if (files.some((file) => readFileSync(file, 'utf8').includes('BaseComposite'))) return { kind: 'classes', entryTrace }
  const reason = 'this has no class that extends BaseComposite, and it does not serve a handler with @crossweave/runner'
  throw new InputError(reason, { file: displayPath(entry) })
}
