import { DEFAULT_RUNS } from '@crossweave/explore'
import { silentLogger } from '@crossweave/runner'
import { type Command, Option } from 'commander'
import { examples } from '../help.ts'
import { type PipelineFlags, repeated } from '../run/flags.ts'
import { addSearchFlags, addSearchInputs, type SearchFlags } from '../run/search.ts'
import { runWithFunctions } from '../run/session.ts'

export interface ExploreFlags extends PipelineFlags, SearchFlags {
  xr?: string[]
  status?: string[]
  save?: string
  replay?: string
}

export function define(command: Command): void {
  command
    .description(
      'Try many valid XRs, and many orders in which their resources come up, fail and lose their status. ' +
        'It exits 2, with the smallest story of each, if any does harm.',
    )
    .argument('<composition>', 'a Composition, in any language')
    .argument('[functions]', "Functions other than Crossweave's, to call at their Development addresses")
  addSearchFlags(command, DEFAULT_RUNS)
    .option('--json', 'print {findings, xrs, histories, neverVaried, …}')
    .option('--save <dir>', 'write each finding as a test, which fails until the fault is mended')
    .addOption(new Option('--replay <file>', 'play only the findings of an earlier --json').conflicts(['runs', 'time']))
    .optionsGroup('Inputs:')
    .option('--xrd <file>', "the XR's definition (default: an included one, or one beside the Composition)")
    .option('--xr <file>', 'an XR or a claim to start from; may be repeated (default: those beside it)', repeated)
  addSearchInputs(command)
    .addHelpText(
      'after',
      examples(
        'crossweave explore composition.yaml --xrd xrd.yaml',
        'crossweave explore composition.yaml --time 5m --save test/',
        'crossweave explore composition.yaml --replay found.json --function function-go-templating=localhost:9443',
      ),
    )
    .action((composition: string, functions: string | undefined, flags: ExploreFlags) =>
      runWithFunctions(
        flags,
        async () => (await import('../actions/explore.ts')).exploreAction({ composition, functions, flags }),
        // Thousands of passes would each have their say.
        flags.debug ? {} : { logger: silentLogger },
      ),
    )
}
