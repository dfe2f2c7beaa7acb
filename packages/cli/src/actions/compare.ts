import { type CompareFacts, type Comparison, compare, type Disagreement } from '@crossweave/explore'
import type { JsonObject } from '@crossweave/proto'
import type { CompareFlags } from '../commands/compare.ts'
import { type ComparedPaths, loadCompared } from '../run/load-compared.ts'
import { PROGRAMS } from '../run/programs.ts'
import { type SavedTest, writeTests } from '../run/save-tests.ts'
import { boundsOf, describeProgress, withThreads } from '../run/search.ts'
import type { Action } from '../run/session.ts'
import { printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { viewComparison } from '../views/comparison.ts'

const EXIT_CODES: Record<Comparison['verdict'], number> = { same: 0, inconclusive: 1, different: 2 }

export function compareAction(paths: ComparedPaths, flags: CompareFlags): Action {
  return async (session) => {
    const { comparison, context } = await search(paths, flags, session)
    const { standIns } = session
    if (flags.json) process.stdout.write(`${JSON.stringify({ ...comparison, standIns }, null, 2)}\n`)
    else process.stdout.write(viewComparison(comparison, styleFor(process.stdout)))
    process.exitCode = EXIT_CODES[comparison.verdict]
    if (flags.save === undefined) return
    const { functions, ...compositions } = paths
    const files = writeTests(testsFor(comparison), flags.save, { compositions, functions, flags, context })
    for (const file of files) printWarning(file, 'saved')
  }
}

/** Compares with progress shown, and prints nothing else. */
export async function runComparison(...given: Parameters<typeof search>): Promise<Comparison> {
  return (await search(...given)).comparison
}

function search(paths: ComparedPaths, flags: CompareFlags, session: Parameters<Action>[0]) {
  const named = [...Object.values(paths), ...Object.values(flags).flat()].filter((each) => typeof each === 'string')
  const threads = { module: PROGRAMS['compare-thread'], data: { paths, flags }, paths: named }
  // Each thread would read the cluster again, and might find other XRs.
  const settings = { seed: 1, ...flags, ...(flags.kubeContext !== undefined && { jobs: 1 }) }
  return withThreads<Disagreement, CompareFacts, { comparison: Comparison; context?: JsonObject }>(
    threads,
    settings,
    async (helpers) => {
      const inputs = await loadCompared(paths, flags, session)
      const comparison = await compare(inputs, {
        ...boundsOf(settings),
        helpers,
        onProgress: (progress) => session.progress.report(describeProgress(progress)),
      })
      session.progress.clear()
      return { comparison, context: inputs.context }
    },
  )
}

/** A live XR is not saved, as its test would need the cluster. */
function testsFor({ counterexamples }: Comparison): SavedTest[] {
  return counterexamples
    .filter(({ xr }) => xr)
    .map(({ xr, events, differences: [first] }) => ({
      stem: 'difference',
      id: first?.path,
      title: `the two Compositions agree on ${[first?.resource ?? 'the XR', first?.path.join('.')].join(' ').trim()}`,
      call: 'compare',
      takes: 'verdict, counterexamples',
      asserts: "assert.deepEqual({ verdict, counterexamples }, { verdict: 'same', counterexamples: [] })",
      values: { xr, events },
    }))
}
