import type { Logger } from './logger.ts'

export interface ServeOptions {
  /**
   * `host:port`, `:port` for every interface, or a socket's path when `network` is `unix`. Port 0 takes a free one.
   * @default ':9443'
   */
  address?: string
  /** @default 'tcp' */
  network?: 'tcp' | 'tcp4' | 'tcp6' | 'unix'
  /** Holds `tls.crt`, `tls.key`, and the `ca.crt` that clients must be signed by. Required unless `insecure`. */
  tlsCertsDir?: string
  /** Serves anyone, without TLS. Wins over `tlsCertsDir`. */
  insecure?: boolean
  /**
   * Where to serve `/metrics` and `/healthz` over HTTP. Empty turns it off.
   * @default port 8080 on the host of `address`
   */
  metricsAddress?: string
  /**
   * The largest request, in MiB.
   * @default 64, or a quarter of `maxCallMemory` if that is less
   */
  maxRecvMessageSize?: number
  /**
   * What the requests and responses of all calls may take together, in MiB.
   * @default a quarter of the container's memory, up to 2048
   */
  maxCallMemory?: number
  /** @default 64 */
  maxConcurrentCalls?: number
  /**
   * How many more calls may wait for their turn before the next is refused.
   * @default 512
   */
  maxQueuedCalls?: number
  /**
   * After about this many seconds a connection is ended gracefully, so that its client finds new replicas.
   * @default 180
   */
  maxConnectionAge?: number
  /** @default JSON lines on stderr */
  logger?: Logger
}

export const DEFAULTS = {
  address: ':9443',
  maxConcurrentCalls: 64,
  maxQueuedCalls: 512,
  maxConnectionAge: 180,
}
