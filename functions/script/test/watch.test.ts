import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { LABEL, startMockApiServer } from './mock-api-server.ts'
import { folderWith, HEALTHY, INPUT_TYPE, PATIENTLY, script, start } from './support.ts'

const exporting = (value) => `export const value = ${JSON.stringify(value)}`
const labelled = (name, folder, rest, namespace = 'team-a') => ({
  metadata: { name, namespace: namespace || undefined, labels: { [LABEL]: folder } },
  ...rest,
})
const configMap = (name, data, namespace?) => labelled(name, 'acme', { data }, namespace)
const secret = (data) =>
  labelled('private', 'acme', { data: Object.fromEntries(Object.entries(data).map(([k, v]) => [k, btoa(v)])) })

function watch(options) {
  const fn = start({ isolation: 'none', watchModules: ['configmaps'], ...options })
  const load = async (specifier = 'acme/net') => {
    const { fatal, status } = await fn.call(script('this.status.value = value', `import { value } from '${specifier}'`))
    return fatal ?? status.value
  }
  return { ...fn, load, eventually: (specifier?) => expect.poll(() => load(specifier), PATIENTLY) }
}

describe('watched modules', () => {
  it('come from all four kinds, and import each other and npm packages', async () => {
    const api = await startMockApiServer()
    const adding = (from, word) => `import { value as v } from '${from}'; export const value = v + ' ${word}'`
    api.put('configmaps', configMap('a', { 'index.ts': adding('./private', 'ConfigMap') }))
    api.put('secrets', secret({ 'private.js': adding('env/deep/b.js', 'Secret') }))
    const data = { env: { deep: { 'b.ts': adding('../../lib/c', 'EnvironmentConfig') } } }
    api.put('environmentconfigs', labelled('b', '', { data }, ''))
    const pipeline = [
      {},
      { input: { kind: 'Other', modules: { 'c.ts': 'not ours' } } },
      { input: { ...INPUT_TYPE, modules: { 'c.ts': adding('pkg', 'Composition') } } },
    ]
    api.put('compositions', labelled('c', 'lib', { spec: { pipeline } }, ''))
    const fn = watch({
      isolation: 'pool',
      watchModules: ['configmaps', 'secrets', 'environmentconfigs', 'compositions'],
      modulePaths: [folderWith({ 'node_modules/pkg/index.js': exporting('npm') })],
    })
    expect(await fn.load('acme')).toBe('npm Composition EnvironmentConfig Secret ConfigMap')
  })

  it('follow edits, and fail the step once broken or deleted', async () => {
    const api = await startMockApiServer()
    const fn = watch({ isolation: 'pool' })
    expect(await fn.load()).toContain("Cannot find module 'acme/net' in the watched objects")
    for (const value of ['one', 'two']) {
      api.put('configmaps', configMap('a', { 'net.ts': exporting(value) }))
      await fn.eventually().toBe(value)
    }
    api.put('configmaps', configMap('a', { 'net.ts': '\nexport const = 3' }))
    await fn.eventually().toContain('acme/net.ts:2')
    api.put('configmaps', labelled('a', 'acme', { binaryData: { 'net.ts': '/w==' } }))
    await fn.eventually().toContain('acme/net.ts in ConfigMap team-a/a is not UTF-8 text')
    api.remove('configmaps', configMap('a', {}))
    await fn.eventually().toContain('Cannot find module')
  })

  it('are sought only by label, in the namespaces given', async () => {
    const api = await startMockApiServer()
    api.put('configmaps', configMap('a', { 'net.ts': exporting('ours') }))
    api.put('configmaps', configMap('a', { 'net.ts': exporting('theirs') }, 'team-c'))
    expect(await watch({ watchNamespaces: ['team-a', 'team-b'] }).load()).toBe('ours')
    const expected = ['team-a', 'team-b'].map((name) => `GET /api/v1/namespaces/${name}/configmaps ${LABEL}`)
    expect(new Set(api.requests)).toEqual(new Set(expected))
  })

  it.each(['net.ts', 'net.js'])('fail when a second object has %s, until one is removed', async (name) => {
    const api = await startMockApiServer()
    const rival = configMap('b', { [name]: exporting(2) })
    api.put('configmaps', configMap('a', { 'net.ts': exporting(1), 'other.ts': exporting(3) }))
    api.put('configmaps', rival)
    const fn = watch()
    const message = await fn.load()
    for (const part of ['more than one source', 'ConfigMap team-a/a', 'ConfigMap team-a/b'])
      expect(message).toContain(part)
    expect(await fn.load('acme/other')).toBe(3)
    api.remove('configmaps', rival)
    await fn.eventually().toBe(1)
  })

  it('fail when a folder has the same module', async () => {
    const api = await startMockApiServer()
    api.put('configmaps', configMap('a', { 'net.ts': exporting(1) }))
    const fn = watch({ modulePaths: [folderWith({ 'acme/net.ts': exporting(2) })] })
    expect(await fn.load()).toMatch(/more than one source: .*acme\/net.ts and acme\/net.ts in ConfigMap team-a\/a/)
  })

  it("stay in their label's folder, and may have any name", async () => {
    const api = await startMockApiServer()
    const data = JSON.parse(`{"..": {"out.ts": "1"}, "__proto__": {"constructor.ts": "export const value = 'data'"}}`)
    api.put('environmentconfigs', labelled('a', 'acme', { data }, ''))
    const fn = watch({ watchModules: ['environmentconfigs'] })
    expect(await fn.load('acme/__proto__/constructor')).toBe('data')
    expect(await fn.load('out')).toContain('Cannot find module')
    expect(fn.logs).toContainEqual(expect.objectContaining({ origin: 'EnvironmentConfig a', ignored: ['acme/..'] }))
  })
})

