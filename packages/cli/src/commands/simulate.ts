import type { Command } from 'commander'
import { examples } from '../help.ts'
import { addPipelineArguments, addPipelineFlags, type PipelineFlags, repeated } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface SimulateFlags extends PipelineFlags {
  json?: boolean
  status?: string[]
}

export function define(command: Command): void {
  addPipelineArguments(command)
    .description(
      'Create an XR or a claim round by round until it is Ready, and then delete it. Simulated providers make up the fields ' +
        'that are waited for. It exits 1, naming the cause, if the run stops making progress.',
    )
    .option('--status <file>', 'what resources report, by key, in place of made-up values', repeated)
    .option('--json', 'print {ready, composite, resources, creation, deletion, children, …}')
  addPipelineFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave simulate xr.yaml composition.yaml --xrd xrd.yaml',
        'crossweave simulate xr.yaml composition.yaml --status status.yaml --json',
        'crossweave simulate claim.yaml apis/',
      ),
    )
    .action((xr: string, composition: string, functions: string | undefined, flags: SimulateFlags) =>
      runWithFunctions(flags, async () => {
        return (await import('../actions/simulate.ts')).simulateAction({ xr, composition, functions }, flags)
      }),
    )
}
