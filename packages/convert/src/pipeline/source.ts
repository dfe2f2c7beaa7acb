import type { Manifest } from '@crossweave/pipeline/files'
import type { FieldPath } from '@crossweave/resource'
import type { Source } from '../front-end.ts'

/** Gives the YAML below any path of a manifest. Each comment goes to the first that asks for it. */
export function sourcesIn(manifest: Manifest): (base: FieldPath) => Source {
  const taken = new Set<number>()
  const take = (path: FieldPath, isDeep: boolean) => {
    const comments = manifest.commentsAt?.(path, isDeep).filter(({ line }) => !taken.has(line)) ?? []
    for (const { line } of comments) taken.add(line)
    return comments.some(({ text }) => text.trim()) ? comments.map(({ text }) => text) : []
  }
  return (base) => ({
    placeOf: (path) => manifest.placeOf([...base, ...path]),
    placeInText: (path, line) => manifest.placeInString([...base, ...path], line, 1),
    commentsAt: (path) => take([...base, ...path], false),
    commentsIn: (path) => take([...base, ...path], true),
  })
}
