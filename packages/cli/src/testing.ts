import { bundled, storedSchemas } from '@crossweave/authoring/project'
import { type Round, Simulation, type SimulationInputs } from '@crossweave/pipeline'
import { InputError, type Manifest, manifestOf } from '@crossweave/pipeline/files'
import { didYouMean, suggest } from '@crossweave/schemas'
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
import { describeUnused, keysSeenIn, unusedReports } from './run/unused-reports.ts'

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

const OPTIONS = Object.keys({
  xr: true,
  composition: true,
  xrd: true,
  include: true,
  observed: true,
  required: true,
  schemas: true,
  functions: true,
  functionTargets: true,
  context: true,
  status: true,
  modulePaths: true,
  nativeModules: true,
  allowInlined: true,
  crossplaneV1: true,
  logger: true,
} satisfies Record<keyof LoadOptions, true>)

/** A simulation that reads Compositions as `load` does. */
export class Run extends Simulation {
  readonly #reports: readonly Manifest[]
  /** What `setStatus` and `fail` were called for, until a run has ended. */
  readonly #named = new Set<string>()

  constructor(inputs: SimulationInputs) {
    super(inputs)
    this.#reports = inputs.reports ?? []
  }

  override setStatus(...[path, ...rest]: Parameters<Simulation['setStatus']>): void {
    this.#named.add(path)
    super.setStatus(path, ...rest)
  }

  override fail(path: string, message: string): void {
    this.#named.add(path)
    super.fail(path, message)
  }

  /** With a misspelt key, a test would pass on made-up values. A run that is stuck may not have got to the resource. */
  override async settle(onRound?: (round: Round) => void): Promise<string[]> {
    const obstacles = await super.settle(onRound)
    if (obstacles.length > 0) return obstacles
    const [unused] = unusedReports(this.#reports, this)
    if (unused) throw new InputError(`${unused.reason}. For a resource that comes later, call setStatus`, unused.place)
    // These may be meant for what a later change composes.
    const known = this.#named.size > 0 ? keysSeenIn(this) : undefined
    for (const path of this.#named) if (!known?.has(path)) process.emitWarning(describeUnused(path))
    this.#named.clear()
    return obstacles
  }

  /** Goes on under another Composition, with the resources as they are, as applying an edited file would. */
  async setComposition(source: Source): Promise<void> {
    this.useComposition(await readComposition(source))
  }
}

/** A simulation of one XR whose Crossweave functions run with no server. */
export async function load(options: LoadOptions): Promise<Run> {
  refuseMisspelt(options)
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

/** Test runners strip types without checking them. */
function refuseMisspelt(options: LoadOptions): void {
  for (const name of Object.keys(options).filter((each) => !OPTIONS.includes(each))) {
    const meant = suggest(name, OPTIONS)
    if (meant) throw new TypeError(`load has no option "${name}"${didYouMean(meant)}`)
  }
}
