import type { Handler } from './run-handler.ts'
import type { ServeOptions } from './serve-options.ts'

export interface FunctionServer {
  /** As bound, in the form that `connect` takes. */
  readonly address: string
  /** Absent for a Unix socket. */
  readonly port: number | undefined
  readonly metricsAddress: string | undefined
  /** Takes no more calls, and resolves when every accepted one has been answered. */
  close(): Promise<void>
}

/** Serves a handler over gRPC, and resolves once it listens. */
export async function serve(handler: Handler, options: ServeOptions = {}): Promise<FunctionServer> {
  // Loaded here, so that running a handler in process never pays for gRPC.
  const { startServer } = await import('./server/start.ts')
  return startServer(handler, options)
}
