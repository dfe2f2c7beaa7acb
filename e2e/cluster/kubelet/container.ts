import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  closeSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { constants } from 'node:os'
import { dirname, join } from 'node:path'
import { findProgram } from '../../support/programs.js'
import type { Image } from './images.ts'
import { environmentOf, quantity } from './pod-inputs.ts'

const NODE_FILES = ['/etc/hosts', '/dev/null', '/dev/urandom']
const MEMORY_CHECK_MS = 500

export interface Sandbox {
  /** Holds a folder for each volume. */
  folder: string
  network: { path: string; address: string }
  log: string
  /** Variables that the kubelet adds to every container. */
  env: Record<string, string>
}

export interface Container {
  ended: Promise<{ exitCode: number; reason: string }>
  signal(name: NodeJS.Signals): void
}

/** Runs an image's entrypoint as the first process of a new namespace, under chroot, as the user that the pod names. */
export function startContainer(pod, container, image: Image, sandbox: Sandbox): Container {
  const { Entrypoint = [], Cmd = [], Env = [], User = '', WorkingDir } = image.config
  const security = { ...pod.spec.securityContext, ...container.securityContext }
  const [imageUser, imageGroup] = User.split(':').map(Number)
  const [uid, gid] = [security.runAsUser ?? imageUser, security.runAsGroup ?? imageGroup ?? 0]
  if (security.runAsNonRoot && !uid) throw new Error('container has runAsNonRoot and image will run as root')

  const scratch = mkdtempSync(join(sandbox.folder, 'container-'))
  const limits = {
    memory: quantity(container.resources.limits?.memory),
    cpu: quantity(container.resources.limits?.cpu),
  }
  const mounts = [
    ...NODE_FILES.map((path) => [path, path, path.startsWith('/dev') ? 'rw' : 'ro']),
    [writeLimits(`${scratch}-cgroup`, limits), '/sys/fs/cgroup', 'ro'],
    ...(container.volumeMounts ?? []).map(({ name, mountPath, readOnly }) => {
      const isWritable = !readOnly && pod.spec.volumes.find((volume) => volume.name === name).emptyDir
      return [join(sandbox.folder, name), mountPath, isWritable ? 'rw' : 'ro']
    }),
  ]
  const variables = Object.entries({ ...sandbox.env, ...environmentOf(pod, container) }).map((pair) => pair.join('='))
  const command = [...(container.command ?? Entrypoint), ...(container.args ?? (container.command ? [] : Cmd))]

  const unshare = findProgram('unshare')
  const args = [
    `--net=${sandbox.network.path}`,
    ...[unshare, '--mount', '--pid', '--fork', '--kill-child', 'sh', join(import.meta.dirname, 'container.sh')],
    ...[
      scratch,
      image.layers.toReversed().join(':'),
      security.readOnlyRootFilesystem ? 'ro' : 'rw',
      ...mounts.flat(),
      '--',
    ],
    ...['env', '-i', ...Env, ...variables],
    ...[unshare, `--root=${scratch}/root`, `--wd=${WorkingDir || '/'}`, `--setuid=${uid}`, `--setgid=${gid}`],
    ...command,
  ]
  const output = openSync(sandbox.log, 'a')
  const child = spawn(findProgram('nsenter'), args, { stdio: ['ignore', output, output] })
  closeSync(output)

  const processes = () => processesIn(sandbox.network.path).filter(({ pid }) => pid !== child.pid)
  const signal = (name: NodeJS.Signals) => {
    const first = processes().find(({ isFirst }) => isFirst)
    try {
      if (first) process.kill(first.pid, name)
      else child.kill('SIGKILL')
    } catch (error) {
      // It ended by itself just now.
      if (error.code !== 'ESRCH') throw error
    }
  }
  let reason: string | undefined
  const watchMemory = setInterval(() => {
    if (!(processes().reduce((sum, { bytes }) => sum + bytes, 0) > limits.memory)) return
    reason = 'OOMKilled'
    signal('SIGKILL')
  }, MEMORY_CHECK_MS)
  const ended = once(child, 'exit').then(([code, killedBy]) => {
    clearInterval(watchMemory)
    return {
      exitCode: code ?? 128 + constants.signals[killedBy],
      reason: reason ?? (code === 0 ? 'Completed' : 'Error'),
    }
  })
  return { ended, signal }
}

/** The files from which a program learns its limits, as cgroup v2 and v1 have them. The host decides which is read. */
function writeLimits(folder: string, { memory, cpu }): string {
  const files = {
    'memory.max': memory ?? 'max',
    'memory.high': 'max',
    'cpu.max': `${cpu ? cpu * 100_000 : 'max'} 100000`,
    'memory/memory.limit_in_bytes': memory ?? '9223372036854771712',
    'memory/memory.soft_limit_in_bytes': '9223372036854771712',
    'cpu/cpu.cfs_quota_us': cpu ? cpu * 100_000 : -1,
    'cpu/cpu.cfs_period_us': 100_000,
  }
  for (const [path, value] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), `${value}\n`)
  }
  return folder
}

/** The processes in a network namespace, each with the memory that the kernel could not take back from it. */
function processesIn(network: string) {
  const { ino } = statSync(network)
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || statSync(`/proc/${pid}/ns/net`).ino !== ino) return []
      const status = readFileSync(`/proc/${pid}/status`, 'utf8')
      const bytes = 1024 * Number(/^RssAnon:\s+(\d+)/m.exec(status)?.[1] ?? 0)
      return { pid: Number(pid), bytes, isFirst: /^NSpid:.*\d\s+1$/m.test(status) }
    } catch {
      // It ended meanwhile.
      return []
    }
  })
}
