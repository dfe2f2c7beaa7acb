import { Socket, type SocketConstructorOpts } from 'node:net'
import { type Handler, runHandler } from '@crossweave/runner'
import { MIB } from '../limits.ts'
import type { ClusterModules } from '../modules/cluster-modules.ts'
import { CHANNEL_FD, Frame, FrameReader, writeFrame } from '../pool/channel.ts'
import type { WorkerSettings } from '../pool/worker-process.ts'
import { createScriptRunner } from '../script-runner.ts'
import { forwardingLogger } from './forwarding-logger.ts'
import { RequestBuffer } from './request-buffer.ts'
import { shrinkHeap } from './shrink.ts'
import { createSupervisor } from './supervise.ts'
import { residentBytes, startWatchdog } from './watchdog.ts'

/** The parent cancels a call by killing its worker. */
const NEVER = new AbortController().signal

/** The life of a worker: answers the parent's requests, one at a time, until the parent goes. */
export async function answerCalls(settings: WorkerSettings): Promise<void> {
  const watchdog = startWatchdog(settings.parentPid, settings.maxMemoryMiB)
  const runScript = await createScriptRunner(settings, (work) => {
    writeFrame(channel, Frame.Preparing)
    try {
      return work()
    } finally {
      writeFrame(channel, Frame.Prepared)
    }
  })
  const supervise = createSupervisor()
  // Every call gets at least half the room that a new worker has, whatever earlier calls left behind.
  const retireAtMiB = (residentBytes() / MIB + settings.maxMemoryMiB) / 2
  let cluster: ClusterModules | undefined

  const buffer = new RequestBuffer()
  let busy = false
  const rest = setTimeout(() => {
    if (busy) return
    buffer.release()
    shrinkHeap()
  }, settings.idleSeconds * 1000).unref()

  const sendLog = (json: string) => writeFrame(channel, Frame.Log, Buffer.from(json))

  async function answer(bytes: Uint8Array, debug: boolean): Promise<void> {
    busy = true
    watchdog.setBusy(true)
    channel.unref()
    const logger = forwardingLogger(sendLog, debug)
    let tainted = true
    const handler: Handler = async (request) => {
      const outcome = await supervise(request, (signal) => runScript(request, { logger, signal, cluster }))
      tainted = outcome.tainted
      return outcome.response
    }
    const response = await runHandler(handler, bytes, { logger, signal: NEVER })
    const reusable = !tainted && watchdog.residentMiB() < retireAtMiB
    channel.ref()
    writeFrame(channel, reusable ? Frame.Response : Frame.LastResponse, response)
    watchdog.setBusy(false)
    busy = false
    rest.refresh()
  }

  const reader = new FrameReader({
    allocate: (length) => buffer.take(length),
    receive(kind, body) {
      if (kind === Frame.Modules) cluster = JSON.parse(body.toString()) as ClusterModules
      else void answer(body, kind === Frame.DebugRequest)
    },
    corrupted: () => process.exit(1),
  })
  const onread = { buffer: () => reader.space(), callback: (count: number) => reader.filled(count) }
  const channel = new Socket({ fd: CHANNEL_FD, onread } as SocketConstructorOpts)
  channel.on('error', () => {}).on('close', () => process.kill(process.pid, 'SIGKILL'))
  watchdog.waitForStart()
  writeFrame(channel, Frame.Ready)
}
