import { type Command, Option } from 'commander'
import { examples } from '../help.ts'
import { addPipelineArguments, addPipelineFlags, type PipelineFlags, repeated } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface GraphFlags extends PipelineFlags {
  format?: 'svg' | 'mermaid' | 'dot'
  output?: string
  status?: string[]
}

export function define(command: Command): void {
  addPipelineArguments(command)
    .description(
      'Draw which resource uses which, by wave, with the fields on the edges. A resource that is held, given what ' +
        'exists now, is dashed.',
    )
    .addOption(
      new Option('--format <format>', "default: by the output's extension, else mermaid").choices([
        'svg',
        'mermaid',
        'dot',
      ]),
    )
    .option('--output <file>', 'write to a file, and not to standard output')
    .option('--status <file>', 'what resources report, by key, in place of made-up values', repeated)
  addPipelineFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave graph xr.yaml composition.yaml --output graph.svg',
        'crossweave graph team-a/my-network composition.yaml --kube-context staging --format dot',
      ),
    )
    .action((xr: string, composition: string, functions: string | undefined, flags: GraphFlags) =>
      runWithFunctions(flags, async () => {
        return (await import('../actions/graph.ts')).graphAction({ xr, composition, functions }, flags)
      }),
    )
}
