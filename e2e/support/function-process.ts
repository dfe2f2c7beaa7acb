import { type ChildProcess, spawn } from 'node:child_process'
import { EventEmitter, once } from 'node:events'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

export type LogLine = { level?: string; msg: string; [field: string]: unknown }

export interface StartOptions {
  /** Serves mTLS from this folder. Without it the function is `--insecure`. */
  tlsCertsDir?: string
  /** Come last, so they can replace the free loopback port and turn metrics on. */
  args?: string[]
  env?: NodeJS.ProcessEnv
  cwd?: string
}

export interface FunctionProcess {
  /** For `connect`. By name, because TLS takes no IP address as a server name. */
  target: string
  port: number
  metricsAddress: string | undefined
  child: ChildProcess
  /** Everything on stderr so far. A line that is not JSON is kept as its `msg`. */
  logs: LogLine[]
  /** The first line with this message, past or to come. Rejects if the process ends without one. */
  logged(msg: string): Promise<LogLine>
  /** Resolves with the exit code, or the name of the signal that ended the process. */
  stop(signal?: NodeJS.Signals): Promise<number | string>
}

/** Starts one of our built functions, a script, or a whole command line, on a free loopback port. */
export async function startFunction(program: string | string[], options: StartOptions = {}): Promise<FunctionProcess> {
  const [command = '', ...leading] = Array.isArray(program) ? program : [process.execPath, entryOf(program)]
  const security = options.tlsCertsDir ? ['--tls-certs-dir', options.tlsCertsDir] : ['--insecure']
  const args = [...leading, '--address=127.0.0.1:0', '--metrics-address=', ...security, ...(options.args ?? [])]
  const child = spawn(command, args, {
    cwd: options.cwd,
    env: { ...process.env, ...options.env },
    stdio: ['ignore', 'ignore', 'pipe'],
  })

  const logs: LogLine[] = []
  const changes = new EventEmitter()
  let isOver = false
  child.on('error', (error) => logs.push({ msg: error.message }))
  createInterface(child.stderr)
    .on('line', (line) => changes.emit('change', logs.push(parseLine(line))))
    .on('close', () => {
      isOver = true
      changes.emit('change')
    })
  const ended = new Promise<number | string>((resolve) =>
    child.on('close', (code, signal) => resolve(code ?? `${signal}`)),
  )

  async function logged(msg: string): Promise<LogLine> {
    for (;;) {
      const line = logs.find((candidate) => candidate.msg === msg)
      if (line) return line
      if (isOver)
        throw new Error(`${program} ended without logging "${msg}":\n${logs.map((log) => log.msg).join('\n')}`)
      await once(changes, 'change')
    }
  }

  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal)
    return ended
  }

  const { port, metricsAddress } = (await logged('listening')) as LogLine & { port: number; metricsAddress?: string }
  return { target: `localhost:${port}`, port, metricsAddress, child, logs, logged, stop }
}

export function entryOf(program: string): string {
  if (!['script', 'usages', 'status'].includes(program)) return program
  return fileURLToPath(new URL(`../../functions/${program}/dist/main.js`, import.meta.url))
}

function parseLine(line: string): LogLine {
  try {
    return { msg: line, ...JSON.parse(line) }
  } catch {
    return { msg: line }
  }
}
