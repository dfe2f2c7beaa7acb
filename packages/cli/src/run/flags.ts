import type { FunctionOptions } from '@crossweave/function-script'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { readTarget } from './targets.ts'

export interface ScriptFlags {
  modulePath?: string[]
  nativeModule?: string[]
  allowInlined?: boolean
  crossplaneV1?: boolean
  scriptTimeout?: number
  maxScriptMemory?: number
  debug?: boolean
}

export interface InputFlags {
  xrd?: string
  include?: string[]
  observedResources?: string[]
  requiredResources?: string[]
  extraResources?: string[]
  requiredSchemas?: string
  function?: Record<string, string>
  functionCredentials?: string[]
  functionAnnotations?: Record<string, string>
  contextFiles?: Record<string, string>
  contextValues?: Record<string, string>
  kubeContext?: string
  timeout?: number
  watch?: boolean
}

export type PipelineFlags = InputFlags & ScriptFlags

// Flags of `crossplane render` that concern its containers, caches and own logs. Accepting them keeps existing scripts working.
const IGNORED = [
  '--crossplane-version <value>',
  '--crossplane-image <value>',
  '--crossplane-binary <value>',
  '--crossplane-docker-network <value>',
  '--cache-dir <value>',
  '--max-concurrency <value>',
  '-f, --project-file <value>',
  '--config <value>',
  '--verbose',
]

export function addPipelineArguments(command: Command): Command {
  return command
    .argument('<xr>', 'the composite resource; with --kube-context, a file or a [namespace/]name')
    .argument('<composition>', 'its Composition')
    .argument('[functions]', "Functions other than Crossweave's, to call at their Development addresses")
}

/** The flags of every command that runs a pipeline. Add a command's own flags first, so that its help leads with them. */
export function addPipelineFlags(command: Command): Command {
  const shortObserved = command.options.some(({ short }) => short === '-o') ? '' : '-o, '
  command
    .option('--watch', 'run again whenever an input file changes')
    .optionsGroup('Inputs:')
    .option('--xrd <file>', "the XR's definition, for its defaults and scope")
    .addOption(includeOption())
    .option(`${shortObserved}--observed-resources <path>`, 'composed resources that exist already', repeated)
    .option('-e, --required-resources <path>', 'objects that steps may ask for', repeated)
    .addOption(new Option('--extra-resources <path>').argParser(repeated).hideHelp())
    .option('-s, --required-schemas <dir>', 'OpenAPI v3 documents that steps may ask for')
    .option('--function-credentials <path>', "Secrets that hold the steps' credentials", repeated)
    .option('--context-files <key=file>', 'a context value from a YAML or JSON file', pairs)
    .option('--context-values <key=value>', 'a context value in YAML or JSON', pairs)
    .option('-k, --kube-context <name>', 'read the XR, its resources and its requirements from this cluster')
    .addOption(functionOption())
    .option('-a, --function-annotations <key=value>', 'an annotation for every Function', annotations)
    .option('--timeout <duration>', 'how long one call of a function may take (default: 1m)', milliseconds)
  for (const flag of IGNORED) command.addOption(new Option(flag).hideHelp())
  return addScriptFlags(command)
}

export function addScriptFlags(command: Command): Command {
  return command
    .optionsGroup('Scripts:')
    .option('--module-path <dir>', 'a folder of shared modules and npm packages', commaSeparated)
    .option('--native-module <name>', 'a package that Node loads itself, uncompiled', commaSeparated)
    .option('--allow-inlined', 'let a step take its script from the XR')
    .option('--crossplane-v1', 'compose for Crossplane v1 where the request cannot tell')
    .option('--script-timeout <seconds>', 'how long a script may run (default: 10)', number)
    .option('--max-script-memory <MiB>', 'how much memory a script may take (default: 512)', number)
    .option('-d, --debug', 'log every edge, and show stack traces')
}

export function scriptOptions(flags: ScriptFlags): FunctionOptions {
  return {
    modulePaths: flags.modulePath,
    nativeModules: flags.nativeModule,
    allowInlined: flags.allowInlined,
    crossplaneV1: flags.crossplaneV1,
    timeoutSeconds: flags.scriptTimeout,
    maxMemoryMiB: flags.maxScriptMemory,
  }
}

export function includeOption(): Option {
  const help = 'a file or folder with the Compositions, XRDs and CRDs of nested XRs and resources; may be repeated'
  return new Option('--include <path>', help).argParser(repeated)
}

export function functionOption(): Option {
  const help = 'run a function for real: at host:port, or from an executable, which is started and stopped'
  return new Option('--function <name=target>', help).argParser((text, earlier: Record<string, string> = {}) => {
    const [name = '', target = ''] = Object.entries(pairs(text, {}, 'NAME=TARGET'))[0] ?? []
    if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} has a target already.`)
    try {
      readTarget(target)
    } catch (error) {
      throw new InvalidArgumentError(`${(error as Error).message}.`)
    }
    return { ...earlier, [name]: target }
  })
}

/** For the commands that search a folder. */
export function ignoreOption(): Option {
  return new Option('--ignore <path>', 'a file or folder to leave out of the search; may be repeated').argParser(
    repeated,
  )
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').filter(Boolean)]
}

export function pairs(text: string, earlier: Record<string, string> = {}, form = 'key=value'): Record<string, string> {
  const cut = text.indexOf('=')
  if (cut < 1) throw new InvalidArgumentError(`Write it as ${form}.`)
  return { ...earlier, [text.slice(0, cut)]: text.slice(cut + 1) }
}

/** As in `crossplane render`, one flag may hold several, with commas between them. */
function annotations(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  return text.split(/,(?=[^,=]+=)/).reduce((all, pair) => pairs(pair, all), earlier)
}

function number(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('It must be a number, with no unit.')
  return Number(text)
}

const UNIT_MS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

export function milliseconds(text: string): number {
  const parts = [...text.matchAll(/(\d*\.?\d+)(ms|s|m|h)/gy)]
  const total = parts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS], 0)
  if (total > 0 && parts.map(([part]) => part).join('') === text) return Math.min(Math.ceil(total), 2 ** 31 - 1)
  throw new InvalidArgumentError('Write a duration such as 30s, 2m or 1m30s.')
}
