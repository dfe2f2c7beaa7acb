import { Argument, type Command } from 'commander'
import { examples } from '../help.ts'
import { BUILTIN_NAMES, type BuiltinName, builtins } from '../run/builtins.ts'

export function define(command: Command): void {
  command
    .description("Run one function's gRPC server, as its image does, until it is interrupted.")
    .addArgument(new Argument('<function>', 'the function to serve').choices(BUILTIN_NAMES))
    .argument('[flags...]', "the server's flags: --insecure, --address, --tls-certs-dir, --metrics-address and more")
    .passThroughOptions()
    .addHelpText(
      'after',
      examples('crossweave serve script --insecure --address 127.0.0.1:9443', 'crossweave serve script --help'),
    )
    .action(async (name: BuiltinName, flags: string[]) => (await builtins[name]()).main(flags))
}
