import type { ListenOptions } from 'node:net'
import grpc from '@grpc/grpc-js'
import { containerLimits } from '../container.ts'
import { messageOf } from '../errors.ts'
import { UsageError } from '../flags.ts'
import { createLogger, type Logger } from '../logger.ts'
import { MIB } from '../oversize.ts'
import { asBuffer, RUN_FUNCTION_PATHS } from '../protocol.ts'
import { type Handler, runHandler } from '../run-handler.ts'
import type { FunctionServer } from '../serve.ts'
import { DEFAULTS, type ServeOptions } from '../serve-options.ts'
import { serverSizes } from '../server-sizes.ts'
import { CallQueue } from './call-queue.ts'
import { addHealthService } from './health.ts'
import { listen, parseAddress } from './listen.ts'
import { Metrics } from './metrics.ts'
import { type MetricsEndpoint, serveMetrics } from './metrics-endpoint.ts'
import { observeCalls } from './observe-calls.ts'
import { createTransport } from './transport.ts'

const METRICS_PORT = 8080

export async function startServer(handler: Handler, options: ServeOptions): Promise<FunctionServer> {
  const {
    logger = createLogger(),
    maxConcurrentCalls = DEFAULTS.maxConcurrentCalls,
    maxQueuedCalls = DEFAULTS.maxQueuedCalls,
    maxConnectionAge = DEFAULTS.maxConnectionAge,
  } = options
  const where = parseAddress(options.address ?? DEFAULTS.address, options.network)
  const tlsCertsDir = certificatesFolder(options)
  const sizes = serverSizes(options, containerLimits().memoryMiB)
  const queue = new CallQueue({ ...sizes, maxConcurrentCalls, maxQueuedCalls })
  const metrics = options.metricsAddress === '' ? undefined : new Metrics(queue)

  const server = new grpc.Server({
    'grpc.max_receive_message_length': sizes.maxRecvMessageSize * MIB,
    'grpc.enable_channelz': 0,
    interceptors: [queue.interceptor],
  })
  for (const path of RUN_FUNCTION_PATHS)
    server.register(path, unary(handler, logger, metrics), asBuffer, asBuffer, 'unary')
  const reportNotServing = addHealthService(server)
  const transport = createTransport(server, { tlsCertsDir, maxConnectionAge, logger })
  observeCalls(transport.http2, logger, metrics)

  const bound = await listen(transport.listener, where, 'gRPC')
  let endpoint: MetricsEndpoint | undefined
  let closing: Promise<void> | undefined
  const drain = async () => {
    reportNotServing()
    await transport.drain()
    endpoint?.close()
  }
  try {
    // Second, so that a probe of /healthz passes only once calls are taken.
    endpoint = metrics && (await startEndpoint(metrics, options.metricsAddress, where, logger))
  } catch (error) {
    await drain()
    throw error
  }
  return { ...bound, metricsAddress: endpoint?.address, close: () => (closing ??= drain()) }
}

function certificatesFolder({ insecure, tlsCertsDir }: ServeOptions): string | undefined {
  if (insecure) return undefined
  if (tlsCertsDir) return tlsCertsDir
  throw new UsageError('no certificates: give --tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure for development')
}

function unary(handler: Handler, logger: Logger, metrics?: Metrics): grpc.handleUnaryCall<Buffer, Uint8Array> {
  return async (call, respond) => {
    metrics?.received(call.getPath())
    const controller = new AbortController()
    const cancel = () => controller.abort(new Error('the call was cancelled'))
    call.once('cancelled', cancel)
    const response = await runHandler(handler, call.request, { logger, signal: controller.signal })
    // grpc-js emits the event after a call that succeeded, too.
    call.off('cancelled', cancel)
    respond(null, response)
  }
}

async function startEndpoint(metrics: Metrics, address: string | undefined, beside: ListenOptions, logger: Logger) {
  if (address !== undefined) return serveMetrics(metrics, parseAddress(address))
  // The same host, so that a function kept to loopback or a socket opens nothing to the network.
  const where = { host: beside.path === undefined ? beside.host : '127.0.0.1', port: METRICS_PORT }
  return serveMetrics(metrics, where).catch((error) => {
    // Nobody asked for this port, and on a laptop the next function has it.
    logger.warn('metrics are off', { problem: messageOf(error) })
    return undefined
  })
}
