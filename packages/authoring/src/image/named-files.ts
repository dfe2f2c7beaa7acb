import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { isWithin } from './cargo.ts'

const TEXT = /['"`]([^'"`\n]*)['"`]/g
const BESIDE_MODULE = [
  /\bnew\s+URL\(\s*(['"`][^'"`\n]*['"`])\s*,\s*import\.meta\.url/g,
  /\bimport\.meta\.resolve\(\s*(['"`]\.[^'"`\n]*['"`])/g,
  /(?:\bimport\.meta\.dirname|\b__dirname)((?:\s*[,+]\s*['"`][^'"`\n]*['"`])+)/g,
]

/**
 * The files and folders that a module names from its own place, as in `new URL('./policy.yaml', import.meta.url)` and
 * `join(import.meta.dirname, 'templates', name)`. Where a template has `${…}`, it is the folder before that.
 */
export function namedFiles(module: string, source: string): string[] {
  const lists = BESIDE_MODULE.flatMap((pattern) => [...source.matchAll(pattern)].map(([, list = '']) => list))
  return lists
    .map((list) => [...list.matchAll(TEXT)].map(([, part]) => part).join('/'))
    .map((path) => resolve(dirname(module), `./${path.replace(/[^/]*\$\{.*/, '')}`))
    .filter((path) => !isWithin(module, path) && existsSync(path))
}
