import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { examples } from '../help.ts'
import { BUILTIN_NAMES, builtins } from '../run/builtins.ts'

export function define(command: Command): void {
  command
    .description("Run one function's gRPC server, as its image does, until it is interrupted.")
    .argument('<function>', `${BUILTIN_NAMES.join(', ')}, or the folder of a function of your own`)
    .argument('[flags...]', "the server's flags: --insecure, --address, --tls-certs-dir, --metrics-address and more")
    .passThroughOptions()
    .addHelpText(
      'after',
      examples(
        'crossweave serve script --insecure --address 127.0.0.1:9443',
        'crossweave serve ./functions/website --insecure --address 127.0.0.1:9443',
        'crossweave serve script --help',
      ),
    )
    .action(async (name: string, flags: string[]) => {
      const builtin = BUILTIN_NAMES.find((each) => each === name)
      if (builtin) return (await builtins[builtin]()).main(flags)
      if (!existsSync(name)) throw new Error(`"${name}" is neither a folder nor one of ${BUILTIN_NAMES.join(', ')}`)
      return (await import('../actions/serve-folder.ts')).serveFolder(name, flags)
    })
}
