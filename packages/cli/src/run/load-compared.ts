import { bundled, storedSchemas } from '@crossweave/authoring/project'
import type { CompareInputs } from '@crossweave/explore'
import { readManifest, readManifests } from '@crossweave/pipeline/files'
import { liveUsersOf } from '@crossweave/pipeline/review'
import type { CompareFlags } from '../commands/compare.ts'
import { connectCluster, loadIncluded } from './load-inputs.ts'
import { subjectOf } from './subject.ts'
import { loadSurroundings, type Session } from './surroundings.ts'

export interface ComparedPaths {
  old: string
  new: string
  functions?: string
}

/** Reads everything that the arguments and flags of `compare` name. */
export async function loadCompared(
  paths: ComparedPaths,
  flags: CompareFlags,
  session: Session,
): Promise<CompareInputs> {
  const old = await bundled(readManifest(paths.old, 'Composition'), session.track)
  const next = await bundled(readManifest(paths.new, 'Composition'), session.track)
  const included = await loadIncluded(flags, session)
  const { xrd: given, examples } = subjectOf(old, {
    included,
    xrd: flags.xrd === undefined ? undefined : readManifests(flags.xrd),
    xrs: flags.xr?.flatMap(readManifests),
    isFile: paths.old !== '-',
  })
  const {
    xrs,
    xrd = given,
    cluster,
  } = flags.kubeContext === undefined ? {} : await liveUsersOf(await connectCluster(flags.kubeContext), old, given)
  return {
    ...loadSurroundings(paths.functions, flags, session),
    old,
    new: next,
    xrd,
    examples,
    reports: flags.status?.flatMap(readManifests),
    live: xrs,
    cluster,
    included,
    stored: storedSchemas(next.file),
    seed: flags.seed,
  }
}
