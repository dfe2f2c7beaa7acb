const { readFileSync, statSync } = process.getBuiltinModule('node:fs')
const { join } = process.getBuiltinModule('node:path')

/** A build cache restores files in any order. */
const SAME_BUILD_MS = 1000

/** In a checkout, a package may have been compiled again without this one. `list` names files to tell by. */
export function isFresh(list: string): boolean {
  const builtAt = modifiedAt(list)
  if (builtAt === 0) return false
  const sources = JSON.parse(readFileSync(list, 'utf8')) as string[]
  return sources.every((path) => modifiedAt(join(list, '..', path)) <= builtAt + SAME_BUILD_MS)
}

function modifiedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
}
