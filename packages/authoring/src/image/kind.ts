import { readFileSync } from 'node:fs'
import { InputError } from '@crossweave/pipeline/files'
import { displayPath } from '../folders.ts'
import { namesIn, readPackageJson } from './package-json.ts'
import { type Kind, packageAround, type Trace, trace } from './trace.ts'

const SERVER_PACKAGE = /^@crossweave\/(runner|function-script)$/
const STARTS_SERVER = /\brunFunction\b|(?<![.\w])(serve|main)\(/

/** Tells a module of composite classes from a program that serves a handler, and refuses what is neither. */
export async function kindOf(entry: string): Promise<{ kind: Kind; entryTrace: Trace }> {
  const entryTrace = await trace(entry, 'program')
  const { modules, imports, runtimeImports } = entryTrace
  const mentions = (word: RegExp) => modules.some((file) => word.test(readFileSync(file, 'utf8')))
  // A team may publish its classes, or its way of serving, as a package.
  const buildsOn = (wanted: RegExp) =>
    imports
      .flatMap(({ path }) => packageAround(path) ?? [])
      .map(readPackageJson)
      .flatMap((manifest) => [...namesIn(manifest, 'dependencies'), ...namesIn(manifest, 'peerDependencies')])
      .some((name) => wanted.test(name))

  const starts = runtimeImports.some((name) => SERVER_PACKAGE.test(name)) && mentions(STARTS_SERVER)
  if (starts) return { kind: 'program', entryTrace }
  if (mentions(/\bBaseComposite\b/) || buildsOn(/^@crossweave\/composite$/)) return { kind: 'classes', entryTrace }
  if (buildsOn(SERVER_PACKAGE)) return { kind: 'program', entryTrace }
  const reason =
    'this has no class that extends BaseComposite, and it serves no handler with runFunction of @crossweave/runner'
  throw new InputError(reason, { file: displayPath(entry) })
}
