import { statSync } from 'node:fs'
import { bundled, bundleIncluded, readIncluded, storedSchemas } from '@crossweave/authoring/project'
import { InputError, type Manifest, readManifests } from '@crossweave/pipeline/files'
import type { Inputs } from '@crossweave/pipeline/render'
import { printWarning } from '../terminal/print-error.ts'
import type { InputFlags } from './flags.ts'
import { findDefinition, pickComposite, pickDefinition, readCompositions, selectComposition } from './pick.ts'
import { likelyBuiltins } from './runtime.ts'
import { loadSurroundings, type Session } from './surroundings.ts'

export { bundled }

export interface Paths {
  xr: string
  composition: string
  functions?: string
}

/** Reads everything that the arguments and flags name. `xr` is the content of the XR's file, if it has been read. */
export async function loadInputs(paths: Paths, flags: InputFlags, session: Session, xr?: Manifest[]): Promise<Inputs> {
  session.track(paths.xr, paths.composition, flags.xrd, ...(flags.observedResources ?? []))
  // Standard input can be read only once.
  let objects = xr
  const written = () => {
    objects ??= readManifests(paths.xr)
    return objects
  }
  const definitions = flags.xrd === undefined ? [] : readManifests(flags.xrd)
  const { only, isIncluded } = readCompositions(paths.composition)
  if (!only && namesLiveComposite(paths.xr, flags)) {
    const reason = "a live XR's name does not tell its kind: give the file of its Composition, and this with --include"
    throw new InputError(reason, { file: paths.composition })
  }
  const include = [...(flags.include ?? []), ...(isIncluded ? [paths.composition] : [])]
  const included = await loadIncluded({ include }, session)
  const composition = only
    ? await bundled(only, session.track)
    : selectComposition(written(), [...included, ...definitions], paths.xr)
  // Later steps' functions load while the script runs. A failure to load is reported when the step is reached.
  for (const name of likelyBuiltins(composition)) session.functions.start(name).catch(() => {})
  const surroundings = {
    ...loadSurroundings(paths.functions, flags, session),
    included,
    stored: storedSchemas(composition.file),
  }
  const xrd =
    flags.xrd === undefined
      ? findDefinition(included, composition)
      : pickDefinition(definitions, composition, flags.xrd)
  const observed = flags.observedResources?.flatMap(readManifests)
  const readComposite = () => pickComposite(written(), composition, paths.xr, xrd)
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

/** What `--include` names, with its scripts bundled. */
export function loadIncluded({ include = [] }: Pick<InputFlags, 'include'>, { track }: Pick<Session, 'track'>) {
  track(...include)
  return bundleIncluded(readIncluded(include, printWarning), track)
}
