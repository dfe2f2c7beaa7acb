import { type Command, Option } from 'commander'
import { examples } from '../help.ts'
import { addPipelineFlags, type PipelineFlags, repeated } from '../run/flags.ts'
import { runWithFunctions } from '../run/session.ts'

export interface RenderFlags extends PipelineFlags {
  includeFunctionResults?: boolean
  includeFullXr?: boolean
  includeFullOperation?: boolean
  includeConnectionXr?: boolean
  includeContext?: boolean
  renderUnknowns?: boolean
  watchedResource?: string
  /** What follows each `-o`, which is empty text if nothing does. */
  o?: string[]
}

const SHORT_O = 'for an XR, --observed-resources <path>; for an Operation, --include-full-operation'

export function define(command: Command): void {
  command
    .description('Run a pipeline once, and print the XR and what it composes as `crossplane render` does.')
    .usage('[options] <xr> <composition> [functions]\n       crossweave render [options] <operation> [functions]')
    .argument('[xr]', 'the composite resource, or an Operation')
    .argument('[composition]', 'its Composition')
    .argument('[functions]', "Functions other than Crossweave's, to call at their Development addresses")
    .option('-r, --include-function-results', 'also print events, as documents of kind Result')
    .option('-x, --include-full-xr', "also print the XR's own metadata and spec")
    .option('-c, --include-context', 'also print the final context')
    .option('--include-connection-xr', "also print the XR's connection details, unmasked")
    .option('-u, --render-unknowns', 'also print held resources, with the source of each unknown')
    .option('--include-full-operation', "also print the Operation's spec")
    .addOption(new Option('-o [path]', SHORT_O).preset('').argParser(repeated))
    .option('-w, --watched-resource <file>', 'the object that set off a WatchOperation')
  addPipelineFlags(command)
    .addHelpText(
      'after',
      examples(
        'crossweave render xr.yaml composition.yaml --xrd xrd.yaml --render-unknowns',
        'crossweave render xr.yaml composition.yaml -o observed.yaml -r',
        'crossweave render operation.yaml -e objects/',
      ),
    )
    .action(() => {
      const flags = command.opts<RenderFlags>()
      if (command.args.length === 0 && !flags.o?.some(Boolean)) command.error("error: missing required argument 'xr'")
      const load = async () => (await import('../actions/render.ts')).renderAction(command.args, flags)
      return runWithFunctions(flags, load, { renderUnknowns: flags.renderUnknowns })
    })
}
