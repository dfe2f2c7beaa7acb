// The least that a grpc-js function can cost: it takes a request's bytes, and answers with the bytes of a file.
//   node floor.mjs ADDRESS CERTIFICATES RESPONSE_FILE
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import grpc from '@grpc/grpc-js'

// As our functions do.
setFlagsFromString('--heap-growing-percent=300')

const [address, certificates, responseFile] = process.argv.slice(2)
const response = readFileSync(responseFile)
const same = (bytes) => bytes

const server = new grpc.Server({
  'grpc.max_receive_message_length': -1,
  'grpc.enable_channelz': 0,
  // With HTTP/2's default window the floor would be slower than it has to be, which would flatter the others.
  'grpc-node.flow_control_window': 1024 * 1024,
})
const path = '/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction'
server.register(path, (_, respond) => respond(null, response), same, same, 'unary')
const [ca, cert_chain, private_key] = ['ca.crt', 'tls.crt', 'tls.key'].map((name) =>
  readFileSync(join(certificates, name)),
)
server.bindAsync(address, grpc.ServerCredentials.createSsl(ca, [{ cert_chain, private_key }], true), (error) => {
  if (error) throw error
})
