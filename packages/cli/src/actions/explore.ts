import { type Case, type Exploration, explore, type Facts, readHistories, replayAll } from '@crossweave/explore'
import { readManifests } from '@crossweave/pipeline/files'
import { type ExploreArguments, loadExplorer } from '../run/load-explorer.ts'
import { PROGRAMS } from '../run/programs.ts'
import { saveTests } from '../run/save-tests.ts'
import { boundsOf, describeProgress, withThreads } from '../run/search.ts'
import type { Action } from '../run/session.ts'
import { printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { explorationText } from '../views/exploration.ts'

export function exploreAction(given: ExploreArguments): Action {
  const { flags } = given
  const paths = [
    given.composition,
    given.functions,
    ...Object.values(flags)
      .flat()
      .filter((each) => typeof each === 'string'),
  ]
  const threads = { module: PROGRAMS['explore-thread'], data: given, paths }
  return (session) =>
    withThreads<Case, Facts, void>(threads, flags.replay ? { ...flags, jobs: 1 } : flags, async (helpers) => {
      const { explorer, setting } = await loadExplorer(given, session)
      const result: Exploration = flags.replay
        ? await replayAll(explorer, readHistories(readManifests(flags.replay)))
        : await explore(
            explorer,
            { ...boundsOf(flags), onProgress: (progress) => session.progress.report(describeProgress(progress)) },
            helpers,
          )
      session.progress.clear()
      const seed = flags.replay ? undefined : flags.seed
      process.stdout.write(
        flags.json
          ? `${JSON.stringify({ ...result, seed, standIns: session.standIns }, null, 2)}\n`
          : explorationText(result, seed, styleFor(process.stdout)),
      )
      if (result.findings.length > 0) process.exitCode = 2
      if (flags.save === undefined) return
      for (const file of saveTests(result.findings, flags.save, given, setting)) printWarning(file, 'saved')
    })
}
