import grpc from '@grpc/grpc-js'
import { asBuffer, RUN_FUNCTION_PATHS } from '../protocol.ts'

// The messages of grpc.health.v1 have one field each, so they are spelt out here instead of loading a .proto parser.
const SERVING = Buffer.of(0x08, 1)
const NOT_SERVING = Buffer.of(0x08, 2)
const SERVICE_UNKNOWN = Buffer.of(0x08, 3)

const SERVICES = ['', ...RUN_FUNCTION_PATHS.map((path) => path.split('/')[1] ?? '')]
const KNOWN_REQUESTS = [Buffer.of(), ...SERVICES.map((name) => Buffer.of(0x0a, name.length, ...Buffer.from(name)))]

type Watch = grpc.ServerWritableStream<Buffer, Buffer>

/** Adds the standard health service. The function it returns says that the server is going away. */
export function addHealthService(server: grpc.Server): () => void {
  const watches = new Set<Watch>()
  let status = SERVING

  const check: grpc.handleUnaryCall<Buffer, Buffer> = (call, respond) => {
    if (isKnown(call.request)) respond(null, status)
    else respond({ code: grpc.status.NOT_FOUND, details: 'unknown service' })
  }
  const watch = (call: Watch) => {
    call.write(isKnown(call.request) ? status : SERVICE_UNKNOWN)
    if (status === NOT_SERVING) call.end()
    else watches.add(call.on('cancelled', () => watches.delete(call)))
  }
  server.register('/grpc.health.v1.Health/Check', check, asBuffer, asBuffer, 'unary')
  server.register('/grpc.health.v1.Health/Watch', watch, asBuffer, asBuffer, 'serverStream')

  return () => {
    status = NOT_SERVING
    // A watch never ends by itself, and would hold up the drain.
    for (const call of watches) {
      if (isKnown(call.request)) call.write(status)
      call.end()
    }
  }
}

function isKnown(request: Buffer): boolean {
  return KNOWN_REQUESTS.some((known) => known.equals(request))
}
