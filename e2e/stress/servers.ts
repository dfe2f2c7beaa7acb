import { existsSync, readFileSync } from 'node:fs'
import { decodeResponse, encodeRequest, lazy, Severity } from '@crossweave/proto'
import { connect } from '@crossweave/runner'
import { onTestFinished } from 'vitest'
import { type StartOptions, startFunction } from '../support/function-process.ts'

/** Processes are found and measured through /proc. */
export const HAS_PROC = existsSync(`/proc/self/task/${process.pid}/children`)

export const SCRIPT_INPUT = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite' }

export const script = (body: string, head = '') =>
  `${head}\nexport default class extends BaseComposite { async compose() {\n${body}\n} }`

export const HEALTHY = script('this.status.name = this.metadata.name')
export const LOOP = script("this.logger.info('looping'); for (;;);")
export const sleeping = (ms: number) =>
  script(`await new Promise((done) => setTimeout(done, ${ms})); this.status.name = this.metadata.name`)

export function xr(name: string, spec = {}) {
  return { apiVersion: 'example.org/v1', kind: 'App', metadata: { name, namespace: 'default', uid: name }, spec }
}

export function scriptRequest(composite: string, name = 'xr', spec = {}): Uint8Array {
  const observed = { composite: { resource: xr(name, spec) }, resources: new Map() }
  return encodeRequest({ tag: name, observed, input: { ...SCRIPT_INPUT, composite } })
}

export function fatalOf(bytes: Uint8Array): string | undefined {
  return decodeResponse(bytes).results.find((result) => result.severity === Severity.FATAL)?.message
}

/** The message of a fatal response, or else the name that the script put in the XR's status. */
export function outcomeOf(bytes: Uint8Array): string | undefined {
  return fatalOf(bytes) ?? lazy(decodeResponse(bytes).desired.composite?.resource).stringAt('status', 'name')
}

/** A function as a process, with a client. Both end with the test. */
export async function serve(program: string | string[], options: StartOptions = {}) {
  const server = await startFunction(program, options)
  const client = connect(server.target)
  onTestFinished(async () => {
    client.close()
    await server.stop('SIGKILL')
  })
  const { pid } = server.child
  const workers = () => (readProc(`${pid}/task/${pid}/children`).match(/\d+/g) ?? []).map(Number)
  const mebibytes = (field: string) => (id: number) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readProc(`${id}/status`))?.[1] ?? 0) / 1024
  return {
    ...server,
    run: client.run,
    ask: async (composite: string, xrName?: string, signal?: AbortSignal) =>
      outcomeOf(await client.run(scriptRequest(composite, xrName), { signal })),
    workers,
    /** Of the largest among the server and its workers, whose number changes with the load. */
    residentMiB: () => Math.round(Math.max(...[pid, ...workers()].map(mebibytes('VmRSS')))),
    /** Of the server and its workers. One that has only just been forked is left out: its pages are the server's. */
    totalMiB() {
      const started = workers().filter((id) => readProc(`${id}/cmdline`) !== readProc(`${pid}/cmdline`))
      return Math.round([pid, ...started].map(mebibytes('VmRSS')).reduce((sum, size) => sum + size))
    },
    /** Of the server and all its workers, past and present. */
    cpuMs: () => [pid, ...workers()].flatMap(cpuTicks).reduce((sum, ticks) => sum + Number(ticks) * 10, 0),
    /** Of the server alone. */
    peakMiB: () => Math.round(mebibytes('VmHWM')(pid)),
    count: (msg: string) => server.logs.filter((line) => line.msg === msg).length,
  }
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8')
  } catch {
    return ''
  }
}

/** User and system time in hundredths of a second: the process's own, then that of its children that have ended. */
function cpuTicks(pid: number): string[] {
  return readProc(`${pid}/stat`).split(') ').at(-1).split(' ').slice(11, 15)
}
