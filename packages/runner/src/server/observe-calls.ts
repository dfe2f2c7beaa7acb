import type { Http2Server, ServerHttp2Stream } from 'node:http2'
import type { Logger } from '../logger.ts'
import { RUN_FUNCTION_PATHS } from '../protocol.ts'
import type { Metrics } from './metrics.ts'

/** By number, as Go spells them in the `grpc_code` label. */
const CODES = `OK Canceled Unknown InvalidArgument DeadlineExceeded NotFound AlreadyExists PermissionDenied
  ResourceExhausted FailedPrecondition Aborted OutOfRange Unimplemented Internal Unavailable DataLoss Unauthenticated`.split(
  /\s+/,
)

/** Counts and logs calls by what was really sent, which includes the refusals that never reach a handler. */
export function observeCalls(http2: Http2Server, logger: Logger, metrics: Metrics | undefined): void {
  http2.on('stream', (stream, headers) => {
    const path = RUN_FUNCTION_PATHS.find((known) => known === headers[':path'])
    if (!path) return
    const arrival = performance.now()
    metrics?.started(path)
    stream.once('close', () => {
      const seconds = (performance.now() - arrival) / 1000
      const { code, details } = outcomeOf(stream as ServerHttp2Stream)
      metrics?.ended(path, code, seconds)
      if (code === 'OK' || code === 'Canceled') logger.debug('call ended', { code, seconds })
      else logger.warn('call not answered', { code, seconds, details })
    })
  })
}

function outcomeOf(stream: ServerHttp2Stream) {
  const sent = stream.sentTrailers ?? stream.sentHeaders
  const details = decodeURI(String(sent?.['grpc-message'] ?? ''))
  return {
    code: CODES[Number(sent?.['grpc-status'])] ?? 'Canceled',
    details: details.includes('larger than') ? `${details}: raise --max-recv-message-size` : details,
  }
}
