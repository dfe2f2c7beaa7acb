import type { Command } from 'commander'
import { examples } from '../help.ts'
import { addPipelineArguments, addPipelineFlags, type PipelineFlags } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface DiffFlags extends PipelineFlags {
  json?: boolean
  failOnDelete?: boolean
}

export function define(command: Command): void {
  addPipelineArguments(command)
    .description(
      'Say what an XR and a Composition would do to the resources that exist: what is created, moved, changed, ' +
        'replaced, deleted, held and protected. Give the resources with --observed-resources or --kube-context. Secret values are masked.',
    )
    .option('--fail-on-delete', 'exit 2 if a resource other than a Usage would be deleted or replaced')
    .option('--json', 'print the sections of the diff as JSON')
  addPipelineFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave diff xr.yaml composition.yaml -o observed.yaml --fail-on-delete',
        'crossweave diff team-a/my-network composition.yaml --kube-context staging',
      ),
    )
    .action((xr: string, composition: string, functions: string | undefined, flags: DiffFlags) => {
      // Against nothing, nothing is ever deleted, and a guard in CI would pass without having looked.
      if (!flags.observedResources && flags.kubeContext === undefined) {
        throw new Error('diff needs something to compare with: give --observed-resources or --kube-context')
      }
      return runWithFunctions(flags, async () => {
        return (await import('../actions/diff.ts')).diffAction({ xr, composition, functions }, flags)
      })
    })
}
