const HEADROOM = 64 * 1024

/** Memory for one request at a time. A fresh buffer for each large one would cost page faults and full collections. */
export class RequestBuffer {
  #buffer: Buffer | undefined

  take(length: number): Buffer {
    if (!this.#buffer || this.#buffer.length < length) this.#buffer = Buffer.allocUnsafeSlow(length + HEADROOM)
    return this.#buffer.subarray(0, length)
  }

  release(): void {
    this.#buffer = undefined
  }
}
