import type { IncomingMessage } from 'node:http'
import type { ListenOptions } from 'node:net'
import { messageOf } from '../errors.ts'
import { listen } from './listen.ts'
import type { Metrics } from './metrics.ts'

// An `import` would run the getter of `http.WebSocket`, which on Node 24 loads a whole HTTP client.
const { createServer } = process.getBuiltinModule('node:http')

export interface MetricsEndpoint {
  address: string
  close(): void
}

/** Plain HTTP, because neither Prometheus nor the kubelet has a client certificate. */
export async function serveMetrics(metrics: Metrics, where: ListenOptions): Promise<MetricsEndpoint> {
  const server = createServer(async (request, response) => {
    const { status = 200, contentType = 'text/plain', text } = await answer(request, metrics)
    response.writeHead(status, { 'content-type': contentType }).end(text)
  })
  const { address } = await listen(server, where, 'metrics')
  return { address, close: () => server.close().closeAllConnections() }
}

async function answer(
  request: IncomingMessage,
  metrics: Metrics,
): Promise<{ status?: number; contentType?: string; text: string }> {
  const path = request.url?.split('?')[0]
  // Also while draining: a liveness probe that failed then would cut the drain short.
  if (path === '/healthz') return { text: 'ok\n' }
  if (path !== '/metrics') return { status: 404, text: 'Try /metrics or /healthz.\n' }
  return metrics.scrape().catch((error) => ({ status: 500, text: `${messageOf(error)}\n` }))
}
