import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { connect } from '@crossweave/runner'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { call, comparable } from './support/call.ts'
import { haveCases, needsCases, readCases, requestsFor } from './support/cases.ts'
import { request as anyRequest } from './support/requests.ts'
import { sample } from './support/sample.ts'

const program = process.env.CROSSWEAVE_STATUS_TRANSFORMER
const needsProgram = program ? '' : ' (skipped: set CROSSWEAVE_STATUS_TRANSFORMER to its executable)'

describe.skipIf(!program)(`against function-status-transformer${needsProgram}`, () => {
  const go = {}

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'status-'))
    const socket = join(folder, 'grpc')
    const server = spawn(program, ['--insecure', '--network', 'unix', '--address', socket], { stdio: 'ignore' })
    await once(server, 'spawn')
    await vi.waitUntil(() => existsSync(socket), { timeout: 30_000 })
    go.client = connect(`unix:${socket}`)
    return () => {
      go.client.close()
      server.kill()
      rmSync(folder, { recursive: true })
    }
  })

  /** Go's answer depends on the order in which it walks its maps, so ours has to be one of those that it gives. */
  async function compare(request) {
    const ours = comparable(await call(request))
    const bytes = requestFromJson(request)
    let theirs = {}
    for (let tries = 0; tries < 3000 && !isDeepStrictEqual(ours, theirs); tries++) {
      theirs = comparable(responseToJson(await go.client.run(bytes)))
    }
    expect(ours, JSON.stringify(request)).toEqual(theirs)
    return ours
  }

  test.skipIf(!haveCases)(`its own cases and published inputs get the same response${needsCases}`, async () => {
    for (const [, { request }] of readCases('status-transformer', '.json')) await compare(request)
    for (const [, input] of readCases('status-wild', '.yaml')) {
      for (const request of requestsFor(input)) await compare(request)
    }
  })

  test('generated requests get the same response', async () => {
    const seen = new Set()
    for (const request of sample(anyRequest, 3000)) {
      const { conditions, results } = await compare(request)
      for (const { reason, message } of conditions) seen.add(reason).add(message)
      for (const { severity } of results) seen.add(severity)
    }
    const outcomes = ['Available', 'InputFailure', 'MatchFailure', 'SetConditionFailure', 'SEVERITY_WARNING', 'quota']
    expect(outcomes.filter((outcome) => !seen.has(outcome))).toEqual([])
  })
})
