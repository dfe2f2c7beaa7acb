import { describe, expect, it } from 'vitest'
import { Admission } from '../src/pool/admission.ts'
import { findOverflow } from '../src/pool/queue.ts'

const NOW = 10_000
const ticket = (script, xr, startedAt = 0, length = 1000) => ({
  script,
  subject: script * 1000 + xr,
  startedAt,
  request: { length },
})

/** Starts every call that may start, as if each then got stuck. */
function flood(admission, calls, running = []) {
  for (const call of calls) {
    if (admission.hasRoom(running, NOW) && admission.admits(call, running, NOW)) running.push(call)
  }
  return running
}
const many = (make) => Array.from({ length: 100 }, (_, i) => make(i))

describe('of eight workers on two cores', () => {
  it('quick calls use two', () => {
    expect(
      flood(
        new Admission(8, 2),
        many((i) => ticket(1, i, NOW)),
      ),
    ).toHaveLength(2)
  })

  it.each([
    { bytes: 1000, ms: 150, workers: 4 },
    { bytes: 4e6, ms: 800, workers: 2 },
    { bytes: 4e6, ms: 950, workers: 4 },
    { bytes: 60e6, ms: 1000, workers: 4 },
  ])('calls of $bytes bytes that have run for $ms ms use $workers', ({ bytes, ms, workers }) => {
    const calls = many((i) => ticket(1, i, NOW - ms, bytes))
    expect(flood(new Admission(8, 2), calls)).toHaveLength(workers)
  })

  it('one script that is stuck for many XRs takes four, and its healthy XRs still run', () => {
    const admission = new Admission(8, 2)
    admission.record(ticket(1, 999), 'healthy')
    const running = flood(
      admission,
      many((i) => ticket(1, i)),
    )
    expect(running).toHaveLength(4)
    expect(admission.admits(ticket(1, 999), running, NOW)).toBe(true)
    expect(admission.admits(ticket(2, 0), running, NOW)).toBe(true)
  })

  it('many new stuck scripts take six, and scripts that have been healthy still run', () => {
    const admission = new Admission(8, 2)
    admission.record(ticket(500, 0), 'healthy')
    const running = flood(
      admission,
      many((i) => ticket(i, 0)),
    )
    expect(running).toHaveLength(6)
    expect(admission.admits(ticket(500, 1), running, NOW)).toBe(true)
  })

  it('a healthy script that an edit makes stuck for every XR takes six', () => {
    const admission = new Admission(8, 2)
    const calls = many((i) => ticket(1, i))
    for (const call of calls) admission.record(call, 'healthy')
    expect(flood(admission, calls)).toHaveLength(6)
  })

  it('calls that were stuck last time share two, until they answer again', () => {
    const admission = new Admission(8, 2)
    const calls = many((i) => ticket(i, 0))
    for (const call of calls) admission.record(call, 'stuck')
    const running = flood(admission, calls)
    expect(running).toHaveLength(2)
    admission.record(calls[50], 'healthy')
    expect(admission.admits(calls[50], running, NOW)).toBe(true)
  })
})

it.each([1, 2, 3, 8])('an empty pool of %i admits a call that was stuck', (maxWorkers) => {
  const admission = new Admission(maxWorkers, 1)
  admission.record(ticket(1, 1), 'stuck')
  expect(flood(admission, [ticket(1, 1)])).toHaveLength(1)
})

describe('a full queue refuses', () => {
  const waiting = (...calls) =>
    calls.map(([script, mebibytes]) => ({ script, request: { length: mebibytes * 2 ** 20 } }))

  it('the newest call of the script with the most calls', () => {
    const calls = waiting([1, 0], [2, 9], [1, 0], [3, 0])
    expect(findOverflow(calls, 4, 512 * 2 ** 20)).toBeUndefined()
    expect(findOverflow(calls, 3, 512 * 2 ** 20)[0]).toBe(calls[2])
  })

  it('or with the most bytes', () => {
    const calls = waiting([1, 1], [2, 300], [2, 212], [1, 1], [1, 1])
    const [refused, reason] = findOverflow(calls, 100, 512 * 2 ** 20)
    expect(refused).toBe(calls[2])
    expect(reason).toContain('512 MiB')
  })
})

it("a stalled script's calls let others go first, but not for ever", () => {
  const admission = new Admission(8, 2)
  const behind = (queuedAt) => [
    { ...ticket(1, 2), queuedAt: 0 },
    { ...ticket(2, 1), queuedAt },
  ]
  expect(admission.next(behind(1), [], NOW).script).toBe(1)
  expect(admission.next(behind(1), [ticket(1, 1)], NOW).script).toBe(2)
  expect(admission.next(behind(10_001), [ticket(1, 1)], NOW).script).toBe(1)
})
