import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { composition, script } from '../../packages/cli/test/support/manifests.ts'
import { type ApiServer, apiServerMissing, startApiServer } from '../support/api-server.ts'
import { define, letUserRead, plant, READY, runAsUser, THING, type } from './live-objects.ts'

const APP = type('App')
const OLD = `const db = add('db', 'Thing', { size: this.spec.size })
    this.status.tier = db.status.atProvider.tier`

describe.skipIf(apiServerMissing)('compare against an API server', () => {
  let server: ApiServer
  const compareWith = async (body) => {
    const files = { 'old.yaml': composition(script(OLD)), 'new.yaml': composition(script(body)) }
    const { code, stdout, stderr } = await runAsUser(server, 'compare old.yaml new.yaml --json', files)
    return { code, ...(stdout ? JSON.parse(stdout) : expect.fail(stderr)) }
  }

  beforeAll(async () => {
    server = await startApiServer()
    const { kube } = server
    for (const kind of [APP, THING]) await define(kube, kind, 'Namespaced')
    await kube.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'team' } })
    // The user could not write if it tried.
    await letUserRead(server, [{ apiGroups: ['*'], resources: ['*'], verbs: ['get', 'list'] }])
    for (const [name, size, tier, uses] of [
      ['small', 10, 'free', 'app'],
      ['big', 7341, 'legacy', 'app'],
      ['other', 7341, 'legacy', 'another'],
    ]) {
      const db = { ...THING, spec: { forProvider: { size } }, status: { conditions: READY, atProvider: { tier } } }
      const spec = { size, crossplane: { compositionRef: { name: uses } } }
      await plant(kube, {
        ...APP,
        metadata: { name, namespace: 'team' },
        spec,
        status: { tier, conditions: READY },
        resources: { db },
      })
    }
  })
  afterAll(() => server?.stop())

  it('compares on each XR that uses the old Composition', async () => {
    expect(await compareWith(OLD.replace('const db', 'let db'))).toMatchObject({ code: 0, liveXrs: 2, compared: 2 })
  })

  it('finds what only the real status of one of them brings out', async () => {
    const { code, counterexamples } = await compareWith(`${OLD}.replace('legacy', 'paid')`)
    expect(code).toBe(2)
    expect(counterexamples).toMatchObject([
      { live: 'team/big', differences: [{ path: ['status', 'tier'], before: 'legacy', after: 'paid' }] },
    ])
  })

  it('does not pass where a live XR could not be compared', async () => {
    const failing = composition(script(`if (this.spec.size > 100) throw new Error('too big')\n${OLD}`))
    const { code, stdout } = await runAsUser(server, 'compare old.yaml old.yaml', { 'old.yaml': failing })
    expect([code, stdout]).toEqual([1, expect.stringMatching(/team\/big: both fail.*too big/)])
  })
})
