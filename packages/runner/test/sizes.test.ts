import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir, totalmem } from 'node:os'
import { dirname, join } from 'node:path'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { containerLimits, serverSizes } from '../src/index.ts'
import { MIB } from './support.ts'

afterEach(() => vi.restoreAllMocks())

function limitsWith(files, reportedByNode = 0) {
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(reportedByNode)
  const folder = mkdtempSync(join(tmpdir(), 'crossweave-cgroup-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), `${text}\n`)
  }
  return containerLimits(folder)
}

describe("a container's limits", () => {
  const machine = Math.floor(totalmem() / MIB)
  const v1 = (quota) => ({ 'cpu/cpu.cfs_quota_us': quota, 'cpu/cpu.cfs_period_us': 100000 })

  test.each([
    [{ 'cpu.max': '200000 100000' }, 2],
    [{ 'cpu.max': '5000 20000' }, 0.25],
    [{ 'cpu.max': 'max 100000' }, undefined],
    [v1(150000), 1.5],
    [v1(-1), undefined],
    [{}, undefined],
  ])('%j is %s CPUs', (files, cpus) => expect(limitsWith(files).cpus).toBe(cpus))

  test.each([
    ['what Node reports', {}, 300 * MIB, 300],
    ['memory.max, when Node has no /proc', { 'memory.max': 400 * MIB }, 0, 400],
    ["the machine's, with no limit", { 'memory.max': 'max' }, 2 ** 64, machine],
    ["the machine's, with no cgroups", {}, 0, machine],
  ])('memory is %s', (_, files, reported, mib) => expect(limitsWith(files, reported).memoryMiB).toBe(mib))
})

test.each([
  [{}, 65536, [64, 2048]],
  [{}, 1024, [64, 256]],
  [{}, 256, [16, 64]],
  [{}, 32, [4, 16]],
  [{ maxRecvMessageSize: 8 }, 1024, [8, 256]],
  [{ maxRecvMessageSize: 128 }, 1024, [128, 512]],
  [{ maxCallMemory: 40 }, 1024, [10, 40]],
])('a server given %j in %d MiB takes %j', (given, container, [maxRecvMessageSize, maxCallMemory]) => {
  expect(serverSizes(given, container)).toEqual({ maxRecvMessageSize, maxCallMemory })
})

test('a largest request that could never be read is refused', () => {
  expect(() => serverSizes({ maxRecvMessageSize: 64, maxCallMemory: 100 }, 1024)).toThrow(
    '--max-call-memory must be 256 or more for a --max-recv-message-size of 64, not 100',
  )
})
