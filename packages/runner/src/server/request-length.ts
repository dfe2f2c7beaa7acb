import type { Readable } from 'node:stream'
import type grpc from '@grpc/grpc-js'

/** A gRPC message starts with a byte that says whether it is compressed, and four for its length. */
const PREFIX_BYTES = 5

/**
 * Reads just enough of a call that has not started to learn how long its request is. The length of a compressed one
 * cannot be known, and is given as Infinity. Call the result if the call ends first, so that gRPC can drain it.
 */
export function peekRequestLength(
  call: grpc.ServerInterceptingCallInterface,
  learnt: (bytes: number) => void,
): () => void {
  // Private to grpc-js, whose own listener gets the same chunks: hence the narrow version range in package.json.
  const { stream } = call as unknown as { stream: Readable }
  let head: Buffer | undefined
  const onData = (chunk: Buffer) => {
    head = head ? Buffer.concat([head, chunk]) : chunk
    if (head.length < PREFIX_BYTES) return
    stop().pause()
    learnt(head[0] === 0 ? head.readUInt32BE(1) : Number.POSITIVE_INFINITY)
  }
  const onEnd = () => learnt(0)
  const stop = () => stream.off('data', onData).off('end', onEnd)
  // Before gRPC's listener, which resumes the stream to drain a request that is too large. A pause would undo that.
  stream.prependListener('data', onData).on('end', onEnd).resume()
  return stop
}
