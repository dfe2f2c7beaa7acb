import { containerLimits } from './container.ts'
import { messageOf } from './errors.ts'
import { describeFlags, type Flags, type FlagValues, parseFlags, UsageError } from './flags.ts'
import { describeSizes, type FunctionSizes, sizesAlone, warnIfTooLarge } from './function-sizes.ts'
import { createLogger, type Logger } from './logger.ts'
import type { Handler } from './run-handler.ts'
import { serve } from './serve.ts'
import { DEFAULTS } from './serve-options.ts'
import { LEAST_CALL_MEMORY } from './server-sizes.ts'

export interface FunctionInstance {
  handler: Handler
  /** Called after the last call has been answered. */
  close?(): void | Promise<void>
  /** For a function that shares the container with processes of its own, and so divides the memory itself. */
  sizes?: FunctionSizes
}

export interface FunctionDefinition<F extends Flags> {
  /** The program's name, in help and logs. */
  name: string
  /** Flags of its own, beside the conventional ones. */
  flags?: F
  /** The default of `--max-concurrent-calls`, for a function that queues calls in a way of its own. */
  maxConcurrentCalls?: number
  create(flags: FlagValues<F>, logger: Logger): FunctionInstance | Promise<FunctionInstance>
}

const CONVENTIONAL_FLAGS = {
  debug: { type: 'boolean', short: 'd', description: 'Log every call.' },
  address: { type: 'string', placeholder: 'HOST:PORT', default: DEFAULTS.address, description: 'Where to serve gRPC.' },
  network: {
    type: 'string',
    default: 'tcp',
    choices: ['tcp', 'tcp4', 'tcp6', 'unix'],
    description: 'The kind of address. For unix, --address is a path.',
  },
  tlsCertsDir: {
    type: 'string',
    placeholder: 'DIR',
    env: 'TLS_SERVER_CERTS_DIR',
    description: 'The folder with tls.crt, tls.key, and the ca.crt that clients must be signed by.',
  },
  insecure: { type: 'boolean', description: 'Serve anyone, without TLS, even if there are certificates.' },
  metricsAddress: {
    type: 'string',
    placeholder: 'HOST:PORT',
    description: 'Where to serve /metrics and /healthz: port 8080 beside --address, unless given. Empty turns it off.',
  },
  maxRecvMessageSize: {
    type: 'number',
    placeholder: 'MIB',
    integer: true,
    min: 1,
    max: 2047,
    description: 'The largest request to accept: 64, or a quarter of --max-call-memory if that is less.',
  },
  maxCallMemory: {
    type: 'number',
    placeholder: 'MIB',
    integer: true,
    min: LEAST_CALL_MEMORY,
    description: "What all calls' requests and responses may take together. It follows the container's memory limit.",
  },
  maxConcurrentCalls: {
    type: 'number',
    default: DEFAULTS.maxConcurrentCalls,
    integer: true,
    min: 1,
    description: 'How many calls may run at once.',
  },
  maxQueuedCalls: {
    type: 'number',
    default: DEFAULTS.maxQueuedCalls,
    integer: true,
    description: 'How many more may wait before the next is refused.',
  },
  maxConnectionAge: {
    type: 'number',
    placeholder: 'SECONDS',
    default: DEFAULTS.maxConnectionAge,
    min: 0.1,
    max: 86_400,
    description: 'After about this long a connection is ended gracefully, so that its client finds new replicas.',
  },
} as const satisfies Flags

const EXIT_DELAY_MS = 1000

/**
 * The whole of a function's `main`: reads flags, serves until SIGTERM or SIGINT, drains, and resolves. It never
 * rejects; it reports a failure on stderr and in `process.exitCode`.
 */
export async function runFunction<const F extends Flags = Record<never, never>>(
  definition: FunctionDefinition<F>,
  argv: readonly string[] = process.argv.slice(2),
): Promise<void> {
  // The heap is so small beside a large request that V8 would mark all of it on every third call, which costs a fifth of
  // the time. This is the most that V8 would let it grow by itself.
  process.getBuiltinModule('node:v8').setFlagsFromString('--heap-growing-percent=300')
  const { name, maxConcurrentCalls = DEFAULTS.maxConcurrentCalls } = definition
  const flags: Flags = {
    ...definition.flags,
    ...CONVENTIONAL_FLAGS,
    maxConcurrentCalls: { ...CONVENTIONAL_FLAGS.maxConcurrentCalls, default: maxConcurrentCalls },
  }
  if (argv.includes('--help') || argv.includes('-h')) {
    const example = `${name} --insecure --address 127.0.0.1:9443`
    process.stdout.write(`Usage: ${name} [flags]\n\n${describeFlags(flags)}\n\nExample:\n  ${example}\n`)
    return
  }
  try {
    await serveUntilStopped(definition, parseFlags(flags, argv, process.env) as Values<F>)
  } catch (error) {
    const isUsage = error instanceof UsageError
    process.stderr.write(`${name}: ${messageOf(error)}\n${isUsage ? `Run ${name} --help for its flags.\n` : ''}`)
    process.exitCode = isUsage ? 2 : 1
  }
}

type Values<F extends Flags> = FlagValues<F> & FlagValues<typeof CONVENTIONAL_FLAGS>

async function serveUntilStopped<F extends Flags>(definition: FunctionDefinition<F>, values: Values<F>): Promise<void> {
  const conventional: FlagValues<typeof CONVENTIONAL_FLAGS> = values
  const logger = createLogger({ debug: conventional.debug })
  const stopped = nextStopSignal()
  // One call's forgotten promise must not end every other call.
  process.on('unhandledRejection', (error) => logger.error('unhandled rejection', { error }))
  const instance = await definition.create(values, logger)
  try {
    const container = containerLimits()
    const sizes = instance.sizes ?? sizesAlone(conventional, container)
    warnIfTooLarge(sizes, container, logger)
    const server = await serve(instance.handler, { ...conventional, ...sizes.server, logger })
    const { address, port, metricsAddress } = server
    logger.info('listening', {
      name: definition.name,
      address,
      port,
      metricsAddress,
      tls: !conventional.insecure,
      sizes: describeSizes(sizes, container),
    })
    logger.info('draining', { signal: await stopped })
    await server.close()
  } finally {
    await instance.close?.()
    // A timer or socket that a handler left behind would keep the pod alive until it is killed.
    setTimeout(() => process.exit(), EXIT_DELAY_MS).unref()
  }
  logger.info('stopped')
}

/** The listeners stay, as supervisors may repeat SIGTERM. Only a second Ctrl-C cuts the drain short. */
function nextStopSignal(): Promise<string> {
  return new Promise((resolve) => {
    process.on('SIGTERM', resolve)
    process.once('SIGINT', resolve)
  })
}
