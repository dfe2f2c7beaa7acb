import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'
import { fileURLToPath } from 'node:url'
import type { Logger } from '@crossweave/runner'
import { MAX_LOG_BYTES } from '../limits.ts'
import type { ClusterModules } from '../modules/cluster-modules.ts'
import type { ScriptSettings } from '../script-runner.ts'
import { CHANNEL_FD, Frame, FrameReader, type LogEntry, writeFrame } from './channel.ts'
import { v8Flags } from './v8-flags.ts'

export interface WorkerSettings extends ScriptSettings {
  maxMemoryMiB: number
  idleSeconds: number
  parentPid: number
}

export interface Exit {
  code: number | null
  signal: NodeJS.Signals | null
  /** The end of what the worker wrote to stderr during its last call. */
  stderr: string
  corruptedChannel: boolean
}

export interface WorkerEvents {
  ready(worker: WorkerProcess): void
  answered(worker: WorkerProcess, response: Uint8Array, reusable: boolean): void
  exited(worker: WorkerProcess, exit: Exit): void
}

const STDERR_TAIL = 16 * 1024
/** How long to wait for the last words of a dead worker, whose own children may hold its pipes open. */
const LAST_WORDS_MS = 200

/** The parent's handle on one worker. It never keeps the parent alive. */
export class WorkerProcess {
  readonly spawnedAt = performance.now()
  idleSince = 0
  /** When it last began or finished preparing a module. */
  preparedAt = 0
  isPreparing = false
  readonly #child: ChildProcess
  readonly #channel: Socket
  readonly #idleLogger: Logger
  #logger: Logger
  #cluster: ClusterModules | undefined
  #stderr = ''
  #printed = 0
  #corruptedChannel = false
  /** Resolves once the process has gone. */
  readonly gone: Promise<void>

  constructor(entry: URL, settings: WorkerSettings, logger: Logger, events: WorkerEvents) {
    this.#idleLogger = this.#logger = logger
    const child = spawn(process.execPath, [...v8Flags(settings), fileURLToPath(entry), JSON.stringify(settings)], {
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    })
    child.on('error', (error) => this.#print('stderr', error.message))
    this.#child = child
    this.#channel = child.stdio[CHANNEL_FD] as Socket
    const reader = new FrameReader({
      allocate: Buffer.allocUnsafe,
      receive: (kind, body) => this.#receive(kind, body, events),
      corrupted: () => {
        this.#corruptedChannel = true
        this.kill()
      },
    })
    this.#channel.on('data', (chunk: Buffer) => reader.push(chunk))
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', (text: string) => this.#print(name, text))
    }
    const pipes = child.stdio.slice(1) as Socket[]
    // A broken pipe means that the worker has died, which its exit reports.
    for (const pipe of pipes) pipe.on('error', () => {}).unref()
    child.unref()
    child.on('exit', () => {
      setTimeout(() => {
        for (const pipe of pipes) pipe.destroy()
      }, LAST_WORDS_MS).unref()
    })
    this.gone = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        events.exited(this, { code, signal, stderr: this.#stderr, corruptedChannel: this.#corruptedChannel })
        resolve()
      })
    })
  }

  get pid(): number | undefined {
    return this.#child.pid
  }

  send(request: Uint8Array, logger: Logger, cluster: ClusterModules | undefined): void {
    this.#logger = logger
    this.#stderr = ''
    this.#printed = 0
    if (cluster !== this.#cluster) writeFrame(this.#channel, Frame.Modules, Buffer.from(JSON.stringify(cluster)))
    this.#cluster = cluster
    writeFrame(this.#channel, logger.debugEnabled ? Frame.DebugRequest : Frame.Request, request)
  }

  kill(): void {
    this.#child.kill('SIGKILL')
  }

  #receive(kind: Frame, body: Buffer, events: WorkerEvents): void {
    if (kind === Frame.Ready) {
      events.ready(this)
    } else if (kind === Frame.Preparing || kind === Frame.Prepared) {
      this.preparedAt = performance.now()
      this.isPreparing = kind === Frame.Preparing
    } else if (kind === Frame.Log) {
      const [level, message, fields] = JSON.parse(body.toString()) as LogEntry
      this.#logger[level](message, fields)
    } else {
      this.#logger = this.#idleLogger
      events.answered(this, body, kind === Frame.Response)
    }
  }

  #print(stream: 'stdout' | 'stderr', text: string): void {
    if (stream === 'stderr') this.#stderr = (this.#stderr + text).slice(-STDERR_TAIL)
    if (this.#printed > MAX_LOG_BYTES) return
    this.#printed += text.length
    if (text.trim()) this.#logger.info(text.trimEnd(), { stream })
    if (this.#printed > MAX_LOG_BYTES) this.#logger.warn('The script printed too much; the rest is left out')
  }
}
