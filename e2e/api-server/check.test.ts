import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { crossweave, folderWith } from '../../packages/cli/test/support/cli.ts'
import { composition, script, xr } from '../../packages/cli/test/support/manifests.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { eventually } from '../support/eventually.ts'
import { openCrd } from '../support/kube.ts'
import { letUserRead, runAsUser, THING } from './live-objects.ts'

const object = (properties) => ({ type: 'object', properties })

function thingWith(forProvider) {
  const crd = openCrd(THING, 'Namespaced')
  crd.spec.versions[0].schema = { openAPIV3Schema: object({ spec: object({ forProvider: object(forProvider) }) }) }
  return crd
}

const filesOf = (body) => ({ 'c.yaml': composition(script(body)), 'xr.yaml': xr() })
const messagesIn = ({ stdout, stderr }) =>
  stdout ? JSON.parse(stdout).findings.map(({ message }) => message) : [stderr]
const CHECK = 'check c.yaml --xr xr.yaml --json'

describe.skipIf(apiServerMissing)("check with a cluster's schemas", () => {
  let server: ApiServer
  const WRONG = filesOf(`
    this.resources.a('cloud.example.org/v1', 'Thing').spec.forProvider = { regoin: 'eu' }
    add('b', 'Thing', { size: 'huge' })`)
  const FINDINGS = [
    expect.stringMatching(/regoin.*Did you mean region/),
    expect.stringMatching(/size must be one of small/),
  ]

  beforeAll(async () => {
    server = await startApiServer()
    await server.kube.define(thingWith({ region: { type: 'string' }, size: { type: 'string', enum: ['small'] } }))
    // Every user may read OpenAPI, and this one nothing else.
    await letUserRead(server, [])
    await eventually(async () => expect(await documentOf()).toHaveProperty('components.schemas'))
  })
  afterAll(() => server?.stop())
  const documentOf = () => server.kube.send('GET', '/openapi/v3/apis/cloud.example.org/v1')

  it('finds mistakes in a kind that only the cluster knows', async () => {
    expect(messagesIn(await runAsUser(server, CHECK, WRONG))).toEqual(FINDINGS)
    expect(messagesIn(await crossweave(CHECK, { cwd: folderWith(WRONG) }))).toEqual([])
  })

  it('finds the same with the saved document', async () => {
    const cwd = folderWith({ ...WRONG, 'schemas/cloud.json': JSON.stringify(await documentOf()) })
    expect(messagesIn(await crossweave(`${CHECK} --required-schemas schemas`, { cwd }))).toEqual(FINDINGS)
  })

  it('goes by a CRD that is given, which may be newer', async () => {
    const crd = thingWith({ regoin: { type: 'string' }, size: { type: 'string' } })
    expect(messagesIn(await runAsUser(server, `${CHECK} --crd crd.yaml`, { ...WRONG, 'crd.yaml': crd }))).toEqual([])
  })

  it('types and checks built-in kinds as that cluster has them', async () => {
    const files = filesOf(`
      const labels = { app: 'a' }
      this.resources.app('apps/v1', 'Deployment').spec = {
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a', resources: { limits: { cpu: 1 } } }] } },
      }
      this.resources.map('v1', 'ConfigMap').dta = { a: 'b' }`)
    expect(messagesIn(await runAsUser(server, CHECK, files))).toEqual([expect.stringMatching(/dta.*Did you mean data/)])
  })
})
