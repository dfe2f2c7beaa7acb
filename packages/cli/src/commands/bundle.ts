import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { bundleFiles } from '@crossweave/authoring'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { printWarning } from '../terminal/print-error.ts'
import { printable } from '../terminal/style.ts'

export function define(command: Command): void {
  command
    .description('Put each script, its local imports and its npm packages into the Composition, ready to apply.')
    .argument('<compositions...>', 'files with Compositions or Operations whose steps name scripts, as ./network.ts')
    .option('-o, --out <file>', 'where to write it (default: standard output)')
    .addHelpText(
      'after',
      examples(
        'crossweave bundle composition.yaml | kubectl apply -f -',
        'crossweave bundle composition.yaml --out dist/composition.yaml',
      ),
    )
    .action(async (paths: string[], { out }: { out?: string }) => {
      const { yaml, files, warnings } = await bundleFiles(paths)
      for (const warning of warnings) printWarning(warning)
      if (out === undefined || out === '-') {
        process.stdout.write(yaml)
        return
      }
      if (files.some((file) => isSameFile(file, out))) {
        throw new Error(`${out} is one of the inputs, so writing the bundle there would lose it`)
      }
      mkdirSync(dirname(out), { recursive: true })
      writeFileSync(out, yaml)
      process.stderr.write(printable(`Wrote ${out} (${Math.ceil(Buffer.byteLength(yaml) / 1024)} KiB)\n`))
    })
}

function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b)
}
