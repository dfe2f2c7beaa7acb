import { existsSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { transformSync } from 'esbuild'
import { isWithin } from '../folders.ts'

const TEXT = /['"`]([^'"`\n]*)['"`]/g
const BESIDE_MODULE = [
  /\bnew\s+URL\(\s*(['"`][^'"`\n]*['"`])\s*,\s*import\.meta\.url/g,
  /\bimport\.meta\.resolve\(\s*(['"`]\.[^'"`\n]*['"`])/g,
  /(?:\bimport\.meta\.dirname|\b__dirname)((?:\s*[,+]\s*['"`][^'"`\n]*['"`])+)/g,
]
const IN_TEMPLATE = /`\$\{(?:import\.meta\.dirname|__dirname)\}([^`\n]*)`/g

/**
 * The files and folders that a module names from its own place, as in `new URL('./policy.yaml', import.meta.url)` and
 * `join(import.meta.dirname, 'templates', name)`. Where a template has `${…}`, it is the folder before that.
 */
export function namedFiles(module: string, text: string): string[] {
  const source = withoutComments(module, text)
  const lists = BESIDE_MODULE.flatMap((pattern) => [...source.matchAll(pattern)].map(([, list = '']) => list))
  const joined = lists.map((list) => [...list.matchAll(TEXT)].map(([, part]) => part).join('/'))
  return [...joined, ...[...source.matchAll(IN_TEMPLATE)].map(([, path = '']) => path)]
    .map((path) => resolve(dirname(module), `./${path.replace(/[^/]*\$\{.*/, '')}`))
    .filter((path) => !isWithin(module, path) && basename(path) !== 'node_modules' && existsSync(path))
}

/** A line that was commented out must bring no file along. */
function withoutComments(module: string, source: string): string {
  const loader = /\.[cm]?ts$/.test(module) ? 'ts' : 'tsx'
  return transformSync(source, { loader, minifyWhitespace: true, legalComments: 'none' }).code
}
