import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { type AddressInfo, connect, createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

export interface Daemon {
  /** Waits until `check` passes. Fails with the end of the log if the process exits first. */
  until(check: () => Promise<boolean>): Promise<void>
  log(): string
  /** Kills the process at once, as a crash would. */
  kill(): Promise<void>
}

const START_LIMIT_MS = 110_000

/** Starts a program in the background, with its output in a file. It is killed when this process exits. */
export function startDaemon(program: string, args: string[], options: { log: string; env?: object }): Daemon {
  const output = openSync(options.log, 'a')
  const env = { ...process.env, ...options.env }
  const child = spawn(program, args, { env, stdio: ['ignore', output, output] })
  closeSync(output)
  const exited = once(child, 'exit')
  const kill = () => child.kill('SIGKILL')
  process.once('exit', kill)
  const log = () => readFileSync(options.log, 'utf8')

  return {
    log,
    async until(check) {
      const deadline = Date.now() + START_LIMIT_MS
      while (!(await check().catch(() => false))) {
        const dead = child.exitCode !== null || child.signalCode !== null
        if (dead || Date.now() > deadline) {
          throw new Error(`${program} ${dead ? 'exited' : 'did not start in time'}:\n${log().slice(-3000)}`)
        }
        await sleep(200)
      }
    },
    async kill() {
      process.off('exit', kill)
      kill()
      await exited
    },
  }
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'))
  await Promise.all(servers.map((server) => once(server, 'listening')))
  const ports = servers.map((server) => (server.address() as AddressInfo).port)
  await Promise.all(servers.map((server) => once(server.close(), 'close')))
  return ports
}

export async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1')
  await once(socket, 'connect')
  socket.destroy()
  return true
}
