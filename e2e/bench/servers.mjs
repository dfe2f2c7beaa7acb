import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createConnection, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from '@crossweave/runner'
import { floor } from './programs.mjs'
import { importSupport } from './support.mjs'

const HOST = '127.0.0.1'
const START_TIMEOUT_MS = 60_000
const STOP_TIMEOUT_MS = 5000
const TICKS_A_SECOND = 100

const folder = mkdtempSync(join(tmpdir(), 'crossweave-bench-'))
const running = new Set()
let files = 0

process.on('exit', () => {
  for (const child of running) child.kill()
  rmSync(folder, { recursive: true })
})
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1))

// Each has a subject of its own, as plain grpc-js takes a certificate with its issuer's subject for self-signed.
const { createAuthority, writeIdentity } = await importSupport('certificates')
const authority = await createAuthority()
const certificates = writeIdentity(join(folder, 'tls'), await authority.server({ subject: 'CN=function' }))
const tls = await authority.client({ subject: 'CN=crossplane' })

/** Starts a program on a loopback port with mutual TLS, and resolves once the port takes connections. */
export async function start(program) {
  const port = await freePort()
  const logFile = join(folder, `${files++}.log`)
  const log = openSync(logFile, 'w')
  const [executable, ...args] = program.command(`${HOST}:${port}`, certificates)
  const startedAt = performance.now()
  const child = spawn(executable, args, { stdio: ['ignore', log, log] })
  closeSync(log)
  await once(child, 'spawn')
  running.add(child)
  const exited = once(child, 'exit').then(() => running.delete(child))
  while (!(await accepts(port))) {
    if (!running.has(child) || performance.now() - startedAt > START_TIMEOUT_MS) {
      throw new Error(`${program.name} did not start:\n${readFileSync(logFile, 'utf8').slice(-2000)}`)
    }
    await sleep(3)
  }
  const client = connect(`localhost:${port}`, { tls })
  return {
    startedAt,
    run: (request) =>
      client.run(request).catch((error) => {
        throw Object.assign(new Error(`${program.name} failed a call: ${error.message}`), { code: error.code })
      }),
    memory: () => family(child.pid).map(memoryOf),
    cpuSeconds: () => family(child.pid).reduce((sum, pid) => sum + cpuSecondsOf(pid), 0),
    ownCpuSeconds: () => cpuSecondsOf(child.pid),
    async stop() {
      client.close()
      child.kill()
      const timer = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS)
      await exited
      clearTimeout(timer)
    },
  }
}

/** The floor for a given answer. */
export function floorFor(response) {
  const file = join(folder, `${files++}.bin`)
  writeFileSync(file, response)
  return floor(file)
}

async function freePort() {
  const server = createServer().listen(0, HOST)
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

function accepts(port) {
  return new Promise((resolve) => {
    const socket = createConnection(port, HOST, () => {
      socket.destroy()
      resolve(true)
    })
    socket.on('error', () => resolve(false))
  })
}

/** A process, then its children. */
function family(pid) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n')
  const pairs = table.map((line) => line.trim().split(/\s+/).map(Number))
  return [pid, ...pairs.filter(([, parent]) => parent === pid).map(([child]) => child)]
}

/** In MiB. Only Linux tells a process's peak. */
export function memoryOf(pid) {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8')
  const read = (field) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024
  return { resident: read('VmRSS'), peak: read('VmHWM') }
}

export function cpuSecondsOf(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13)
  return (Number(user) + Number(system)) / TICKS_A_SECOND
}
