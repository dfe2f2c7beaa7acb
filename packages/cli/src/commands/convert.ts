import { writeProject } from '@crossweave/authoring/new-project'
import { planProject } from '@crossweave/convert'
import type { Command } from 'commander'
import { packageSources } from '../package-sources.ts'
import { printError, printWarning } from '../terminal/print-error.ts'

const collect = (value: string, all: string[] = []) => [...all, value]

export function define(command: Command): void {
  command
    .description('Turn a Composition of patches or Go templates into a project with a TypeScript script.')
    .argument('<composition>', 'a file, or the folder of a repository')
    .requiredOption('--out <folder>', 'where to write the project; no file is overwritten')
    .option('--xrd <file>', 'the XRD, if it is not beside the Composition', collect)
    .option('--xr <file>', 'an example XR or claim', collect)
    .option('--no-compare', 'only write the project')
    .action(async (path: string, options: { out: string; xrd?: string[]; xr?: string[] }) => {
      const plan = planProject({ path, ...options })
      writeProject(options.out, plan.project, await packageSources())
      for (const note of [...plan.notes, ...plan.conversions.flatMap(({ notes }) => notes)]) printWarning(note, 'note')
      for (const error of plan.errors) printError(error)
    })
}
