import type { ServerHttp2Session } from 'node:http2'
import type { Socket } from 'node:net'
import { Duplex } from 'node:stream'

/** A GOAWAY frame with no error and the highest stream id: "start no more calls here; those on their way will run". */
const SHUTDOWN_NOTICE = Buffer.from('000008 07 00 00000000 7fffffff 00000000'.replaceAll(' ', ''), 'hex')
/** How long a client has to show that it has read the notice. */
const ANSWER_MS = 5000

/**
 * Stands between a socket and HTTP/2, so that the connection can end in the two steps of RFC 9113, section 6.8.
 *
 * Node can send only the last step. It ignores every call that arrives after any GOAWAY of its own, and Crossplane
 * repeats such a call only if it is under 256 KiB. So the notice is written here, where Node does not see it.
 */
export class Connection extends Duplex {
  readonly #socket: Socket
  readonly #arrived: Buffer[] = []
  #retiring: Promise<void> | undefined

  constructor(socket: Socket) {
    super({ allowHalfOpen: false })
    this.#socket = socket
    socket.on('data', (chunk) => this.#arrived.push(chunk) === 1 && setImmediate(() => this.#handOver()))
    socket.on('error', (error) => this.destroy(error))
    socket.on('close', () => this.destroy())
  }

  /** Sends the client elsewhere, and resolves once it can start no more calls here. Every call it started goes on. */
  retire(session: ServerHttp2Session): Promise<void> {
    this.#retiring ??= this.#sendAway(session)
    return this.#retiring
  }

  async #sendAway(session: ServerHttp2Session): Promise<void> {
    if (session.closed || session.destroyed) return
    // Node hands over whole frames, and each batch at once, so this falls between two frames.
    this.#socket.write(SHUTDOWN_NOTICE)
    // The answer to a ping comes behind every call that the client started before it read the notice.
    await new Promise((resolve) => {
      setTimeout(resolve, ANSWER_MS).unref()
      session.ping(resolve)
    })
    session.close()
  }

  /** TLS gives one record at a time. In one go, a small request is whole before gRPC starts and stops reading it. */
  #handOver(): void {
    for (const chunk of this.#arrived.splice(0)) if (!this.push(chunk)) this.#socket.pause()
  }

  override _read(): void {
    this.#socket.resume()
  }

  override _writev(chunks: { chunk: Buffer }[], done: (error?: Error | null) => void): void {
    this.#socket.cork()
    for (const [index, { chunk }] of chunks.entries()) {
      this.#socket.write(chunk, index === chunks.length - 1 ? done : undefined)
    }
    this.#socket.uncork()
  }

  override _final(done: () => void): void {
    this.#socket.end(done)
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy()
    done(error)
  }
}
