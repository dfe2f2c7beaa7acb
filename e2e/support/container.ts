import { spawnSync } from 'node:child_process'

/**
 * The start of a command line whose program sees these limits in its cgroup files, as it would in a container. The files
 * are in a mount namespace of its own, and nothing enforces them.
 */
export function inContainer(memoryMiB: number, cpus?: number): string[] {
  const bytes = memoryMiB * 2 ** 20
  const setUp = `set -e
    mount -t tmpfs none /sys/fs/cgroup
    v2=/sys/fs/cgroup$(sed -n 's/^0:://p' /proc/self/cgroup)
    mkdir -p "$v2" /sys/fs/cgroup/memory
    echo ${bytes} | tee "$v2/memory.max" "$v2/memory.high" /sys/fs/cgroup/memory/memory.limit_in_bytes \\
      > /sys/fs/cgroup/memory/memory.soft_limit_in_bytes
    echo ${cpus ? cpus * 100_000 : 'max'} 100000 > /sys/fs/cgroup/cpu.max
    exec "$@"`
  return ['unshare', '--map-root-user', '--mount', 'sh', '-c', setUp, 'sh']
}

const [command = '', ...args] = inContainer(1024)

export const NO_CONTAINER =
  spawnSync(command, [...args, 'true']).status !== 0 && 'unshare cannot make a mount namespace'
