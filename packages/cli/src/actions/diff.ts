import { deletionsIn, diff, flatten, gapIn, hasChanges } from '@crossweave/pipeline/review'
import { summarize } from '@crossweave/resource'
import type { DiffFlags } from '../commands/diff.ts'
import { loadInputs, type Paths } from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { printError, printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { viewDiff } from '../views/diff.ts'
import { diffAsJson } from '../views/diff-json.ts'
import { diffAsMarkdown } from '../views/diff-markdown.ts'

/** Apart from 1, so that CI can tell a change from a failure to find out. */
const EXIT_CHANGES = 2
const MAX_DELETIONS = 20

export function diffAction(paths: Paths, flags: DiffFlags): Action {
  return async (session) => {
    const inputs = await loadInputs(paths, flags, session)
    if (flags.observedResources && inputs.observed?.length === 0) {
      // Most likely the export failed. A guard must not pass for that.
      const problem = `${flags.observedResources.join(', ')} holds no objects, so there is nothing to compare with`
      if (flags.failOnDelete || flags.failOnChange) throw new Error(problem)
      printWarning(problem)
    }
    const result = await diff(inputs)
    session.progress.clear()
    const { standIns } = session
    if (flags.json) process.stdout.write(`${JSON.stringify({ ...diffAsJson(result), standIns }, null, 2)}\n`)
    else if (flags.markdown) process.stdout.write(diffAsMarkdown(result, standIns))
    else process.stdout.write(viewDiff(result, styleFor(process.stdout)))
    for (const [, { notes }] of flatten(result)) for (const note of notes) printWarning(note, 'note')
    enforceGuards(flags, deletionsIn(result), hasChanges(result))
    const gap = gapIn(result)
    if (gap && (flags.failOnDelete || flags.failOnChange)) throw new Error(gap)
  }
}

export function enforceGuards(flags: DiffFlags, deletions: readonly string[], isChanged: boolean): void {
  if (flags.failOnDelete && deletions.length > 0) {
    printError(`this change deletes ${summarize(deletions, MAX_DELETIONS)} (--fail-on-delete)`)
  } else if (flags.failOnChange && isChanged) {
    printError('there are changes (--fail-on-change)')
  } else return
  process.exitCode = EXIT_CHANGES
}
