import { writeProject } from '@crossweave/authoring/new-project'
import { planProject } from '@crossweave/convert'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { packageSources } from '../package-sources.ts'
import { functionOption, ignoreOption, repeated } from '../run/flags.ts'
import { printError, printWarning } from '../terminal/print-error.ts'
import { styleFor } from '../terminal/style.ts'
import { viewSwitch, viewWritten } from '../views/conversion.ts'

export interface ConvertFlags {
  out: string
  ignore?: string[]
  xrd?: string[]
  xr?: string[]
  requiredResources?: string[]
  function?: Record<string, string>
  functionCredentials?: string[]
  compare: boolean
  runs?: number
}

export function define(command: Command): void {
  command
    .description(
      'Turn Resources mode, function-patch-and-transform and function-go-templating into a project with a TypeScript ' +
        'script, and compare it with the original. It exits 2, and keeps the files, if the two differ.',
    )
    .argument('<composition>', 'a file, or the folder of a repository')
    .requiredOption('--out <folder>', 'where to write the project; no file is overwritten')
    .option('--no-compare', 'only write the project')
    .option('--runs <count>', 'how many histories to compare, as for compare', Number)
    .optionsGroup('Inputs:')
    .option('--xrd <file>', "the XR's definition, if it is not beside the Composition; may be repeated", repeated)
    .option('--xr <file>', 'an example XR or claim, if there is none beside it; may be repeated', repeated)
    .option('-e, --required-resources <path>', 'objects that steps may ask for', repeated)
    .option('--function-credentials <path>', "Secrets that hold the steps' credentials; they are not copied", repeated)
    .addOption(ignoreOption())
    .addOption(functionOption())
    .addHelpText(
      'after',
      examples(
        'crossweave convert composition.yaml --xrd xrd.yaml --out network',
        'crossweave convert apis --out platform',
      ),
    )
    .action(convert)
}

async function convert(path: string, flags: ConvertFlags): Promise<void> {
  const { out, ignore, xrd, xr, requiredResources: required } = flags
  const { project, conversions, notes, errors } = planProject({ path, out, ignore, xrd, xr, required })
  const style = styleFor(process.stdout)
  for (const note of notes) printWarning(note, 'note')
  if (conversions.length > 0) {
    process.stdout.write(viewWritten(out, writeProject(out, project, await packageSources()), style))
    for (const each of conversions) {
      for (const note of each.notes) printWarning(conversions.length > 1 ? `${each.name}: ${note}` : note, 'note')
    }
    const { differing, failed } = flags.compare
      ? await (await import('../actions/compare-converted.ts')).compareConverted(conversions, flags)
      : { differing: [], failed: [] }
    process.stdout.write(viewSwitch(out, conversions, [...differing, ...failed], style))
    if (differing.length > 0) process.exitCode = 2
    if (failed.length > 0) process.exitCode = 1
  }
  for (const error of errors) printError(error)
  if (errors.length > 0) process.exitCode = 1
}
