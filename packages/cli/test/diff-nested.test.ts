import { expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { xr } from './support/manifests.ts'
import { app, liveObjects, NET, net, PARENT } from './support/platform-diff.ts'

const SPEC = { cidr: '10.0.0.0/16', nat: true }
const live = await liveObjects(SPEC)

function diff(files, flags = '--include net.yaml --fail-on-delete') {
  const all = { 'xr.yaml': xr(SPEC), 'app.yaml': app(), 'net.yaml': net(NET), 'live.yaml': live, ...files }
  return crossweave(`diff xr.yaml app.yaml -o live.yaml ${flags}`, { cwd: folderWith(all) })
}
const json = async (files, flags = '') => JSON.parse((await diff(files, `--include net.yaml --json${flags}`)).stdout)

test('nothing changes at any level', async () => {
  expect(await diff({})).toEqual({ code: 0, stdout: 'No changes: 4 unchanged.\n', stderr: '' })
})

test("a change to the parent's spec flows down, and a deletion there counts", async () => {
  const { code, stdout, stderr } = await diff({ 'xr.yaml': xr({ cidr: '10.1.0.0/16' }) })
  expect([code, stderr]).toEqual([2, 'error: this change deletes net/nat (--fail-on-delete)\n'])
  expect(stdout).toMatchInlineSnapshot(`
    "Changed
      ~ net  Net shop-c4f0f877aa7e
          ~ spec.cidr: 10.0.0.0/16 → 10.1.0.0/16
          - spec.nat: true
          Its provider may have written a field shown as removed. To tell, save it with --show-managed-fields.

    In the nested XR net
      Changed
        ~ vpc  Vpc shop-556ac46ef2fe
            ~ spec.forProvider.cidr: 10.0.0.0/16 → 10.1.0.0/16

      Deleted
        - nat  Gateway shop-b2684ea9f38f

    0 created, 2 changed, 0 held, 1 deleted, 1 unchanged.
    "
  `)
})

test('without its Composition, it says that more may follow', async () => {
  const { code, stderr } = await diff({ 'xr.yaml': xr({ cidr: '10.1.0.0/16' }) }, '--fail-on-delete')
  expect([code, stderr]).toEqual([0, expect.stringMatching(/^note: .*nested Net "net".*--include/)])
})

test("a change to the child's status flows up", async () => {
  const { changed, children } = await json({ 'net.yaml': net(NET.replace('basic', 'gold')) })
  expect(children.net.composite.status).toEqual([{ path: 'status.tier', before: 'basic', after: 'gold' }])
  expect(changed).toMatchObject([
    { key: 'db', fields: [{ path: 'spec.forProvider.tier', before: 'basic', after: 'gold' }] },
  ])
})

test('what the parent drops until its child has caught up is deleted', async () => {
  const child = net(NET.replace("'basic'", "this.spec.nat ? 'basic' : 'gold'"))
  const parent = app(
    `${PARENT}; if (net.status.tier === (this.spec.nat ? 'basic' : 'gold')) add('cache', 'Cache').usages = false`,
  )
  const files = { 'app.yaml': parent, 'net.yaml': child, 'live.yaml': await liveObjects(SPEC, { parent, child }) }
  const { deleted } = await json({ ...files, 'xr.yaml': xr({ cidr: SPEC.cidr }) })
  expect(deleted.map(({ key }) => key)).toContain('cache')
})

test('a nested XR that is dropped takes its resources along', async () => {
  const { stderr } = await diff({ 'xr.yaml': xr({}) }, '--fail-on-delete')
  expect(stderr).toContain('deletes db, net, net/nat, net/vpc')
})

test('a new nested XR shows what it would create', async () => {
  const more = app(`${PARENT}; this.resources.second('example.org/v1', 'Net').spec = { cidr: '10.9.0.0/16' }`)
  const { children } = await json({ 'app.yaml': more })
  expect(children.second.created).toMatchObject([{ key: 'vpc', fields: [{ after: '10.9.0.0/16' }] }])
})

test('a paused nested XR is passed over, and a failing one is named', async () => {
  const paused = structuredClone(live)
  paused.find(({ kind }) => kind === 'Net').metadata.annotations['crossplane.io/paused'] = 'true'
  const failing = { 'net.yaml': net("throw new Error('broken')") }
  const pausing = app(`${PARENT}; net.metadata.annotations['crossplane.io/paused'] = 'true'`)
  expect(await diff({ ...failing, 'live.yaml': paused, 'app.yaml': pausing })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('it is paused'),
  })
  expect(await diff(failing)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/in the nested XR net: .*broken/),
  })
})

