import prometheus from 'prom-client'
import type { CallQueue } from './call-queue.ts'

export type Instruments = ReturnType<typeof createInstruments>

const labelNames = ['grpc_type', 'grpc_service', 'grpc_method']
const NEVER_MS = 2 ** 31 - 1
const SAMPLED = /^nodejs_eventloop_lag_\w+_seconds$/

/** The `grpc_server_` names and labels are those of Go functions, so one dashboard serves both. */
export function createInstruments(queue: CallQueue) {
  const registry = new prometheus.Registry()
  const registers = [registry]
  collectProcessMetrics(registry)
  const counter = (name: string, help: string, labels = labelNames) =>
    new prometheus.Counter({ name, help, labelNames: labels, registers })
  const gauge = (name: string, help: string, read: () => number) => {
    const metric: prometheus.Gauge = new prometheus.Gauge({ name, help, registers, collect: () => metric.set(read()) })
  }
  gauge('crossweave_calls_running', 'Calls being read, handled or answered.', () => queue.running)
  gauge('crossweave_calls_queued', 'Calls waiting for their turn.', () => queue.waiting)
  return {
    registry,
    started: counter('grpc_server_started_total', 'Calls that arrived.'),
    received: counter('grpc_server_msg_received_total', 'Requests read in full.'),
    sent: counter('grpc_server_msg_sent_total', 'Responses sent.'),
    handled: counter('grpc_server_handled_total', 'Calls that ended, by gRPC code.', [...labelNames, 'grpc_code']),
    seconds: new prometheus.Histogram({
      name: 'grpc_server_handling_seconds',
      help: 'Time from the arrival of a call to its end, waiting included.',
      labelNames,
      buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120],
      registers,
    }),
  }
}

/**
 * Without the samples of the event loop's lag, which wake the server a hundred times a second: a quarter of its CPU time
 * at a few calls a second. prom-client has no switch for them. The lag at the time of a scrape stays.
 */
function collectProcessMetrics(registry: prometheus.Registry): void {
  prometheus.collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: NEVER_MS })
  for (const { name } of registry.getMetricsAsArray()) if (SAMPLED.test(name)) registry.removeSingleMetric(name)
}
