import { type Flags, type FunctionDefinition, runFunction } from '@crossweave/runner'
import { compositesPath } from './composites.ts'
import { createFunction } from './function.ts'
import { DEFAULT_LIMITS, LEAST_LIMITS } from './limits.ts'
import { MODULE_LABEL, WATCHED_KINDS } from './modules/cluster-modules.ts'

const limit = (name: keyof typeof DEFAULT_LIMITS) =>
  ({ type: 'number', default: DEFAULT_LIMITS[name], min: LEAST_LIMITS[name] }) as const

const flags = {
  allowInlined: {
    type: 'boolean',
    description: 'Let a step take its script from the composite resource, whose author may then run any code.',
  },
  crossplaneV1: { type: 'boolean', description: 'Compose for Crossplane v1 where the request cannot tell.' },
  renderUnknowns: { type: 'boolean', description: 'Add held resources to the context, to show what they wait for.' },
  modulePath: { type: 'strings', placeholder: 'DIR', description: 'A folder of shared modules and npm packages.' },
  nativeModule: {
    type: 'strings',
    placeholder: 'PACKAGE',
    description: 'A package for Node to load itself, once and uncompiled. It may end in *, as @aws-sdk/* does.',
  },
  watchModules: {
    type: 'strings',
    placeholder: 'KIND',
    choices: WATCHED_KINDS,
    description: `Take shared modules from the objects of this kind that have the label ${MODULE_LABEL}.`,
  },
  watchNamespace: {
    type: 'strings',
    placeholder: 'NAME',
    description: 'Watch ConfigMaps and Secrets only in this namespace.',
  },
  scriptTimeout: { ...limit('timeoutSeconds'), placeholder: 'SECONDS', description: 'How long a script may run.' },
  maxScriptMemory: {
    type: 'number',
    min: LEAST_LIMITS.maxMemoryMiB,
    integer: true,
    placeholder: 'MIB',
    description: 'How much memory the process that runs a script may hold: 512, or less to fit the container.',
  },
  maxWorkers: {
    type: 'number',
    min: LEAST_LIMITS.maxWorkers,
    integer: true,
    description: "The most processes that run scripts: 8, or what suits the container's CPU and memory limits.",
  },
  maxWaitingScripts: {
    ...limit('maxWaitingScripts'),
    integer: true,
    description: 'How many calls may wait for such a process before one is refused.',
  },
  isolation: {
    type: 'string',
    choices: ['pool', 'none'],
    default: 'pool',
    description: 'With none, scripts run in the server itself, for a debugger. Nothing then stops a loop.',
  },
} as const satisfies Flags

/** Serves the function over gRPC, until SIGTERM. */
export function main(argv: string[]): Promise<void> {
  return runFunction(definitionOf('function-script'), argv)
}

export interface CompositeOptions {
  /** The program's name, in help and logs. @default 'function' */
  name?: string
  /** Packages that Node loads itself, once and uncompiled, besides those of `--native-module`. */
  nativeModules?: readonly string[]
}

/**
 * Makes a function for `runFunction` of a module of composite classes, with the script function's rules, pool and
 * flags. It takes the module's file, as `new URL('./composites.ts', import.meta.url)`, because the classes must be
 * compiled.
 */
export function compositeFunction(
  module: string | URL,
  options: CompositeOptions = {},
): FunctionDefinition<typeof flags> {
  return definitionOf(options.name ?? 'function', compositesPath(module), options.nativeModules)
}

function definitionOf(
  name: string,
  composites?: string,
  native: readonly string[] = [],
): FunctionDefinition<typeof flags> {
  return {
    name,
    flags,
    // Calls must wait in the pool's queue, which lets healthy scripts pass stuck ones, and not before it.
    maxConcurrentCalls: 2 * DEFAULT_LIMITS.maxWaitingScripts,
    create: (values, logger) =>
      createFunction({
        ...values,
        composites,
        modulePaths: values.modulePath,
        nativeModules: [...native, ...values.nativeModule],
        watchNamespaces: values.watchNamespace,
        timeoutSeconds: values.scriptTimeout,
        maxMemoryMiB: values.maxScriptMemory,
        logger,
      }),
  }
}
