import { Command } from 'commander'
import { commands } from './registry.ts'
import { printError } from './terminal/print-error.ts'
import { version } from './version.ts'

/** Runs the `crossweave` command. The outcome is left in `process.exitCode`. */
export async function main(argv: string[]): Promise<void> {
  process.stdout.on('error', stopOnClosedPipe)
  const program = new Command('crossweave')
    .description('Write, try and run Crossplane compositions in TypeScript, with no Docker and no cluster.')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the arguments and an example.')
    .addHelpText('after', '\nExample:\n  crossweave simulate xr.yaml composition.yaml')
  const wanted = argv[0] === 'help' ? argv[1] : argv[0]
  try {
    for (const [name, { summary, load }] of Object.entries(commands)) {
      const command = program.command(name).summary(summary)
      if (name === wanted) await (await load()).define(command)
    }
    await program.parseAsync(argv.flatMap(plainSwitch).flatMap(separateSwitches), { from: 'user' })
  } catch (error) {
    printError(error)
    process.exitCode = 1
  }
}

// `crossplane render` takes its switches as `--include-context=true` too.
function plainSwitch(argument: string): string[] {
  const [, flag, value] = /^(--include-[a-z-]+)=(true|false)$/.exec(argument) ?? []
  if (!flag) return [argument]
  return value === 'true' ? [flag] : []
}

// `crossplane operation render` takes `-o -r` as `-or` too, which would be read as the path "r".
function separateSwitches(argument: string): string[] {
  return /^-o([rc]+[aesw]?|[aesw])$/.test(argument) ? ['-o', `-${argument.slice(2)}`] : [argument]
}

// A reader such as `head` has seen all it wants.
function stopOnClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error
  process.exit()
}
