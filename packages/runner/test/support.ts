import { decodeResponse, encodeRequest } from '@crossweave/proto'
import grpc from '@grpc/grpc-js'
import { expect, onTestFinished } from 'vitest'
import { connect, createLogger, responseTo, serve } from '../src/index.ts'

export const MIB = 1024 * 1024

/** Patient, because test machines are busy. */
export const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 10 })

export const echo = (request) => responseTo(request)

export const tagged = (tag, input?) => encodeRequest({ tag, input })

export const tagOf = async (response) => decodeResponse(await response).tag

export function recordingLogger(debug = false) {
  const logs = []
  return { logs, logger: createLogger({ debug, stream: { write: (line) => logs.push(JSON.parse(line)) } }) }
}

export function dial(target, options?) {
  const client = connect(target, options)
  onTestFinished(() => client.close())
  return client
}

/** A server on a free loopback port, for the length of the test. */
export async function start(handler = echo, options = {}) {
  const { logs, logger } = recordingLogger()
  const server = await serve(handler, {
    address: '127.0.0.1:0',
    metricsAddress: '',
    insecure: true,
    logger,
    ...options,
  })
  onTestFinished(() => server.close())
  return { server, logs, client: dial(server.address) }
}

const same = (bytes) => Buffer.from(bytes)

/** Calls any method by its path. */
export function rawClient(target) {
  const client = new grpc.Client(target, grpc.credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 })
  onTestFinished(() => client.close())
  return {
    unary: (path, request, options = {}) =>
      new Promise((resolve, reject) => {
        client.makeUnaryRequest(path, same, same, request, options, (error, bytes) =>
          error ? reject(error) : resolve(bytes),
        )
      }),
    stream: (path, request) => client.makeServerStreamRequest(path, same, same, request),
  }
}

/** A handler whose calls wait until the test lets each go, by its tag. */
export function gated() {
  const calls = new Map()
  const handler = (request, { signal }) =>
    new Promise((resolve) => calls.set(request.tag, { signal, release: () => resolve(responseTo(request)) }))
  return { handler, calls }
}

export async function scrape(server) {
  return (await fetch(`http://${server.metricsAddress}/metrics`)).text()
}