test('an XR that composes itself without end is refused', async () => {
  const { code, stderr } = await diff({
    'net.yaml': net("this.resources.again('example.org/v1', 'Net').spec = { cidr: 'a' }"),
  })
  expect([code, stderr]).toEqual([1, expect.stringContaining('Net may compose itself without end')])
})

test('a secret that the parent hands down stays masked, whatever the child makes of it', async () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key', namespace: 'team' },
    stringData: { key: 'hunter2-down' },
  }
  const read = "Base64.decode(this.requireds.key('v1', 'Secret', { namespace: 'team', name: 'key' })[0].data.key)"
  const files = {
    'secret.yaml': secret,
    'app.yaml': app(`${PARENT}; net.spec.psk = ${read}; add('echo', 'Thing', { back: net.status.loud })`),
    'net.yaml': net(
      `${NET}; add('vpn', 'Vpn', { psk: this.spec.psk, odd: this.spec.psk.slice(1, 5), plain: 'visible' }); this.status.loud = this.spec.psk.toUpperCase()`,
    ),
  }
  const text = JSON.stringify(await json(files, ' -e secret.yaml'))
  expect(text).not.toMatch(/hunter2|unte/i)
  for (const shown of ['visible', 'spec.forProvider.back', 'status.loud']) expect(text).toContain(shown)
})

test.each([
  [
    'go-templating',
    {
      apiVersion: 'gotemplating.fn.crossplane.io/v1beta1',
      kind: 'GoTemplate',
      source: 'Inline',
      inline: {
        template: `{{ $pw := .observed.resources.db.connectionDetails.pw | b64dec }}
apiVersion: cloud.example.org/v1
kind: App
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: app}}
spec: {forProvider: {a: {{ sha256sum $pw | quote }}, b: {{ upper $pw | quote }}, c: {{ trunc 4 $pw | quote }}, region: visible}}`,
      },
    },
  ],
  [
    'patch-and-transform',
    {
      apiVersion: 'pt.fn.crossplane.io/v1beta1',
      kind: 'Resources',
      resources: [
        {
          name: 'app',
          base: { apiVersion: 'cloud.example.org/v1', kind: 'App', spec: { forProvider: { region: 'visible' } } },
          patches: ['ToSha256', 'ToUpper'].map((convert) => ({
            type: 'FromEnvironmentFieldPath',
            fromFieldPath: 'pw',
            toFieldPath: `spec.forProvider.${convert}`,
            transforms: [{ type: 'string', string: { type: 'Convert', convert } }],
          })),
        },
      ],
    },
  ],
])('what %s makes of a secret is masked', async (name, input) => {
  const db = "const db = add('db', 'Database'); db.spec.writeConnectionSecretToRef = { name: 'db' }"
  const objects = await liveObjects({}, { parent: app(db) })
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'db', namespace: 'team' },
    stringData: { pw: 'hunter2-step' },
  }
  const changed = app(`${db}; this.environment.pw = db.connection.pw`)
  changed.spec.pipeline.splice(1, 0, { step: 'other', functionRef: { name: `function-${name}` }, input })
  const { stdout, stderr } = await diff({ 'xr.yaml': xr({}), 'app.yaml': changed, 'live.yaml': [...objects, secret] })
  expect(stderr).not.toContain('error')
  expect(stdout).toContain('spec.forProvider.region: visible')
  expect(stdout).toContain('(secret)')
  expect(stdout).not.toMatch(/hunt|[0-9a-f]{64}/i)
})
