import { dirname, relative, resolve, sep } from 'node:path'

/** A folder and those above it, nearest first. */
export function foldersUpFrom(start: string): string[] {
  const folders: string[] = []
  for (let folder = resolve(start); folder !== folders.at(-1); folder = dirname(folder)) folders.push(folder)
  return folders
}

/** A path as messages give it: from the working folder, unless it lies outside that. */
export function displayPath(path: string): string {
  const near = relative('.', path)
  return near.startsWith('..') ? resolve(path) : near || '.'
}

/** Whether an absolute path is that of a folder, or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep)
}
