import { readFileSync } from 'node:fs'
import { totalmem } from 'node:os'
import { MIB } from './oversize.ts'

export interface ContainerLimits {
  /** The container's limit, or the machine's memory if that is less. */
  memoryMiB: number
  /** Such as 0.5. Absent when there is no limit. */
  cpus?: number
}

/** `cgroups` is where a container sees its own control group, under v1 and v2 alike. */
export function containerLimits(cgroups = '/sys/fs/cgroup'): ContainerLimits {
  const numbersIn = (file: string) => readOrEmpty(`${cgroups}/${file}`).split(' ').map(Number)
  // Node finds the memory limit through /proc, under v1 and v2. Without /proc it reports 0, and memory.max still tells.
  const memory = [totalmem(), process.constrainedMemory(), ...numbersIn('memory.max')].filter((bytes) => bytes > 0)
  // os.availableParallelism() ignores a CPU limit on Node 20, and on Node 24 misses that of most cgroup v1 containers.
  const v1 = [...numbersIn('cpu/cpu.cfs_quota_us'), ...numbersIn('cpu/cpu.cfs_period_us')]
  // No limit is "max" under v2, and -1 under v1.
  const cpus = [numbersIn('cpu.max'), v1].map(([quota = 0, period = 0]) => quota / period).find((share) => share > 0)
  return { memoryMiB: Math.floor(Math.min(...memory) / MIB), cpus }
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}
