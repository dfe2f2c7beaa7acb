// Every command that runs a pipeline may load this, so it imports nothing large.
import { readdirSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { foldersUpFrom } from '../folders.ts'
import { defaultNameOf, entryOf } from './function-folder.ts'

/**
 * The entry of a team's function, if its source is near `start`: in that folder or one above it, or in the
 * `functions` of one of those. As a dependency, a function's name starts with its path in the registry.
 */
export function findFunction(functionName: string, start: string): string | undefined {
  const isNamed = (folder: string) =>
    [basename(folder), defaultNameOf(folder)].some((name) => `-${functionName}`.endsWith(`-${name}`))
  for (const folder of foldersUpFrom(start).flatMap((each) => [each, ...foldersIn(join(each, 'functions'))])) {
    const entry = isNamed(folder) && entryOf(folder)
    if (entry) return entry
  }
  return undefined
}

/** Whether an entry holds composite classes, and not a program. */
export async function holdsClasses(entry: string): Promise<boolean> {
  return (await (await import('./kind.ts')).kindOf(entry)).kind === 'classes'
}

function foldersIn(parent: string): string[] {
  if (!statSync(parent, { throwIfNoEntry: false })?.isDirectory()) return []
  return readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(parent, name))
}
