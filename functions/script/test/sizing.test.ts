import { expect, it, vi } from 'vitest'
import { chooseSizes } from '../src/sizing.ts'

vi.mock('node:os', async (original) => ({ ...(await original()), availableParallelism: () => 16 }))

const chosen = (container, given = {}, watching = false) => {
  const { limits, server } = chooseSizes(given, container, watching)
  return [limits.maxWorkers, limits.maxMemoryMiB, server.maxRecvMessageSize]
}

it.each([
  [{ memoryMiB: 65536 }, [8, 512, 64]],
  [{ memoryMiB: 4096 }, [5, 512, 64]],
  [{ memoryMiB: 2560 }, [4, 384, 64]],
  [{ memoryMiB: 2048 }, [4, 288, 64]],
  [{ memoryMiB: 1024 }, [2, 256, 32]],
  [{ memoryMiB: 512 }, [1, 192, 16]],
  [{ memoryMiB: 64 }, [1, 128, 4]],
  [{ memoryMiB: 65536, cpus: 0.1 }, [4, 512, 64]],
  [{ memoryMiB: 65536, cpus: 2.5 }, [6, 512, 64]],
  [{ memoryMiB: 65536, cpus: 100 }, [32, 512, 64]],
  [{ memoryMiB: 1024, cpus: 8 }, [2, 256, 32]],
])('%j gets workers, their memory and a largest request of %j', (container, sizes) => {
  expect(chosen(container)).toEqual(sizes)
})

it.each([
  [{ maxWorkers: 2 }, [2, 512, 64]],
  [{ maxWorkers: 7 }, [7, 137, 64]],
  [{ maxMemoryMiB: 1024 }, [1, 1024, 64]],
  [{ maxRecvMessageSize: 128 }, [2, 384, 128]],
  [{ maxWorkers: 8, maxMemoryMiB: 512 }, [8, 512, 64]],
])('in 2 GiB, %j wins and the rest makes room', (given, sizes) => {
  expect(chosen({ memoryMiB: 2048 }, given)).toEqual(sizes)
})

it('no more scripts compute at once than the CPU limit allows', () => {
  const cores = [0.5, 1.5, undefined].map((cpus) => chooseSizes({}, { memoryMiB: 8192, cpus }, false).cores)
  expect(cores).toEqual([1, 2, 16])
})

it('what it chooses fits every container from 512 MiB, or 640 MiB with a watch', () => {
  for (let memoryMiB = 512; memoryMiB < 20_000; memoryMiB += 7) {
    expect(chooseSizes({}, { memoryMiB }, false).neededMiB).toBeLessThanOrEqual(memoryMiB)
    expect(chooseSizes({}, { memoryMiB: memoryMiB + 128 }, true).neededMiB).toBeLessThanOrEqual(memoryMiB + 128)
  }
})
