import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { inspect } from 'node:util'
import { connectReadOnly } from '@crossweave/kubernetes'
import { isNotFound } from '@crossweave/resource'
import { afterAll, afterEach, beforeEach, expect, it, vi } from 'vitest'
import { stringify } from 'yaml'
import { findTarget } from '../src/kubeconfig.ts'

const folder = mkdtempSync(join(tmpdir(), 'crossweave-kubeconfig-'))
afterAll(() => rmSync(folder, { recursive: true }))
beforeEach(() => {
  vi.stubEnv('HOME', folder).stubEnv('KUBECONFIG', undefined).stubEnv('KUBERNETES_SERVICE_HOST', undefined)
})
afterEach(() => vi.unstubAllEnvs())

function write(name, text) {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

const kubeconfig = (name, server = `https://${name}.invalid`) =>
  stringify({
    clusters: [{ name: 'shared', cluster: { server, 'insecure-skip-tls-verify': true } }],
    users: [{ name, user: { token: 'hunter2' } }],
    contexts: [{ name, context: { cluster: 'shared', user: name, namespace: `${name}-space` } }],
    'current-context': name,
  })

it('fails when there is no kubeconfig, and tries no default address', async () => {
  await expect(connectReadOnly()).rejects.toThrow(`no kubeconfig found at ${join(folder, '.kube', 'config')}`)
  await expect(connectReadOnly({ kubeconfig: 'missing.yaml' })).rejects.toThrow('no kubeconfig found at missing.yaml')
})

it("takes the pod's service account, unless a context or a file is named", () => {
  vi.stubEnv('KUBERNETES_SERVICE_HOST', 'fd00::1').stubEnv('KUBERNETES_SERVICE_PORT', '443')
  const { cluster, user } = findTarget()
  expect(cluster.fields.server).toBe('https://[fd00::1]:443')
  expect(user.fields).toEqual({ tokenFile: '/var/run/secrets/kubernetes.io/serviceaccount/token' })
  expect(() => findTarget({ context: 'production' })).toThrow('no kubeconfig found')
  expect(() => findTarget({ kubeconfig: 'missing.yaml' })).toThrow('no kubeconfig found')
})

it('merges KUBECONFIG as kubectl does: missing files are skipped, and the first definition wins', async () => {
  vi.stubEnv('KUBECONFIG', ['missing', write('a', kubeconfig('a')), write('b', kubeconfig('b'))].join(delimiter))
  expect((await connectReadOnly()).namespace).toBe('a-space')
  expect((await connectReadOnly({ context: 'b' })).namespace).toBe('b-space')
  await expect(connectReadOnly({ context: 'c' })).rejects.toThrow('has no context "c"; its contexts are: a, b')
})

it('reads a file with a BOM and CRLF, beside an empty one', async () => {
  const files = [write('empty', ''), write('windows', `\uFEFF${kubeconfig('a').replaceAll('\n', '\r\n')}`)]
  vi.stubEnv('KUBECONFIG', files.join(delimiter))
  expect((await connectReadOnly()).namespace).toBe('a-space')
})

it.each([
  ['hunter2\n   oops: [', /invalid YAML.*\(\d+:\d+\)$/],
  ['"hunter2\\q"', /invalid YAML.*\(\d+:\d+\)$/],
  ['|hunter2', /invalid YAML.*\(\d+:\d+\)$/],
  ['*hunter2', /no usable alias$/],
  ['[hunter2]', /users\[0\].user.token: .*expected string/],
])('names a broken file and the place without quoting the token %j', async (token, cause) => {
  const file = write('broken', kubeconfig('a').replace('hunter2', token))
  const error = await connectReadOnly({ kubeconfig: file }).catch((each) => each)
  expect(error.message).toContain(`cannot read ${file}: `)
  expect(error.message).toMatch(cause)
  expect(inspect(error)).not.toContain('hunter2')
})

it("does not take a proxy's 404 for a missing object, and names a server that talks nonsense", async () => {
  const resources = [{ name: 'nodes', kind: 'Node', namespaced: false }]
  const server = createServer((request, response) => {
    if (request.url === '/api/v1') response.end(JSON.stringify({ resources }))
    else if (request.url.endsWith('/a')) response.writeHead(404).end('<html>Not here</html>')
    else request.socket.end('not HTTP')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const reader = await connectReadOnly({ kubeconfig: write('proxied', kubeconfig('a', url)) })
  const get = (name) => reader.get({ apiVersion: 'v1', kind: 'Node', name }).catch((error) => error)
  const [notHere, nonsense] = [await get('a'), await get('b')]
  server.close()

  expect(notHere.message).toBe(`${url} answered GET /api/v1/nodes/a with status 404 and no JSON`)
  expect(isNotFound(notHere)).toBe(false)
  expect(nonsense.message).toContain(`cannot reach ${url}`)
})
