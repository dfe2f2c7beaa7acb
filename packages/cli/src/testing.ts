import { fileURLToPath } from 'node:url'
import { type Report, Simulation } from '@crossweave/pipeline'
import { type Manifest, manifestOf, readManifest, readManifests } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type Logger, silentLogger } from '@crossweave/runner'
import { Functions } from './run/functions.ts'
import { bundled, pickComposite, pickDefinition } from './run/load-inputs.ts'
import { runtimeOf } from './run/runtime.ts'

export type { Loss, MadeUp, Report, Round } from '@crossweave/pipeline'
export { PipelineError, Simulation, StuckError } from '@crossweave/pipeline'

/** A path, relative to the working directory, or a `file:` URL, or the object itself. */
export type Source = string | URL | object

export interface LoadOptions {
  xr: Source
  /** Its scripts may be files, which are bundled as `crossweave bundle` does. */
  composition: Source
  xrd?: Source
  /** Composed resources that exist already. */
  observed?: Source | Source[]
  /** Objects that steps may ask for, and the Secrets that hold their credentials. */
  required?: Source | Source[]
  /** OpenAPI v3 documents that steps may ask for. */
  schemas?: Source | Source[]
  /** Functions other than Crossweave's, with their Development addresses. */
  functions?: Source | Source[]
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
  const composition = await readComposition(options.composition)
  const declared = manifests(options.functions, 'functions')
  const nameOf = (source: Source, name: string) => (isFile(source) ? pathOf(source) : name)
  return new Run({
    composition,
    xr: pickComposite(manifests(options.xr, 'xr'), composition, nameOf(options.xr, 'xr')),
    xrd: options.xrd
      ? pickDefinition(manifests(options.xrd, 'xrd'), composition, nameOf(options.xrd, 'xrd'))
      : undefined,
    observed: manifests(options.observed, 'observed'),
    required: manifests(options.required, 'required'),
    schemas: manifests(options.schemas, 'schemas').map(({ value }) => value),
    reports: manifests(options.status, 'status'),
    context: options.context,
    run: async (step, request) => functions.run(runtimeOf(step, declared), step, request),
  })
}

function readComposition(source: Source): Promise<Manifest> {
  const written = isFile(source) ? readManifest(pathOf(source), 'Composition') : manifestOf(copy(source), 'composition')
  return bundled(written, () => {})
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
