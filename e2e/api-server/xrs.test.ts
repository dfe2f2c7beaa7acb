// Every XR that `explore` and `compare` make must be one that a real API server takes.
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { XrSpace } from '../../packages/explore/dist/index.js'
import { HARD, xrdWith } from '../../packages/explore/test/xrs/definitions.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { eventually } from '../support/eventually.ts'

const RANDOM = 60

describe.skipIf(apiServerMissing)('an API server and generated XRs', () => {
  let server: ApiServer
  beforeAll(async () => {
    server = await startApiServer()
  })
  afterAll(() => server?.stop())

  it.each(Object.entries(HARD))('accepts every XR and edit with %s', async (name, { schema }) => {
    const group = `${name}.example.org`
    const xrd = xrdWith(schema, { group })
    const { names, versions } = xrd.value.spec
    await server.kube.send('POST', '/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `things.${group}` },
      spec: {
        group,
        names,
        scope: 'Namespaced',
        versions: [{ name: 'v1', served: true, storage: true, schema: versions[0].schema }],
      },
    })
    const things = `/apis/${group}/v1/namespaces/default/things`
    await eventually(() => server.kube.send('GET', things))
    const refused: string[] = []
    const send = (method, path, xr) =>
      server.kube
        .send(method, `${path}?dryRun=All&fieldValidation=Strict`, xr)
        .catch((error) => refused.push(`${JSON.stringify(xr.spec)}: ${error.message}`))

    const space = new XrSpace({ xrd, compositions: [] })
    const count = space.planned.length + RANDOM
    const all = Array.from({ length: count }, (_, index) => space.caseAt(index, 1).xr)
    for (const xr of [...all, ...space.smaller(all[1])]) await send('POST', things, xr)
    const { metadata } = await server.kube.send('POST', things, all[1])
    const edits = space.edits(all[1])
    for (const edited of edits) await send('PUT', `${things}/${metadata.name}`, { ...edited, metadata })

    expect(refused).toEqual([])
    expect(Math.min(space.planned.length, edits.length)).toBeGreaterThan(3)
  })
})
