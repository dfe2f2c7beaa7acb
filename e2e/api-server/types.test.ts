import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { crossweave, folderWith } from '../../packages/cli/test/support/cli.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { openCrd } from '../support/kube.ts'

describe.skipIf(apiServerMissing)('types --kube-context', () => {
  let server: ApiServer
  beforeAll(async () => {
    server = await startApiServer()
    const app = openCrd({ apiVersion: 'example.org/v1', kind: 'App' }, 'Namespaced')
    app.spec.names.categories = ['composite']
    app.spec.versions[0].schema.openAPIV3Schema.properties.spec = {
      type: 'object',
      properties: { region: { type: 'string', description: 'Where it runs.' } },
    }
    await server.kube.define(app)
    await server.kube.define(openCrd({ apiVersion: 'cloud.other.org/v1', kind: 'Thing' }, 'Cluster'))
  })
  afterAll(() => server?.stop())

  async function types(flags = '') {
    const cwd = folderWith({})
    const env = { KUBECONFIG: server.kubeconfig }
    return { ...(await crossweave(`types --kube-context admin${flags}`, { cwd, env })), folder: join(cwd, 'types') }
  }

  it('types every CRD, and knows an XR by the category that Crossplane gives its CRD', async () => {
    const { folder, stdout } = await types()
    expect(stdout).toBe('Wrote the types of 2 kinds to types\n')
    const app = readFileSync(join(folder, 'example.org/v1/App.d.ts'), 'utf8')
    expect(app).toContain('/** Where it runs. */\n  region?: string')
    expect(app).toContain('interface Composites { "example.org/v1 App"')
  })

  it('keeps to the groups asked for, and says so when one has no kinds', async () => {
    expect(readdirSync((await types(' --group *.other.org')).folder)).toEqual(['cloud.other.org'])
    expect(await types(' --group exmaple.org')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('exmaple.org'),
    })
  })
})
