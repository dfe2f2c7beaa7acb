import { MIB } from './oversize.ts'

/** Newest first, which is the order a client tries them in. */
export const RUN_FUNCTION_PATHS = [
  '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction',
  '/apiextensions.fn.proto.v1beta1.FunctionRunnerService/RunFunction',
] as const

/** HTTP/2 starts with a window of 64 KiB, at which a request of 3 MB waits for fifty round trips. */
export const STREAM_WINDOW = MIB
export const CONNECTION_WINDOW = 16 * MIB

/** Messages cross gRPC as bytes: this is both the serializer and the deserializer. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}
