import { assembleConfiguration, type Configuration, checkNotAnInput } from '@crossweave/authoring'
import { checkDestination, checkPrefix, writeConfigurationPackage } from '@crossweave/authoring/xpkg'
import { metadataOf } from '@crossweave/resource'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { ignoreOption } from '../run/flags.ts'
import { printWarning } from '../terminal/print-error.ts'
import { printable } from '../terminal/style.ts'
import { version } from '../version.ts'

interface Flags {
  out?: string
  registry?: string
  push?: string
  ignore?: string[]
  keepFunctionNames?: boolean
}

export function define(command: Command): void {
  command
    .description('Make a Configuration package from a folder of XRDs and Compositions, with their scripts bundled.')
    .argument('<folder>', 'the folder to search, at any depth; its crossplane.yaml, if any, describes the package')
    .option('-o, --out <file>', 'where to write the package')
    .option('--registry <prefix>', "where you pushed Crossweave's functions, unless crossplane.yaml lists them")
    .option('--push <reference>', 'push the package here, with crane; give a registry, a path and a tag')
    .addOption(ignoreOption())
    .option('--keep-function-names', 'leave each functionRef as it is, for functions that were installed by hand')
    .addHelpText(
      'after',
      examples(
        'crossweave package . --out dist/platform.xpkg --registry registry.example.com/acme',
        'crossweave package . --push registry.example.com/acme/platform:v1.0.0',
      ),
    )
    .action(async (folder: string, { out, push, registry, ...options }: Flags) => {
      if (out === undefined && push === undefined) command.error('error: give --out, --push or both')
      checkDestination({ out, push })
      const prefix = registry === undefined ? undefined : checkPrefix(registry, '--registry')
      const configuration = await assembleConfiguration(folder, { ...options, registry: prefix, version })
      for (const note of configuration.notes) printWarning(note, 'note')
      for (const warning of configuration.warnings) printWarning(warning)
      if (out !== undefined) checkNotAnInput(out, configuration.files, 'package')

      const digest = await writeConfigurationPackage(configuration.objects, { out, push })
      const done = [out && `Wrote ${out}`, push && `Pushed ${push}@${digest}`].filter(Boolean)
      process.stdout.write(printable(`${[...describe(configuration), ...done].join('\n')}\n`))
    })
}

function describe({ objects, dependencies }: Configuration): string[] {
  const [head, ...contents] = objects.map((object) => `${object.kind} ${metadataOf(object).name}`)
  return [
    `${head}`,
    ...contents.map((title) => `  holds ${title}`),
    ...dependencies.map(({ repository, version, name }) => `  depends on ${repository} (${version}), as ${name}`),
  ]
}
