import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { folderWith } from './support.ts'

export const LABEL = 'crossweave.fn.crossplane.io/module'

/** Lists and watches objects as the API server does, and points KUBECONFIG at itself for the test. */
export async function startMockApiServer() {
  const objects = new Map()
  const history = []
  const watchers = new Set()
  const mock = {
    requests: [],
    /** Answers every request in place of the server, while it is set. */
    override: undefined,
    put: (plural, object) => change(plural, object, true),
    remove: (plural, object) => change(plural, object, false),
    endWatches() {
      for (const { response } of watchers) response.end()
      watchers.clear()
    },
  }

  function change(plural, object, present) {
    const key = `${plural}/${object.metadata.namespace}/${object.metadata.name}`
    const event = { plural, object, type: present ? (objects.has(key) ? 'MODIFIED' : 'ADDED') : 'DELETED' }
    if (present) objects.set(key, event)
    else objects.delete(key)
    history.push(event)
    for (const watcher of watchers) watcher.send(event)
  }

  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://mock')
    mock.requests.push(`${request.method} ${pathname} ${searchParams.get('labelSelector')}`)
    response.setHeader('content-type', 'application/json')
    if (mock.override) return mock.override(response)
    const [, namespace, plural] = /(?:\/namespaces\/([^/]+))?\/([^/]+)$/.exec(pathname)
    const matches = (it) => it.plural === plural && (!namespace || it.object.metadata.namespace === namespace)
    if (!searchParams.has('watch')) {
      const items = [...objects.values()].filter(matches).map(({ object }) => object)
      return response.end(JSON.stringify({ metadata: { resourceVersion: String(history.length) }, items }))
    }
    const send = (it) => matches(it) && response.write(`${JSON.stringify({ type: it.type, object: it.object })}\n`)
    response.flushHeaders()
    history.slice(Number(searchParams.get('resourceVersion'))).forEach(send)
    watchers.add({ response, send })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const cluster = { server: `http://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true }
  const config = JSON.stringify({
    'current-context': 'mock',
    contexts: [{ name: 'mock', context: { cluster: 'mock', user: 'mock' } }],
    clusters: [{ name: 'mock', cluster }],
    users: [{ name: 'mock', user: {} }],
  })
  vi.stubEnv('KUBECONFIG', join(folderWith({ config }), 'config'))
  onTestFinished(() => {
    vi.unstubAllEnvs()
    server.close()
    server.closeAllConnections()
  })
  return mock
}