describe('a watch', () => {
  const refuse = (status) => (response) => response.writeHead(status).end('{}')

  it('that has not synced fails imports but not other scripts, and recovers', async () => {
    const api = await startMockApiServer()
    api.put('configmaps', configMap('a', { 'net.ts': exporting(1) }))
    api.override = refuse(403)
    const fn = watch()
    expect(await fn.load()).toMatch(/watch of ConfigMaps is not synced .*needs to list and watch/)
    expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
    api.override = undefined
    await fn.eventually().toBe(1)
  })

  it('serves what it has through a short outage, not a long one, and then catches up', async () => {
    const api = await startMockApiServer()
    api.put('configmaps', configMap('a', { 'net.ts': exporting(1) }))
    const fn = watch()
    expect(await fn.load()).toBe(1)
    api.override = refuse(503)
    api.endWatches()
    await expect.poll(() => JSON.stringify(fn.logs), PATIENTLY).toContain('HTTP 503')
    api.remove('configmaps', configMap('a', {}))
    expect(await fn.load()).toBe(1)

    const now = Date.now
    const later = vi.spyOn(Date, 'now').mockImplementation(() => now() + 61_000)
    onTestFinished(() => later.mockRestore())
    await fn.eventually().toContain('is not synced (HTTP 503)')
    api.override = undefined
    await fn.eventually().toContain('Cannot find module')
  })

  it('that has no usable kubeconfig says so', async () => {
    vi.stubEnv('KUBECONFIG', `${folderWith({})}/missing`)
    onTestFinished(() => vi.unstubAllEnvs())
    expect(await watch().load()).toMatch(/the watches cannot start .*missing/)
  })
})

describe("a Secret's text is in no result or log", () => {
  it.each([
    ['a syntax error', { 'net.ts': "const password = 'hunter2' oops" }],
    ['a syntax error that V8 finds', { 'net.js': 'export const value = /hunter2(/' }],
    ['a name declared twice', { 'net.js': 'let hunter2; let hunter2; export {}' }],
    ['a run-time error', { 'net.ts': "const password = 'hunter2'; export const value = null.x" }],
    ['a run-time error that quotes code', { 'net.js': "export const value = 'hunter2'()" }],
    ['broken JSON', { 'net.json': '{"password": hunter2}' }],
    ['a broken package.json', { 'net.ts': exporting(1), 'package.json': 'hunter2' }],
  ])('after %s', async (_, data) => {
    const api = await startMockApiServer()
    api.put('secrets', secret(data))
    const fn = watch({ watchModules: ['secrets'] })
    const message = await fn.load()
    expect(message).toMatch(/acme\/(net|package)\./)
    expect(JSON.stringify([message, fn.logs])).not.toMatch(/hunter2/)
  })

  it('after a list that was cut short', async () => {
    const api = await startMockApiServer()
    api.override = (response) => response.end('{"items": [{"data": hunter2')
    const fn = watch({ watchModules: ['secrets'] })
    const message = await fn.load()
    expect(message).toContain('is not synced')
    expect(JSON.stringify([message, fn.logs])).not.toMatch(/hunter2/)
  })
})
