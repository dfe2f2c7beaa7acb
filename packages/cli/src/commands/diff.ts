import { type Command, Option } from 'commander'
import { examples } from '../help.ts'
import { addPipelineFlags, type PipelineFlags } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface DiffFlags extends PipelineFlags {
  all?: boolean
  json?: boolean
  markdown?: boolean
  failOnDelete?: boolean
  failOnChange?: boolean
}

export function define(command: Command): void {
  command
    .usage('[options] <xr> <composition> [functions]\n       crossweave diff [options] --all <composition> [functions]')
    .argument('[xr]', 'the composite resource or its claim; with --kube-context, a file or a [namespace/]name')
    .argument('[composition]', 'its Composition')
    .argument('[functions]', "Functions other than Crossweave's, to call at their Development addresses")
    .description(
      'Say what an XR and a Composition would do to what exists: to the XR itself, to its resources and, with --include, to ' +
        'nested XRs. Give what exists with --observed-resources or --kube-context. Secret values are masked.',
    )
    .option('--all', 'compare every live XR of the Composition, and group those that change alike')
    .option('--fail-on-delete', 'exit 2 if a resource other than a Usage would be deleted or replaced')
    .option('--fail-on-change', 'exit 2 if anything would change')
    .option('--json', 'print JSON')
    .addOption(new Option('--markdown', 'print Markdown that fits in a comment on a pull request').conflicts('json'))
  addPipelineFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave diff xr.yaml composition.yaml -o observed.yaml --fail-on-delete',
        'crossweave diff team-a/my-network composition.yaml --kube-context staging',
        'crossweave diff --all composition.yaml --kube-context production --include apis --markdown',
      ),
    )
    .action((first: string | undefined, second: string | undefined, third: string | undefined, flags: DiffFlags) => {
      if (flags.all && third !== undefined) command.error('error: --all takes a Composition and no XR')
      const [xr, composition, functions] = flags.all ? [undefined, first, second] : [first, second, third]
      if (composition === undefined)
        command.error(`error: missing required argument '${flags.all || xr ? 'composition' : 'xr'}'`)
      // Against nothing, nothing is ever deleted, and a guard in CI would pass without having looked.
      if (!flags.observedResources && flags.kubeContext === undefined) {
        throw new Error('diff needs something to compare with: give --observed-resources or --kube-context')
      }
      return runWithFunctions(flags, async () => {
        if (xr === undefined)
          return (await import('../actions/diff-all.ts')).diffAllAction({ composition, functions }, flags)
        return (await import('../actions/diff.ts')).diffAction({ xr, composition, functions }, flags)
      })
    })
}
