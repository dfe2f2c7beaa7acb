import { extname } from 'node:path'
import type { ModuleSource } from '@crossweave/composite/host'
import { EXTENSIONS } from './lookup.ts'

const FORMATS: Record<string, ModuleSource['format']> = {
  '.mjs': 'module',
  '.mts': 'module',
  '.cjs': 'commonjs',
  '.cts': 'commonjs',
}

/** A file as a module. One that is neither code nor JSON has its text as its default export. */
export function moduleSource(id: string, contents: string): ModuleSource {
  const source = contents.replace(/^\uFEFF/, '')
  const extension = extname(id)
  if (EXTENSIONS.includes(extension)) return { id, source, format: FORMATS[extension] }
  return { id, source: `export default ${JSON.stringify(source)}`, format: 'module' }
}
