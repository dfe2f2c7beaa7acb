import { storedSchemas } from '@crossweave/authoring/project'
import { Explorer, type Setting } from '@crossweave/explore'
import { readManifests } from '@crossweave/pipeline/files'
import type { ExploreFlags } from '../commands/explore.ts'
import { bundled, loadIncluded } from './load-inputs.ts'
import { onlyComposition, subjectOf } from './subject.ts'
import { loadSurroundings, type Session } from './surroundings.ts'

/** The command line of `explore`, as each of its threads is given it. */
export interface ExploreArguments {
  composition: string
  functions?: string
  flags: ExploreFlags
}

export async function loadExplorer(
  { composition: path, functions, flags }: ExploreArguments,
  session: Session,
): Promise<{ explorer: Explorer; setting: Setting }> {
  const { written, isIncluded } = onlyComposition(path)
  const composition = await bundled(written, session.track)
  const included = await loadIncluded({ include: [...(flags.include ?? []), ...(isIncluded ? [path] : [])] }, session)
  const { xrd, examples } = subjectOf(composition, {
    included,
    xrd: flags.xrd === undefined ? undefined : readManifests(flags.xrd),
    xrs: flags.xr?.flatMap(readManifests),
    isFile: path !== '-',
  })
  const setting = {
    ...loadSurroundings(functions, flags, session),
    composition,
    xrd,
    included,
    stored: storedSchemas(composition.file),
    reports: flags.status?.flatMap(readManifests),
  }
  return { explorer: new Explorer(setting, examples, flags.seed), setting }
}
