import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { connectReadOnly, loadKubeConfig } from '@crossweave/kubernetes'
import { isNotFound } from '@crossweave/resource'
import { afterAll, afterEach, beforeEach, expect, it, vi } from 'vitest'
import { stringify } from 'yaml'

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
  await expect(loadKubeConfig()).rejects.toThrow(`no kubeconfig found at ${join(folder, '.kube', 'config')}`)
  await expect(loadKubeConfig({ kubeconfig: 'missing.yaml' })).rejects.toThrow('no kubeconfig found at missing.yaml')
})

it('merges KUBECONFIG as kubectl does: missing files are skipped, and the first definition wins', async () => {
  vi.stubEnv('KUBECONFIG', ['missing', write('a', kubeconfig('a')), write('b', kubeconfig('b'))].join(delimiter))
  expect((await loadKubeConfig()).currentContext).toBe('a')
  expect((await loadKubeConfig({ context: 'b' })).getCurrentCluster().server).toBe('https://a.invalid')
  expect((await connectReadOnly({ context: 'b' })).namespace).toBe('b-space')
  await expect(loadKubeConfig({ context: 'c' })).rejects.toThrow('has no context "c"; its contexts are: a, b')
})

it('reads a file with a BOM and CRLF, beside an empty one', async () => {
  const files = [write('empty', ''), write('windows', `\uFEFF${kubeconfig('a').replaceAll('\n', '\r\n')}`)]
  vi.stubEnv('KUBECONFIG', files.join(delimiter))
  expect((await loadKubeConfig()).getCurrentCluster().server).toBe('https://a.invalid')
})

it('names a broken file and its line without quoting its credentials', async () => {
  const file = write('broken', kubeconfig('a').replace('hunter2', 'hunter2\n   oops: ['))
  const error = await loadKubeConfig({ kubeconfig: file }).catch((each) => each)
  expect(error.message).toMatch(/^cannot read .*broken: .*\(\d+:\d+\)$/)
  expect(error.message).not.toContain('hunter2')
})

it("does not take a proxy's 404 for a missing object, and names a server that hangs up", async () => {
  const resources = [{ name: 'nodes', kind: 'Node', namespaced: false }]
  const server = createServer((request, response) => {
    if (request.url === '/api/v1') response.end(JSON.stringify({ resources }))
    else if (request.url.endsWith('/a')) response.writeHead(404).end('<html>Not here</html>')
    else request.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const reader = await connectReadOnly({ kubeconfig: write('proxied', kubeconfig('a', url)) })
  const get = (name) => reader.get({ apiVersion: 'v1', kind: 'Node', name }).catch((error) => error)
  const [notHere, hungUp] = [await get('a'), await get('b')]
  server.close()

  expect(notHere.message).toBe(`${url} answered GET /api/v1/nodes/a with status 404 and no JSON`)
  expect(isNotFound(notHere)).toBe(false)
  expect(hungUp.message).toContain(`cannot reach ${url}`)
})
