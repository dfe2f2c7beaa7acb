import type { CallQueue } from './call-queue.ts'
import type { Instruments } from './instruments.ts'

type Measurement = (instruments: Instruments) => void

const MOST_PENDING = 2048

/** prom-client takes as long to load as gRPC does, so measurements wait for the first scrape, or until there are many. */
export class Metrics {
  readonly #queue: CallQueue
  #pending: Measurement[] = []
  #loading: Promise<Instruments> | undefined
  #instruments: Instruments | undefined

  constructor(queue: CallQueue) {
    this.#queue = queue
  }

  started(path: string): void {
    this.#record(({ started }) => started.inc(labelsOf(path)))
  }

  received(path: string): void {
    this.#record(({ received }) => received.inc(labelsOf(path)))
  }

  ended(path: string, code: string, duration: number): void {
    this.#record(({ sent, handled, seconds }) => {
      const labels = labelsOf(path)
      if (code === 'OK') sent.inc(labels)
      handled.inc({ ...labels, grpc_code: code })
      seconds.observe(labels, duration)
    })
  }

  async scrape(): Promise<{ contentType: string; text: string }> {
    const { registry } = await this.#load()
    return { contentType: registry.contentType, text: await registry.metrics() }
  }

  #record(measurement: Measurement): void {
    if (this.#instruments) measurement(this.#instruments)
    else if (this.#pending.push(measurement) === MOST_PENDING) void this.#load()
  }

  #load(): Promise<Instruments> {
    this.#loading ??= import('./instruments.ts').then(({ createInstruments }) => {
      const instruments = createInstruments(this.#queue)
      for (const measurement of this.#pending) measurement(instruments)
      this.#pending = []
      this.#instruments = instruments
      return instruments
    })
    return this.#loading
  }
}

function labelsOf(path: string) {
  const [, service = '', method = ''] = path.split('/')
  return { grpc_type: 'unary', grpc_service: service, grpc_method: method }
}
