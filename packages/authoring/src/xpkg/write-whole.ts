import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

const CAUSES: Record<string, string> = {
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EEXIST: 'a part of that path is a file, not a folder',
  ENOTDIR: 'a part of that path is a file, not a folder',
}

/**
 * Has `write` fill a file beside `path`, which then takes its place. If `write` fails, an earlier file stays as it was.
 */
export async function writeWhole(path: string, write: (draft: string) => void | Promise<void>): Promise<void> {
  checkWritable(path)
  // Through a link, the file that it points to is replaced.
  const target = existsSync(path) ? realpathSync(path) : path
  const draft = join(dirname(target), `.${basename(target)}.${randomUUID()}.partial`)
  try {
    mkdirSync(dirname(target), { recursive: true })
    writeFileSync(draft, '')
    await write(draft)
    renameSync(draft, target)
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? '']
    throw cause ? new Error(`cannot write ${path}: ${cause}`, { cause: error }) : error
  } finally {
    if (existsSync(draft)) rmSync(draft)
  }
}

/** Refuses a path that only a folder or a device can have, before any work is done. */
export function checkWritable(path: string): void {
  if (path === '' || path === '-') throw new Error('the output needs the name of a file')
  const existing = existsSync(path) ? statSync(path) : undefined
  if (/[\\/]$/.test(path) || existing?.isDirectory()) {
    throw new Error(`cannot write ${path}: it is a folder, and the name of a file is needed`)
  }
  if (existing && !existing.isFile()) throw new Error(`cannot write ${path}: it is not an ordinary file`)
}
