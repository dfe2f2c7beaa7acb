import { diff, withoutSerial } from '@crossweave/pipeline'
import { formatFieldPath } from '@crossweave/resource'
import type { DiffFlags } from '../commands/diff.ts'
import { loadInputs, type Paths } from '../run/load-inputs.ts'
import type { Action } from '../run/session.ts'
import { printError, printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { viewDiff } from '../views/diff.ts'

/** Apart from 1, so that CI can tell a deletion from a failure to find out. */
const EXIT_DELETES = 2

export function diffAction(paths: Paths, flags: DiffFlags): Action {
  return async (session) => {
    const inputs = await loadInputs(paths, flags, session)
    if (flags.observedResources && inputs.observed?.length === 0) {
      // Most likely the export failed. A guard must not pass for that.
      const problem = `${flags.observedResources.join(', ')} holds no objects, so there is nothing to compare with`
      if (flags.failOnDelete) throw new Error(problem)
      printWarning(problem)
    }
    const result = await diff(inputs)
    session.progress.clear()
    if (flags.json) {
      const withPathsAsText = <T extends (typeof result.created)[number]>(entry: T) => {
        return { ...entry, fields: entry.fields.map((field) => ({ ...field, path: formatFieldPath(field.path) })) }
      }
      const [created, changed, replaced] = [result.created, result.changed, result.replaced].map((entries) =>
        entries.map(withPathsAsText),
      )
      process.stdout.write(`${JSON.stringify({ ...result, created, changed, replaced }, null, 2)}\n`)
    } else {
      process.stdout.write(viewDiff(result, styleFor(process.stdout)))
    }

    const deleted = result.deleted
      .filter(({ usage }) => !usage)
      .map(({ key, when }) => (when === 'replaced' ? `the old object of ${withoutSerial(key)}` : key))
    if (flags.failOnDelete && deleted.length > 0) {
      printError(`this change deletes ${deleted.join(', ')} (--fail-on-delete)`)
      process.exitCode = EXIT_DELETES
    }
  }
}
