import { readFileSync, statSync } from 'node:fs'

/** A build cache restores files in any order. */
const SAME_BUILD_MS = 1000

/**
 * The file that a worker runs: the build's bundle, which starts in a third of the time, or else the plain entry point.
 * Whoever bundles this package emits the latter under the same name, beside this code.
 */
export function workerEntry(): URL {
  const bundled = new URL('./bundled/start.cjs', import.meta.url)
  const builtAt = modifiedAt(bundled)
  if (builtAt > 0) {
    // In a checkout, a package may have been compiled again without this one.
    const sources = JSON.parse(readFileSync(new URL('./sources.json', bundled), 'utf8')) as string[]
    if (sources.every((path) => modifiedAt(new URL(path, bundled)) <= builtAt + SAME_BUILD_MS)) return bundled
  }
  return new URL('./script-worker.js', import.meta.url)
}

function modifiedAt(file: URL): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0
}
