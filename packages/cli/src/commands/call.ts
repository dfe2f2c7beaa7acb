import { Argument, type Command } from 'commander'
import { examples } from '../help.ts'
import { BUILTIN_NAMES, type BuiltinName } from '../run/builtins.ts'
import { addScriptFlags, type ScriptFlags, scriptOptions } from '../run/flags.ts'
import { Functions } from '../run/functions.ts'
import { terminalLogger } from '../terminal/logger.ts'

export function define(command: Command): void {
  command
    .description(
      'Send RunFunctionRequests to one function, and print each response as a line of protobuf JSON. ' +
        'It exits 0 when every request got a response, fatal or not.',
    )
    .addArgument(new Argument('<function>', 'the function to call').choices(BUILTIN_NAMES))
    .argument('<requests...>', 'files of requests in protobuf JSON or YAML, or - for standard input')
    .option('--render-unknowns', 'add held resources to the context, with the source of each unknown')
  addScriptFlags(command)
    .addHelpText('after', examples('crossweave call script request.yaml | jq .desired'))
    .action(async (name: BuiltinName, paths: string[], flags: ScriptFlags & { renderUnknowns?: boolean }) => {
      const logger = terminalLogger(flags.debug)
      const functions = new Functions({ ...scriptOptions(flags), renderUnknowns: flags.renderUnknowns, logger })
      try {
        await functions.start(name)
        const { callEach } = await import('../actions/call.ts')
        await callEach(paths, (request) => {
          logger.forget()
          return functions.call(name, request)
        })
      } finally {
        await functions.close()
      }
    })
}
