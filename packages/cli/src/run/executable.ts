import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { PROGRAMS } from './programs.ts'

const HOST = '127.0.0.1'
const START_SECONDS = 60
const POLL_MS = 20
const KEPT_OUTPUT = 2000

/** A function's program, serving on a port of the loopback. It keeps no process alive, and ends with this one. */
export class Executable {
  /** Where it serves, once it does. */
  readonly address: Promise<string>
  #child: ChildProcess | undefined
  #closed: Promise<unknown> | undefined
  #output = ''
  #isStopped = false

  constructor(readonly path: string) {
    this.address = this.#start()
  }

  get hasEnded(): boolean {
    return this.#isStopped || (this.#child !== undefined && (this.#child.exitCode ?? this.#child.signalCode) !== null)
  }

  /** Stops it, and gives the end of what it printed, ready to follow a message. */
  async stop(): Promise<string> {
    this.#isStopped = true
    this.#child?.ref()
    this.#child?.stdin?.destroy()
    await this.#closed
    return this.#output.trim() && `. It printed:\n${this.#output.trim().replace(/^/gm, '  ')}`
  }

  async #start(): Promise<string> {
    const port = await freePort()
    if (!this.#isStopped) this.#spawn(['--insecure', `--address=${HOST}:${port}`])
    for (const deadline = Date.now() + START_SECONDS * 1000; Date.now() < deadline; await sleep(POLL_MS)) {
      const isUp = await isListening(port)
      if (this.hasEnded) throw new Error(`it exited with ${this.#child?.exitCode} before serving${await this.stop()}`)
      if (isUp) return `${HOST}:${port}`
    }
    throw new Error(`it did not serve at the --address it was given within ${START_SECONDS} s${await this.stop()}`)
  }

  #spawn(args: string[]): void {
    const supervisor = fileURLToPath(PROGRAMS.supervisor)
    const child = spawn(process.execPath, [supervisor, this.path, ...args], {
      stdio: ['pipe', 'ignore', 'pipe'],
      // Out of the terminal's group, so that it outlives a Ctrl+C for long enough to clean up.
      detached: process.platform !== 'win32',
    })
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#output = (this.#output + text).slice(-KEPT_OUTPUT)
    })
    for (const handle of [child, child.stdin as Socket, child.stderr as Socket]) handle.unref()
    this.#closed = once(child, 'exit').catch(() => {})
    this.#child = child
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST)
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, HOST)
  try {
    await once(socket, 'connect')
    return true
  } catch {
    return false
  } finally {
    socket.destroy()
  }
}
