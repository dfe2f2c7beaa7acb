import { relative } from 'node:path'
import { buildImage } from '@crossweave/authoring/image'
import { DEFAULT_BASE, DEFAULT_PLATFORMS } from '@crossweave/authoring/xpkg'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { repeated } from '../run/flags.ts'
import { printWarning } from '../terminal/print-error.ts'
import { printable } from '../terminal/style.ts'

interface Flags {
  out?: string
  base?: string[]
  platform?: string[]
  push?: string
}

export function define(command: Command): void {
  command
    .description(
      'Make a function package of your own composite classes or handler, with its npm packages. ' +
        'It needs no container engine. To reach a registry it needs crane, on PATH or in CRANE.',
    )
    .argument('<folder>', 'the function: its package.json names a "main", or it has a file such as index.ts or main.js')
    .option('-o, --out <path>', 'the OCI archive to write')
    .option('--base <image>', `a reference, archive or OCI layout with Node 24 (default: ${DEFAULT_BASE})`, repeated)
    .option('--platform <os/cpu>', `a platform to build for (default: ${DEFAULT_PLATFORMS.join(',')})`, repeated)
    .option('--push <reference>', 'push it, as registry.example.com/platform/name:v1.0.0')
    .addHelpText(
      'after',
      examples(
        'crossweave image . --out dist/function.tar --push registry.example.com/platform/website:v1.0.0',
        'crossweave image . --out dist/function-amd64.tar --platform linux/amd64',
      ),
    )
    .action(async (folder: string, { out, push, base = [DEFAULT_BASE], platform = DEFAULT_PLATFORMS }: Flags) => {
      if (out === undefined && push === undefined) throw new Error('say where the package goes, with --out or --push')
      const options = { out, push, bases: base, platforms: platform, runtimeFrom: import.meta.dirname }
      const { digest, entry, kind, data, warnings } = await buildImage(folder, options)
      for (const warning of warnings) printWarning(warning)
      const what = `${kind === 'classes' ? 'the classes of' : 'the program'} ${relative('.', entry)}`
      process.stderr.write(
        printable(`Packaged ${what}\n${data.map((file) => `  with ${relative('.', file)}\n`).join('')}`),
      )
      if (out !== undefined) process.stdout.write(printable(`${out} ${digest}\n`))
      if (push !== undefined) process.stdout.write(`pushed ${push}@${digest}\n`)
    })
}
