import { COMPARE_RUNS } from '@crossweave/explore'
import { silentLogger } from '@crossweave/runner'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { type PipelineFlags, repeated } from '../run/flags.ts'
import { addSearchFlags, addSearchInputs, type SearchFlags } from '../run/search.ts'
import { runWithFunctions } from '../run/session.ts'

export interface CompareFlags extends PipelineFlags, Partial<SearchFlags> {
  xr?: string[]
  status?: string[]
  save?: string
}

export function define(command: Command): void {
  command
    .description(
      'Run two Compositions on the same XRs and states, compare them once they have settled, and play the switch ' +
        'from the old to the new. It exits 0 if they agree on all that was tried, and 2 with a counterexample.',
    )
    .argument('<old>', 'the Composition that is live')
    .argument('<new>', 'the one that is to take its place')
    .argument('[functions]', "Functions other than Crossweave's, to call at their Development addresses")
  addSearchFlags(command, COMPARE_RUNS)
    .option('--json', 'print {verdict, counterexamples, timing, addedUsages, …}')
    .option('--save <dir>', 'write each counterexample as a test, which fails until the two agree on it')
    .optionsGroup('Inputs:')
    .option('--xrd <file>', "the XR's definition (default: an included one, one beside OLD, or the cluster's)")
    .option('--xr <file>', 'an XR or a claim to start from; may be repeated (default: those beside OLD)', repeated)
    .option('-k, --kube-context <name>', "compare on this cluster's XRs too, and read requirements from it")
  addSearchInputs(command)
    .addHelpText(
      'after',
      examples(
        'crossweave compare old.yaml new.yaml --xrd xrd.yaml --xr xr.yaml',
        'crossweave compare old.yaml new.yaml --kube-context prod --json',
      ),
    )
    .action((old: string, next: string, functions: string | undefined, flags: CompareFlags) =>
      runWithFunctions(
        flags,
        async () => {
          return (await import('../actions/compare.ts')).compareAction({ old, new: next, functions }, flags)
        },
        // Thousands of passes would each have their say.
        flags.debug ? {} : { logger: silentLogger },
      ),
    )
}
