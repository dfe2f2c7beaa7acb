import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { bundleFiles, checkNotAnInput } from '@crossweave/authoring'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { ignoreOption } from '../run/flags.ts'
import { printWarning } from '../terminal/print-error.ts'
import { printable } from '../terminal/style.ts'

export function define(command: Command): void {
  command
    .description('Put each script, its local imports and its npm packages into the Composition, ready to apply.')
    .argument('<compositions...>', 'files of Compositions or Operations, or folders to search at any depth')
    .addOption(ignoreOption())
    .option('-o, --out <file>', 'where to write it (default: standard output)')
    .addHelpText(
      'after',
      examples(
        'crossweave bundle composition.yaml | kubectl apply -f -',
        'crossweave bundle apis --out dist/apis.yaml',
      ),
    )
    .action(async (paths: string[], { out, ignore }: { out?: string; ignore?: string[] }) => {
      const { yaml, files, warnings, notes } = await bundleFiles(paths, { ignore, out })
      for (const note of notes) printWarning(note, 'note')
      for (const warning of warnings) printWarning(warning)
      if (out === undefined || out === '-') {
        process.stdout.write(yaml)
        return
      }
      checkNotAnInput(out, files, 'bundle')
      mkdirSync(dirname(out), { recursive: true })
      writeFileSync(out, yaml)
      process.stderr.write(printable(`Wrote ${out} (${Math.ceil(Buffer.byteLength(yaml) / 1024)} KiB)\n`))
    })
}
