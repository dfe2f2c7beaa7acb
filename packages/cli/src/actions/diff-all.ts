import { bundled, storedSchemas } from '@crossweave/authoring/project'
import { InputError, readManifests } from '@crossweave/pipeline/files'
import { deletionsIn, diffAll } from '@crossweave/pipeline/review'
import type { DiffFlags } from '../commands/diff.ts'
import { connectCluster, loadIncluded, type Paths } from '../run/load-inputs.ts'
import { findDefinition, pickDefinition, readCompositions } from '../run/pick.ts'
import type { Action } from '../run/session.ts'
import { loadSurroundings } from '../run/surroundings.ts'
import { styleFor } from '../terminal/style.ts'
import { count } from '../terminal/table.ts'
import { viewAllDiff } from '../views/diff-all.ts'
import { allDiffAsJson } from '../views/diff-json.ts'
import { allDiffAsMarkdown } from '../views/diff-markdown.ts'
import { enforceGuards } from './diff.ts'

export function diffAllAction(paths: Omit<Paths, 'xr'>, flags: DiffFlags): Action {
  return async (session) => {
    session.track(paths.composition, flags.xrd, ...(flags.observedResources ?? []))
    const { only, isIncluded } = readCompositions(paths.composition)
    if (!only) {
      throw new InputError('--all takes one Composition: give its file, and the others with --include', {
        file: paths.composition,
      })
    }
    const composition = await bundled(only, session.track)
    const included = await loadIncluded(
      { include: [...(flags.include ?? []), ...(isIncluded ? [paths.composition] : [])] },
      session,
    )
    const result = await diffAll({
      ...loadSurroundings(paths.functions, flags, session),
      composition,
      included,
      stored: storedSchemas(composition.file),
      xrd:
        flags.xrd === undefined
          ? findDefinition(included, composition)
          : pickDefinition(readManifests(flags.xrd), composition, flags.xrd),
      observed: flags.observedResources?.flatMap(readManifests),
      cluster: flags.kubeContext === undefined ? undefined : await connectCluster(flags.kubeContext),
      onProgress: session.progress.report,
    })
    session.progress.clear()
    const { standIns } = session
    if (flags.json) process.stdout.write(`${JSON.stringify({ ...allDiffAsJson(result), standIns }, null, 2)}\n`)
    else if (flags.markdown) process.stdout.write(allDiffAsMarkdown(result, standIns))
    else process.stdout.write(viewAllDiff(result, styleFor(process.stdout)))

    const deletions = result.groups.flatMap(({ xrs, diff }) =>
      deletionsIn(diff).map((what) => `${what} of ${xrs.length > 1 ? count(xrs.length, 'XR') : xrs[0]}`),
    )
    enforceGuards(flags, deletions, result.groups.length > 0)
    // Nothing is known of what happens to these, so no guard may pass.
    const failed = result.xrs.filter(({ outcome }) => outcome === 'failed')
    if (failed.length > 0)
      throw new Error(`${failed.length} of ${count(result.xrs.length, 'XR')} could not be compared`)
  }
}
