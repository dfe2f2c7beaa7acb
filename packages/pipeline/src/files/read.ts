import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from './input-error.ts'
import { MAX_JSON_BYTES } from './limits.ts'
import { type Manifest, parseManifests } from './manifest.ts'

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'this is a folder, and a file is needed',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'the file is not UTF-8 text; save it as UTF-8',
}

/** The objects in a YAML or JSON file, in the files directly inside a folder, or on standard input (`-`). */
export function readManifests(path: string): Manifest[] {
  if (/\.[cm]?[jt]s$/.test(path)) {
    const reason = 'this is a script, and YAML or JSON is needed: give the Composition whose step names it in composite'
    throw new InputError(reason, { file: path })
  }
  return manifestFiles(path).flatMap((file) => parseManifests(readText(file), file === '-' ? 'stdin' : file))
}

/** The one object of a kind in a file, which may hold objects of other kinds too. */
export function readManifest(path: string, kind: string): Manifest {
  return onlyManifest(readManifests(path), (manifest) => manifest.value.kind === kind, kind, path)
}

/** The one manifest that passes a test. `what` and `file` word the error when there are none or several. */
export function onlyManifest(all: Manifest[], test: (manifest: Manifest) => boolean, what: string, file: string) {
  const [first, second] = all.filter(test)
  if (second) throw new InputError(`this is a second ${what}, and only one can be used`, second.placeOf())
  if (first) return first
  if (!all[0]) throw new InputError(`found no ${what}: the file is empty`, { file })
  const kinds = new Set(
    all.map(({ value }) => (typeof value.kind === 'string' ? value.kind : 'an object with no kind')),
  )
  throw new InputError(`found no ${what}, only ${[...kinds].slice(0, 5).join(', ')}`, all[0].placeOf(['kind']))
}

/** A file itself, or a folder's `.yaml`, `.yml` and `.json` files by name. Subfolders and hidden files are left out. */
export function manifestFiles(path: string): string[] {
  if (path === '-' || !explained(path, () => statSync(path)).isDirectory()) return [path]
  const files = explained(path, () => readdirSync(path, { withFileTypes: true }))
    .filter((entry) => !entry.isDirectory() && /^[^.].*\.(ya?ml|json)$/i.test(entry.name))
    .map((entry) => join(path, entry.name))
  if (files.length === 0) throw new InputError('the folder has no .yaml, .yml or .json file', { file: path })
  return files.sort()
}

/** A UTF-8 file's text, or standard input's for `-`. */
export function readText(file: string): string {
  const text = explained(file, () => new TextDecoder('utf-8', { fatal: true }).decode(readBounded(file)))
  if (text.includes('\0')) throw new InputError('the file is not UTF-8 text; save it as UTF-8', { file })
  return text
}

// Reads in pieces because a pipe, such as <(kubectl get …), has no size to check first.
function readBounded(file: string): Buffer {
  const descriptor = file === '-' ? 0 : openSync(file, 'r')
  try {
    const pieces: Buffer[] = []
    for (let total = 0; total <= MAX_JSON_BYTES; ) {
      const piece = Buffer.allocUnsafe(65_536)
      const length = readSync(descriptor, piece)
      if (length === 0) return Buffer.concat(pieces)
      pieces.push(piece.subarray(0, length))
      total += length
    }
    throw new Error(`the file is larger than the limit of ${MAX_JSON_BYTES / 2 ** 20} MiB`)
  } finally {
    if (descriptor !== 0) closeSync(descriptor)
  }
}

function explained<T>(file: string, action: () => T): T {
  try {
    return action()
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException
    throw new InputError(CAUSES[code] ?? message, { file })
  }
}
