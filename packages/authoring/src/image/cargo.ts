import { copyFileSync, lstatSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { foldersUpFrom, isWithin } from '../folders.ts'

/**
 * The files that go into an image, and the links through which they are reached. They keep their places relative to
 * each other, so imports resolve in the image as they do on disk, whichever package manager laid them out.
 */
export class Cargo {
  /** By real path. Text replaces the file's contents. */
  readonly #files = new Map<string, string | undefined>()
  readonly #links = new Map<string, string>()
  readonly #realPaths = new Map<string, string>()

  addFile(path: string, text?: string): string {
    const real = this.reach(path)
    if (text !== undefined || !this.#files.has(real)) this.#files.set(real, text)
    return real
  }

  files(): string[] {
    return [...this.#files.keys()]
  }

  /** Notes the links on the way to a path, and gives its real path. */
  reach(path: string): string {
    const known = this.#realPaths.get(path)
    if (known !== undefined || dirname(path) === path) return known ?? path
    const place = join(this.reach(dirname(path)), basename(path))
    const real = lstatSync(place).isSymbolicLink() ? realpathSync(place) : place
    if (real !== place) this.#links.set(place, real)
    this.#realPaths.set(path, real)
    return real
  }

  /** Copies all into `target`. Gives a function from a real path to its path there, with forward slashes. */
  writeTo(target: string): (real: string) => string {
    const paths = [...this.#files.keys(), ...this.#links.keys(), ...this.#links.values()]
    const holdsAll = (folder: string) => paths.every((path) => isWithin(path, folder))
    const top = foldersUpFrom(dirname(paths[0] ?? '')).find(holdsAll)
    if (top === undefined) throw new Error("the function's files are on several drives")
    const placed = (path: string) => {
      const copy = join(target, relative(top, path))
      mkdirSync(dirname(copy), { recursive: true })
      return copy
    }
    for (const [path, text] of this.#files) {
      if (text === undefined) copyFileSync(path, placed(path))
      else writeFileSync(placed(path), text)
    }
    for (const [path, real] of this.#links) symlinkSync(relative(dirname(path), real) || '.', placed(path))
    return (real) => relative(top, real).split(sep).join('/')
  }
}
