import { readdirSync, realpathSync, statSync } from 'node:fs'
import { extname, join } from 'node:path'
import { InputError } from '@crossweave/pipeline/files'
import { compare } from '@crossweave/resource'
import { isWithin } from '../folders.ts'

export function isFolder(path: string): boolean {
  return path !== '-' && statOf(path)?.isDirectory() === true
}

/**
 * The files at any depth below a folder whose names fit `pattern`, each once, in the same order on every machine.
 * Hidden files and folders and `node_modules` are passed over. Links are followed, unless they lead upwards.
 * `onLostFolder` is told of each broken link that may have led to a folder.
 */
export function filesBelow(
  root: string,
  pattern: RegExp,
  skip: (path: string) => boolean = () => false,
  onLostFolder: (link: string) => void = () => {},
): string[] {
  const files: string[] = []
  const seen = new Set<string>()
  const links: string[] = []

  function visit(path: string, real: string): void {
    if (seen.has(real)) return
    seen.add(real)
    const stats = statOf(path)
    if (!stats?.isDirectory()) {
      // A broken link is kept, so that whoever reads it says so.
      if (pattern.test(path) && (stats?.isFile() ?? true)) files.push(path)
      return
    }
    for (const entry of entriesOf(path)) {
      const child = join(path, entry.name)
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || skip(child)) continue
      if (entry.isSymbolicLink()) links.push(child)
      else if (entry.isDirectory() || pattern.test(child)) visit(child, join(real, entry.name))
    }
  }

  const realRoot = realpathSync(root)
  visit(root, realRoot)
  // Links come last, so that a file is known by its own path, beside the scripts that it names.
  for (const link of links) {
    if (extname(link) === '' && leadsNowhere(link)) onLostFolder(link)
    const real = statOf(link) ? realpathSync(link) : link
    if (!isWithin(realRoot, real)) visit(link, real)
  }
  return files
}

function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => compare(a.name, b.name))
  } catch (error) {
    throw new InputError(`cannot list this folder (${(error as NodeJS.ErrnoException).code})`, { file: folder })
  }
}

function leadsNowhere(link: string): boolean {
  try {
    return !statSync(link, { throwIfNoEntry: false })
  } catch {
    // A link to itself never stood for anything.
    return false
  }
}

function statOf(path: string) {
  try {
    return statSync(path)
  } catch {
    return undefined
  }
}
