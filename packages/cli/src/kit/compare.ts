import { storedSchemas } from '@crossweave/authoring/project'
import type { Comparison, Situation } from '@crossweave/explore'
import { subjectOf } from '../run/subject.ts'
import type { ExploreOptions } from './explore.ts'
import { include, isFile, manifests, readComposition, type Source, surroundingsOf } from './sources.ts'

export interface CompareOptions extends Omit<ExploreOptions, 'composition'> {
  old: Source
  new: Source
  /** Those of a counterexample. Only `xr` is then tried, with these. */
  events?: Situation[]
}

/** Searches for an XR on which two Compositions differ, as `crossweave compare` does. */
export async function compare(options: CompareOptions): Promise<Comparison> {
  const { runs, seconds, seed, events } = options
  const [old, next] = [await readComposition(options.old), await readComposition(options.new)]
  const included = await include([options.include ?? []].flat())
  const subject = subjectOf(old, {
    included,
    xrd: options.xrd ? manifests(options.xrd, 'xrd') : undefined,
    xrs: options.xr ? manifests(options.xr, 'xr') : undefined,
    isFile: isFile(options.old),
  })
  const stored = isFile(options.new) ? storedSchemas(next.file) : undefined
  const reports = manifests(options.status, 'status')
  const inputs = { ...surroundingsOf(options), ...subject, old, new: next, included, stored, reports, seed, events }
  return (await import('@crossweave/explore')).compare(inputs, { runs, seconds })
}
