import { type Comparison, compare } from '@crossweave/explore'
import type { CompareFlags } from '../commands/compare.ts'
import { type ComparedPaths, loadCompared } from '../run/load-compared.ts'
import type { Action } from '../run/session.ts'
import { styleFor } from '../terminal/style.ts'
import { count } from '../terminal/table.ts'
import { viewComparison } from '../views/comparison.ts'

export const EXIT_CODES: Record<Comparison['verdict'], number> = { same: 0, inconclusive: 1, different: 2 }

export function compareAction(paths: ComparedPaths, flags: CompareFlags): Action {
  return async (session) => {
    const comparison = await runComparison(paths, flags, session)
    const { standIns } = session
    if (flags.json) process.stdout.write(`${JSON.stringify({ ...comparison, standIns }, null, 2)}\n`)
    else process.stdout.write(viewComparison(comparison, styleFor(process.stdout)))
    process.exitCode = EXIT_CODES[comparison.verdict]
  }
}

/** Compares with progress shown, and prints nothing else. */
export async function runComparison(
  paths: ComparedPaths,
  flags: CompareFlags,
  session: Parameters<Action>[0],
): Promise<Comparison> {
  const comparison = await compare(await loadCompared(paths, flags, session), {
    runs: flags.runs,
    seconds: flags.time,
    onProgress: ({ histories, faults, shrunk }) =>
      session.progress.report(
        shrunk === undefined
          ? `compared ${histories} histories, ${count(faults, 'difference')}`
          : `shrinking ${shrunk + 1} of ${faults}`,
      ),
  })
  session.progress.clear()
  return comparison
}
