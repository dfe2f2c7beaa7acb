import { requestFromJson } from '@crossweave/proto/json'

/** Wherever this text is in a request, each call has another number of the same length. */
export const STAMP = 'call-0000000000'
const ORDERS = 3

const encodedStates = new WeakMap()
let calls = 0
let seed = 1

/**
 * Requests as Crossplane sends them: no two alike, and with map entries in changing order. `next()` overwrites the
 * bytes of an earlier request, so each concurrent caller takes its own `fork()`.
 */
export function requestStream({ meta, observed, ...rest }) {
  // Joined protobuf messages are one message, so the large observed state is encoded once for all contenders.
  if (!encodedStates.has(observed)) encodedStates.set(observed, inSeveralOrders({ observed }))
  const head = requestFromJson({ meta: { ...meta, tag: STAMP } })
  const tails = inSeveralOrders(rest)
  return streamOf(encodedStates.get(observed).map((state, order) => Buffer.concat([head, state, tails[order]])))
}

function inSeveralOrders(json) {
  return Array.from({ length: ORDERS }, () => requestFromJson(shuffled(json)))
}

function streamOf(encodings) {
  const variants = encodings.map((bytes) => ({ bytes: Buffer.from(bytes), places: placesOfStamp(bytes) }))
  let turn = 0
  let forks = 0
  return {
    next() {
      const { bytes, places } = variants[turn++ % variants.length]
      const stamp = `call-${String(++calls).padStart(10, '0')}`
      for (const place of places) bytes.write(stamp, place, 'latin1')
      return { bytes, stamp }
    },
    fork: () => streamOf([encodings[forks++ % encodings.length]]),
  }
}

function placesOfStamp(bytes) {
  const places = []
  for (let at = bytes.indexOf(STAMP); at >= 0; at = bytes.indexOf(STAMP, at + 1)) places.push(at)
  return places
}

function shuffled(value) {
  if (Array.isArray(value)) return value.map(shuffled)
  if (typeof value !== 'object' || value === null) return value
  const entries = Object.entries(value).map(([key, member]) => [key, shuffled(member), random()])
  return Object.fromEntries(entries.sort((a, b) => a[2] - b[2]))
}

function random() {
  seed = (seed * 48271) % 2147483647
  return seed
}
