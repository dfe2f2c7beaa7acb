import { fileURLToPath } from 'node:url'
import { bundled, bundleIncluded, readIncluded } from '@crossweave/authoring/project'
import type { Included, Report, Surroundings } from '@crossweave/pipeline'
import { type Manifest, manifestOf, readManifest, readManifests } from '@crossweave/pipeline/files'
import type { JsonObject } from '@crossweave/proto'
import { type Logger, silentLogger } from '@crossweave/runner'
import { Functions } from '../run/functions.ts'
import { runtimeOf } from '../run/runtime.ts'
import { readTargets } from '../run/targets.ts'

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
  status?: string | URL | (string | URL)[] | Record<string, Report>
  modulePaths?: string[]
  nativeModules?: string[]
  allowInlined?: boolean
  crossplaneV1?: boolean
  /** Gets what scripts log. @default nothing is logged */
  logger?: Logger
}

// Tests share the functions, and so their worker. An idle worker keeps no process alive, so there is nothing to close.
const shared = new WeakMap<Logger, Map<string, Functions>>()

/** What any pipeline runs against, but for what is included. */
export function surroundingsOf(options: Partial<LoadOptions>): Surroundings {
  const functions = functionsFor(options)
  const declared = manifests(options.functions, 'functions')
  const targets = readTargets(options.functionTargets)
  return {
    required: manifests(options.required, 'required'),
    schemas: manifests(options.schemas, 'schemas').map(({ value }) => value),
    context: options.context,
    run: async (step, request) => functions.run(runtimeOf(step, declared, { targets }), step, request),
  }
}

export function readComposition(source: Source): Promise<Manifest> {
  const written = isFile(source) ? readManifest(pathOf(source), 'Composition') : manifestOf(copy(source), 'composition')
  return bundled(written, () => {})
}

export function include(sources: Source[]): Promise<Included[]> {
  const read = (source: Source) =>
    isFile(source) ? readIncluded([pathOf(source)]) : manifestOf(copy(source), 'include')
  return bundleIncluded(sources.flatMap(read), () => {})
}

function functionsFor({
  modulePaths,
  nativeModules,
  allowInlined,
  crossplaneV1,
  logger = silentLogger,
}: Partial<LoadOptions>) {
  const settings = { modulePaths, nativeModules, allowInlined, crossplaneV1 }
  const bySettings = shared.get(logger) ?? new Map<string, Functions>()
  const functions = bySettings.get(JSON.stringify(settings)) ?? new Functions({ ...settings, logger })
  shared.set(logger, bySettings.set(JSON.stringify(settings), functions))
  return functions
}

export function manifests(sources: Source | Source[] | undefined, name: string): Manifest[] {
  const all: Source[] = [sources ?? []].flat()
  return all.flatMap((source) => (isFile(source) ? readManifests(pathOf(source)) : manifestOf(copy(source), name)))
}

export function isFile(source: Source): source is string | URL {
  return typeof source === 'string' || source instanceof URL
}

export function pathOf(source: string | URL): string {
  return typeof source === 'string' ? source : fileURLToPath(source)
}

/** Through JSON, as a cluster would get it, so that `undefined` fields go. */
export function copy(object: Source): JsonObject {
  return JSON.parse(JSON.stringify(object))
}
