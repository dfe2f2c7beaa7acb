import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectCluster } from '@crossweave/kubernetes'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { findProgram, missingPrograms } from '../support/programs.js'
import { runIn } from '../support/tarballs.ts'

const missing = apiServerMissing ?? missingPrograms('kubectl')

describe.skipIf(missing)(`a kubeconfig${missing ? ` (skipped: ${missing})` : ''}`, () => {
  let server: ApiServer
  beforeAll(async () => {
    server = await startApiServer()
    const { token } = server.access
    const answer = { apiVersion: 'client.authentication.k8s.io/v1beta1', kind: 'ExecCredential', status: { token } }
    writeFileSync(join(server.folder, 'token'), `${token}\n`)
    writeFileSync(join(server.folder, 'plugin'), `#!/bin/sh\necho '${JSON.stringify(answer)}'\n`, { mode: 0o755 })
  })
  afterAll(() => server?.stop())

  const extra = { 'example.org/Scope': ['read'] }
  test.each([
    ['admin', { tokenFile: 'token' }],
    ['admin', { exec: { apiVersion: 'client.authentication.k8s.io/v1beta1', command: './plugin' } }],
    ['Zoë', { tokenFile: 'token', as: 'Zoë', 'as-uid': '42', 'as-groups': ['a, b', 'c'], 'as-user-extra': extra }],
  ])('makes the server see %s, as with kubectl: %j', async (username, user) => {
    const kubeconfig = join(server.folder, 'changed')
    const config = JSON.parse(readFileSync(server.kubeconfig, 'utf8'))
    writeFileSync(kubeconfig, JSON.stringify({ ...config, users: [{ name: 'admin', user }] }))
    const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${server.folder}/cache`, '--output=json']
    const theirs = JSON.parse(await runIn('/', findProgram('kubectl'), 'auth', 'whoami', ...flags))
    const client = await connectCluster({ kubeconfig })
    const ours = await client.create({ apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' })
    expect(ours.status).toEqual(theirs.status)
    expect(ours.status.userInfo.username).toBe(username)
  })
})
