const BLOCK_MS = 150
const WARM_UP_BLOCK_MS = 500
const CALLERS = 32
const CANCELLED = 1

/**
 * The milliseconds of a call in each lane, by name. The lanes take turns in short blocks, so that a busy moment of the
 * machine falls on all of them.
 */
export async function latencies(lanes, { rounds, warmUpMs }, summarize = median) {
  // In turns as well, or the first lane would have gone cold again by the end.
  await interleave(lanes, warmUpMs / WARM_UP_BLOCK_MS, (lane) => callFor(lane, WARM_UP_BLOCK_MS))
  return interleave(lanes, rounds, (lane) => callFor(lane, BLOCK_MS), summarize)
}

/** The median calls a second in each lane, with 32 callers that each wait for their answer. */
export async function throughputs(lanes, { loadRounds, loadMs, warmUpMs }) {
  async function load(lane, duration) {
    const streams = Array.from({ length: CALLERS }, () => lane.requests.fork())
    const before = performance.now()
    const times = await Promise.all(streams.map((stream) => callFor(lane, duration, stream, lane.isPeer)))
    return [(1000 * times.flat().length) / (performance.now() - before)]
  }
  for (const lane of lanes) await load(lane, warmUpMs)
  return interleave(lanes, loadRounds, (lane) => load(lane, loadMs))
}

/** Sums up, by name, the samples that `take` gives for each item. Another item is first in each round. */
export async function interleave(items, rounds, take, summarize = median) {
  const samples = new Map(items.map((item) => [item, []]))
  for (let round = 0; round < rounds; round++) {
    for (const index of items.keys()) {
      const item = items[(index + round) % items.length]
      samples.get(item).push(...(await take(item)))
    }
  }
  return Object.fromEntries(items.map((item) => [item.name, summarize(samples.get(item))]))
}

/** Python's gRPC cancels a call that has queued for 30 s. With `mayShed` such a call is just not counted. */
async function callFor(lane, duration, stream, mayShed = false) {
  const times = []
  const deadline = performance.now() + duration
  do {
    try {
      times.push(await lane.call(stream))
    } catch (error) {
      if (!mayShed || error.code !== CANCELLED) throw error
      console.error(`not counted: ${error.message}`)
    }
  } while (performance.now() < deadline)
  return times
}

export function mean(samples) {
  return samples.reduce((sum, sample) => sum + sample) / samples.length
}

export function median(samples) {
  const sorted = samples.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}
