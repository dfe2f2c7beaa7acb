import { statSync } from 'node:fs'
import { bundleManifest } from '@crossweave/authoring/project'
import { type Manifest, onlyManifest, readManifest, readManifests } from '@crossweave/pipeline/files'
import { type Inputs, isOperation } from '@crossweave/pipeline/render'
import { getField } from '@crossweave/resource'
import type { Track } from '../watch.ts'
import type { InputFlags } from './flags.ts'
import { likelyBuiltins } from './runtime.ts'
import { loadSurroundings, type Session } from './surroundings.ts'

export interface Paths {
  xr: string
  composition: string
  functions?: string
}

/** Reads everything that the arguments and flags name. `xr` is the content of the XR's file, if it has been read. */
export async function loadInputs(paths: Paths, flags: InputFlags, session: Session, xr?: Manifest[]): Promise<Inputs> {
  session.track(paths.xr, paths.composition, flags.xrd, ...(flags.observedResources ?? []))
  const composition = await bundled(readManifest(paths.composition, 'Composition'), session.track)
  // Later steps' functions load while the script runs. A failure to load is reported when the step is reached.
  for (const name of likelyBuiltins(composition)) session.functions.start(name).catch(() => {})
  const surroundings = loadSurroundings(paths.functions, flags, session)
  const xrd = flags.xrd === undefined ? undefined : pickDefinition(readManifests(flags.xrd), composition, flags.xrd)
  const observed = flags.observedResources?.flatMap(readManifests)
  const readComposite = () => pickComposite(xr ?? readManifests(paths.xr), composition, paths.xr)
  if (flags.kubeContext === undefined) return { ...surroundings, composition, xrd, observed, xr: readComposite() }

  const { readLive } = await import('@crossweave/pipeline')
  const cluster = await connectCluster(flags.kubeContext)
  const live = await readLive(cluster, namesLiveComposite(paths.xr, flags) ? paths.xr : readComposite(), composition)
  return {
    ...surroundings,
    composition,
    cluster,
    xr: live.xr,
    xrd: xrd ?? live.xrd,
    observed: observed ?? live.observed,
  }
}

/** A view of a cluster that has no means of writing to it. */
export async function connectCluster(context: string) {
  return (await import('@crossweave/kubernetes')).connectReadOnly({ context })
}

/** With a cluster, an argument that is not a file is the `[namespace/]name` of an XR there. */
export function namesLiveComposite(argument: string, { kubeContext }: InputFlags): boolean {
  const looksLikeName = /^([a-z0-9-]+\/)?[a-z0-9][a-z0-9.-]*$/.test(argument) && !/\.(ya?ml|json)$/.test(argument)
  return kubeContext !== undefined && looksLikeName && !statSync(argument, { throwIfNoEntry: false })?.isFile()
}

/** The manifest with each script that it names as a file bundled into it. */
export async function bundled(manifest: Manifest, track: Track): Promise<Manifest> {
  try {
    const { composition, files } = await bundleManifest(manifest)
    track(...files)
    return { ...manifest, value: composition }
  } catch (error) {
    track(...((error as { files?: string[] }).files ?? []))
    throw error
  }
}

/** An XR's file may hold other objects too, such as its Namespace or a Secret. */
export function pickComposite(all: Manifest[], composition: Manifest, file: string): Manifest {
  const [only] = all
  const kind = String(getField(composition.value, 'spec.compositeTypeRef.kind') ?? 'XR')
  if (only && all.length === 1 && only.value.kind !== 'Composition' && !isOperation(only)) return only
  return onlyManifest(all, ({ value }) => value.kind === kind, kind, file)
}

export function pickDefinition(all: Manifest[], composition: Manifest, file: string): Manifest {
  const what = 'CompositeResourceDefinition'
  const kind = getField(composition.value, 'spec.compositeTypeRef.kind')
  const fitting = all.filter(({ value }) => value.kind === what && getField(value, 'spec.names.kind') === kind)
  return onlyManifest(fitting.length > 0 ? fitting : all, ({ value }) => value.kind === what, what, file)
}
