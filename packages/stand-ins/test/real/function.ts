// The real Go functions, from the folder in CROSSWEAVE_REAL_FUNCTIONS. docs/other-functions.md says how to run with it.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { networkInterfaces, tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { decodeRequest, encodeResponse, fatalResponse } from '@crossweave/proto'
import { connect, type FunctionClient } from '@crossweave/runner'
import { afterAll } from 'vitest'
import type { Run } from '../call.ts'

export const WITHOUT_REAL = 'CROSSWEAVE_REAL_FUNCTIONS does not have it'

export function realProgram(name: string): string | undefined {
  const folder = process.env.CROSSWEAVE_REAL_FUNCTIONS
  const own = name === 'function-go-templating' ? process.env.CROSSWEAVE_GO_TEMPLATING : undefined
  const program = own || (folder && join(folder, name))
  if (!program || !existsSync(program)) return undefined
  const isExposed = Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))
  if (isExposed) throw new Error('the real functions serve metrics on every interface: run this inside unshare --net')
  return program
}

/** Call it while tests are collected. The function starts with its first request, and again after a crash. */
export function realFunction(name: string): Run | undefined {
  const program = realProgram(name)
  if (!program) return undefined
  let started: ReturnType<typeof start> | undefined
  afterAll(async () => (await started)?.stop())
  return async (request) => {
    started ??= start(program)
    const server = await started
    try {
      return await server.client.run(request)
    } catch (error) {
      // A panic or a gRPC error fails the pipeline, as a fatal result does.
      server.stop()
      started = undefined
      return encodeResponse(fatalResponse(decodeRequest(request), `the call failed: ${(error as Error).message}`))
    }
  }
}

async function start(program: string): Promise<{ client: FunctionClient; stop(): void }> {
  const folder = mkdtempSync(join(tmpdir(), 'real-function-'))
  const socket = join(folder, 'socket')
  const child: ChildProcess = spawn(program, ['--insecure', '--network=unix', `--address=${socket}`], {
    stdio: 'ignore',
  })
  await once(child, 'spawn')
  while (!existsSync(socket)) {
    if (child.exitCode !== null) throw new Error(`${program} exited with ${child.exitCode}`)
    await sleep(10)
  }
  await sleep(20)
  const client = connect(`unix:${socket}`)
  return {
    client,
    stop() {
      client.close()
      child.kill()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
