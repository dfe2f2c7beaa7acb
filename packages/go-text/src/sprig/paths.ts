import { posix } from 'node:path'
import { func } from '../template/functions.ts'

const base = func(['string'], (path) => (path === '' ? '.' : (path.split('/').findLast(Boolean) ?? '/')))
const dir = func(['string'], (path) => cleaned(path.slice(0, path.lastIndexOf('/') + 1)))
const clean = func(['string'], cleaned)
const ext = func(['string'], (path) =>
  path.lastIndexOf('.') > path.lastIndexOf('/') ? path.slice(path.lastIndexOf('.')) : '',
)
const isAbs = func(['string'], (path) => path.startsWith('/'))

// Functions run on Linux, so the `os` forms use slashes wherever we run.
export const PATHS = {
  base,
  dir,
  clean,
  ext,
  isAbs,
  osBase: base,
  osDir: dir,
  osClean: clean,
  osExt: ext,
  osIsAbs: isAbs,
}

function cleaned(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/s, '')
}
