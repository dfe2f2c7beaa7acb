import { type Flags, runFunction } from '@crossweave/runner'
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
    ...limit('maxMemoryMiB'),
    integer: true,
    placeholder: 'MIB',
    description: 'How much memory the process that runs a script may hold.',
  },
  maxWorkers: { ...limit('maxWorkers'), integer: true, description: 'The most processes that run scripts.' },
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
  return runFunction(
    {
      name: 'function-script',
      flags,
      // Calls must wait in the pool's queue, which lets healthy scripts pass stuck ones, and not before it.
      maxConcurrentCalls: 2 * DEFAULT_LIMITS.maxWaitingScripts,
      create: (values, logger) =>
        createFunction({
          ...values,
          modulePaths: values.modulePath,
          nativeModules: values.nativeModule,
          watchNamespaces: values.watchNamespace,
          timeoutSeconds: values.scriptTimeout,
          maxMemoryMiB: values.maxScriptMemory,
          logger,
        }),
    },
    argv,
  )
}
