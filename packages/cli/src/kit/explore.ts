import { bundled, storedSchemas } from '@crossweave/authoring/project'
import type { Bounds, Exploration, History, Replayed } from '@crossweave/explore'
import { manifestOf } from '@crossweave/pipeline/files'
import { onlyComposition, subjectOf } from '../run/subject.ts'
import { copy, include, isFile, type LoadOptions, manifests, pathOf, type Source, surroundingsOf } from './sources.ts'

export interface ExploreOptions extends Omit<LoadOptions, 'xr' | 'observed'>, Bounds {
  /** XRs or claims to start from. @default those beside the Composition's file */
  xr?: Source | Source[]
  /** @default 1 */
  seed?: number
}

export interface ReplayOptions extends Omit<LoadOptions, 'xr' | 'observed'>, History {
  /** An XR that the XRD refuses is then no error, as a stricter XRD is one way to mend a fault. */
  mayBeInvalid?: boolean
}

/** Searches for XRs and events that do harm, as `crossweave explore` does. */
export async function explore(options: ExploreOptions): Promise<Exploration> {
  const { runs, seconds } = options
  return (await import('@crossweave/explore')).explore(await explorerFor(options), { runs, seconds })
}

/** Plays one history, such as a finding's, and gives the harm that it does. */
export async function replay({ xr, events, mayBeInvalid, ...options }: ReplayOptions): Promise<Replayed> {
  const engine = await import('@crossweave/explore')
  try {
    return await engine.replay(await explorerFor({ ...options, xr }), { xr, events })
  } catch (error) {
    if (!(mayBeInvalid && error instanceof engine.InvalidExampleError)) throw error
    return { findings: [], refusals: [error.message], unchecked: [] }
  }
}

async function explorerFor(options: ExploreOptions) {
  const source = options.composition
  const { written, isIncluded } = isFile(source)
    ? onlyComposition(pathOf(source))
    : { written: manifestOf(copy(source), 'composition'), isIncluded: false }
  const composition = await bundled(written, () => {})
  const included = await include([options.include ?? [], isIncluded ? source : []].flat())
  const { xrd, examples } = subjectOf(composition, {
    included,
    xrd: options.xrd ? manifests(options.xrd, 'xrd') : undefined,
    xrs: options.xr ? manifests(options.xr, 'xr') : undefined,
    isFile: isFile(source),
  })
  const stored = isFile(source) ? storedSchemas(composition.file) : undefined
  const reports = manifests(options.status, 'status')
  const { Explorer } = await import('@crossweave/explore')
  return new Explorer(
    { ...surroundingsOf(options), composition, xrd, included, stored, reports },
    examples,
    options.seed,
  )
}
