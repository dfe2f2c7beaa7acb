import { bundled, storedSchemas } from '@crossweave/authoring/project'
import { Simulation } from '@crossweave/pipeline'
import { manifestOf } from '@crossweave/pipeline/files'
import {
  copy,
  include,
  isFile,
  type LoadOptions,
  manifests,
  pathOf,
  readComposition,
  type Source,
  surroundingsOf,
} from './kit/sources.ts'
import { findDefinition, pickComposite, pickDefinition, readCompositions, selectComposition } from './run/pick.ts'

export type {
  Comparison,
  Counterexample,
  Difference,
  Event,
  Exploration,
  Finding,
  Harm,
  History,
} from '@crossweave/explore'
export type { Loss, MadeUp, Overall, Report, Round, SimulatedXr, Unwritten } from '@crossweave/pipeline'
export { PipelineError, Simulation, StuckError } from '@crossweave/pipeline'
export { type CompareOptions, compare } from './kit/compare.ts'
export { type ExploreOptions, explore, type ReplayOptions, replay } from './kit/explore.ts'
export type { LoadOptions, Source }

/** A simulation that reads Compositions as `load` does. */
export class Run extends Simulation {
  /** Goes on under another Composition, with the resources as they are, as applying an edited file would. */
  async setComposition(source: Source): Promise<void> {
    this.useComposition(await readComposition(source))
  }
}

/** A simulation of one XR whose Crossweave functions run with no server. */
export async function load(options: LoadOptions): Promise<Run> {
  const surroundings = surroundingsOf(options)
  const nameOf = (source: Source, name: string) => (isFile(source) ? pathOf(source) : name)
  const [written, file] = [manifests(options.xr, 'xr'), nameOf(options.xr, 'xr')]
  const definitions = manifests(options.xrd, 'xrd')
  const { only, isIncluded } = isFile(options.composition)
    ? readCompositions(pathOf(options.composition))
    : { only: manifestOf(copy(options.composition), 'composition'), isIncluded: false }
  const included = await include([options.include ?? [], isIncluded ? options.composition : []].flat())
  const composition = only
    ? await bundled(only, () => {})
    : selectComposition(written, [...included, ...definitions], file)
  const xrd = options.xrd
    ? pickDefinition(definitions, composition, nameOf(options.xrd, 'xrd'))
    : findDefinition(included, composition)
  return new Run({
    ...surroundings,
    composition,
    xr: pickComposite(written, composition, file, xrd),
    xrd,
    included,
    stored: isFile(options.composition) ? storedSchemas(composition.file) : undefined,
    observed: manifests(options.observed, 'observed'),
    reports: manifests(options.status, 'status'),
  })
}
