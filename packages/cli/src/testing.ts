import { fileURLToPath } from 'node:url'
import { bundled, bundleIncluded, readIncluded, storedSchemas } from '@crossweave/authoring/project'
import { type Included, type Report, Simulation } from '@crossweave/pipeline'
import { type Manifest, manifestOf, readManifest, readManifests } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type Logger, silentLogger } from '@crossweave/runner'
import { Functions } from './run/functions.ts'
import { findDefinition, pickComposite, pickDefinition, readCompositions, selectComposition } from './run/pick.ts'
import { runtimeOf } from './run/runtime.ts'
import { readTargets } from './run/targets.ts'

export type { Loss, MadeUp, Overall, Report, Round, SimulatedXr, Unwritten } from '@crossweave/pipeline'
export { PipelineError, Simulation, StuckError } from '@crossweave/pipeline'

/** A path, relative to the working directory, or a `file:` URL, or the object itself. */
export type Source = string | URL | object

export interface LoadOptions {
  /** An XR or a claim. */
  xr: Source
  /** Its scripts may be files, which are bundled as `crossweave bundle` does. A folder of Compositions is included, and one selected. */
  composition: Source
  xrd?: Source
  /** Files, folders or objects: the Compositions, XRDs and CRDs of nested XRs and resources. */
  include?: Source | Source[]
  /** Composed resources that exist already. */
  observed?: Source | Source[]
  /** Objects that steps may ask for, and the Secrets that hold their credentials. */
  required?: Source | Source[]
  /** OpenAPI v3 documents that steps may ask for. */
  schemas?: Source | Source[]
  /** Functions other than Crossweave's, with their Development addresses. */
  functions?: Source | Source[]
  /** The address or the executable of each function to run for real, by name, as with `--function`. */
  functionTargets?: Record<string, string>
  context?: JsonObject
  /** What resources report, by key, in place of made-up values. */
  status?: string | URL | Record<string, Report>
  modulePaths?: string[]
  nativeModules?: string[]
  allowInlined?: boolean
  crossplaneV1?: boolean
  /** Gets what scripts log. @default nothing is logged */
  logger?: Logger
}

// Tests share the functions, and so their worker. An idle worker keeps no process alive, so there is nothing to close.
const shared = new WeakMap<Logger, Map<string, Functions>>()

/** A simulation that reads Compositions as `load` does. */
export class Run extends Simulation {
  /** Goes on under another Composition, with the resources as they are, as applying an edited file would. */
  async setComposition(source: Source): Promise<void> {
    this.useComposition(await readComposition(source))
  }
}

/** A simulation of one XR whose Crossweave functions run with no server. */
export async function load(options: LoadOptions): Promise<Run> {
  const functions = functionsFor(options)
  const declared = manifests(options.functions, 'functions')
  const targets = readTargets(options.functionTargets)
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
    composition,
    xr: pickComposite(written, composition, file, xrd),
    xrd,
    included,
    stored: isFile(options.composition) ? storedSchemas(composition.file) : undefined,
    observed: manifests(options.observed, 'observed'),
    required: manifests(options.required, 'required'),
    schemas: manifests(options.schemas, 'schemas').map(({ value }) => value),
    reports: manifests(options.status, 'status'),
    context: options.context,
    run: async (step, request) => functions.run(runtimeOf(step, declared, { targets }), step, request),
  })
}

function readComposition(source: Source): Promise<Manifest> {
  const written = isFile(source) ? readManifest(pathOf(source), 'Composition') : manifestOf(copy(source), 'composition')
  return bundled(written, () => {})
}

function include(sources: Source[]): Promise<Included[]> {
  const read = (source: Source) =>
    isFile(source) ? readIncluded([pathOf(source)]) : manifestOf(copy(source), 'include')
  return bundleIncluded(sources.flatMap(read), () => {})
}

function functionsFor({ modulePaths, nativeModules, allowInlined, crossplaneV1, logger = silentLogger }: LoadOptions) {
  const settings = { modulePaths, nativeModules, allowInlined, crossplaneV1 }
  const bySettings = shared.get(logger) ?? new Map<string, Functions>()
  const functions = bySettings.get(JSON.stringify(settings)) ?? new Functions({ ...settings, logger })
  shared.set(logger, bySettings.set(JSON.stringify(settings), functions))
  return functions
}

function manifests(sources: Source | Source[] | undefined, name: string): Manifest[] {
  const all: Source[] = [sources ?? []].flat()
  return all.flatMap((source) => (isFile(source) ? readManifests(pathOf(source)) : manifestOf(copy(source), name)))
}

function isFile(source: Source): source is string | URL {
  return typeof source === 'string' || source instanceof URL
}

function pathOf(source: string | URL): string {
  return typeof source === 'string' ? source : fileURLToPath(source)
}

/** Through JSON, as a cluster would get it, so that `undefined` fields go. */
function copy(object: Source): JsonObject {
  return JSON.parse(JSON.stringify(object))
}
