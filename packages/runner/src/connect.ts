import type { Client, ServiceError } from '@grpc/grpc-js'
import { MAX_RESPONSE_BYTES } from './oversize.ts'
import { asBuffer, RUN_FUNCTION_PATHS } from './protocol.ts'

export interface ConnectOptions {
  /** PEM text: the CA of the server, and this client's certificate and key. Without it the connection is plain. */
  tls?: { ca: string | Uint8Array; cert?: string | Uint8Array; key?: string | Uint8Array }
}

export interface FunctionClient {
  /** Rejects with the signal's reason, or with an error whose `code` is the gRPC status. */
  run(request: Uint8Array, options?: { signal?: AbortSignal }): Promise<Uint8Array>
  close(): void
}

const UNIMPLEMENTED = 12

/** Calls a function as Crossplane does: v1, then v1beta1, and no response over 4 MiB. It dials on the first call. */
export function connect(target: string, options: ConnectOptions = {}): FunctionClient {
  let dialled: Promise<Client> | undefined
  return {
    async run(request, { signal } = {}) {
      dialled ??= dial(target, options)
      const client = await dialled
      const [current, older] = RUN_FUNCTION_PATHS
      try {
        return await call(client, current, request, signal)
      } catch (error) {
        if ((error as ServiceError | undefined)?.code !== UNIMPLEMENTED) throw error
        return call(client, older, request, signal)
      }
    },
    close() {
      // A failure to dial has already rejected the call that caused it.
      dialled?.then((client) => client.close()).catch(() => {})
    },
  }
}

async function dial(target: string, { tls }: ConnectOptions): Promise<Client> {
  const { default: grpc } = await import('@grpc/grpc-js')
  const credentials = tls
    ? new (await import('./client-credentials.ts')).ClientCredentials(tls)
    : grpc.credentials.createInsecure()
  return new grpc.Client(target, credentials, {
    'grpc.max_receive_message_length': MAX_RESPONSE_BYTES,
    'grpc-node.flow_control_window': MAX_RESPONSE_BYTES,
    // When a server ends a connection, the calls that were not sent yet move to the next one, whatever their size.
    'grpc.per_rpc_retry_buffer_size': Number.MAX_SAFE_INTEGER,
    'grpc.retry_buffer_size': Number.MAX_SAFE_INTEGER,
    'grpc.enable_channelz': 0,
    // Functions are local or in the cluster, and grpc-js would send even localhost to a proxy in the environment.
    'grpc.enable_http_proxy': 0,
    'grpc.service_config_disable_resolution': 1,
    'grpc.use_local_subchannel_pool': 1,
  })
}

function call(client: Client, path: string, request: Uint8Array, signal: AbortSignal | undefined): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const cancel = () => pending.cancel()
    const pending = client.makeUnaryRequest(path, asBuffer, asBuffer, request, (error, response) => {
      signal?.removeEventListener('abort', cancel)
      if (response) resolve(response)
      else reject(signal?.aborted ? signal.reason : error)
    })
    signal?.addEventListener('abort', cancel)
  })
}
