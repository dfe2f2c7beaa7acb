import type { Command } from 'commander'
import { examples } from '../help.ts'
import { addScriptFlags, functionOption, includeOption, type PipelineFlags, repeated } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface CompareFlags extends PipelineFlags {
  xr?: string[]
  runs?: number
  time?: number
  seed?: number
  json?: boolean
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
    .option('--runs <count>', 'how many histories to try (default: 200)', Number)
    .option('--seed <number>', 'the seed', Number)
    .option('--json', 'print JSON')
    .optionsGroup('Inputs:')
    .option('--xrd <file>', "the XRs' definition, from which XRs are made")
    .option('--xr <file>', 'XRs or claims to start from; may be repeated', repeated)
    .option('-k, --kube-context <name>', "compare on this cluster's XRs too, and read requirements from it")
    .addOption(includeOption())
    .option('-e, --required-resources <path>', 'objects that steps may ask for', repeated)
    .addOption(functionOption())
  addScriptFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave compare old.yaml new.yaml --xrd xrd.yaml --xr xr.yaml',
        'crossweave compare old.yaml new.yaml --kube-context prod --json',
      ),
    )
    .action((old: string, next: string, functions: string | undefined, flags: CompareFlags) =>
      runWithFunctions(flags, async () => {
        return (await import('../actions/compare.ts')).compareAction({ old, new: next, functions }, flags)
      }),
    )
}
