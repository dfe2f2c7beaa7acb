import { expect, test } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { CHAIN, composition, script, usages, xr } from './support/manifests.ts'

const before = { xr: xr({ cidr: '10.0.0.0/16', size: 'small' }), composition: composition(script(CHAIN), usages) }

async function diff(changed, flags = '') {
  const run = await load(before)
  await run.runToReady()
  const files = {
    'xr.yaml': before.xr,
    'composition.yaml': before.composition,
    'live.yaml': Object.values(run.resources),
  }
  return crossweave(`diff xr.yaml composition.yaml -o live.yaml ${flags}`.trim(), {
    cwd: folderWith({ ...files, ...changed }),
  })
}

test('nothing is reported when nothing changes', async () => {
  expect(await diff({}, '--fail-on-delete')).toEqual({ code: 0, stdout: 'No changes: 3 unchanged.\n', stderr: '' })
})

test('created, changed, held and deleted are kept apart', async () => {
  const body = `${CHAIN.replace(/const db = .*/s, '')}
    const cache = add('cache', 'Cache', { authToken: 'hunter2' })
    add('alarm', 'Alarm', { target: cache.status.atProvider.arn })`
  const { code, stdout } = await diff({
    'xr.yaml': xr({ cidr: '10.1.0.0/16' }),
    'composition.yaml': composition(script(body), usages),
  })
  expect(code).toBe(0)
  expect(stdout).toMatchInlineSnapshot(`
    "Created
      + cache  Cache shop-684dd046da35
          + spec.forProvider.authToken: (secret)
      + Usage alarm uses cache  once both exist

    Changed
      ~ network  Network shop-0736affe21a6
          ~ spec.forProvider.cidr: 10.0.0.0/16 → 10.1.0.0/16

    Held
      · alarm  Alarm
          waits for cache status.atProvider.arn

    Deleted
      - db  Database shop-9a5faa97e38d
      - 1 Usage

    1 created, 1 changed, 1 held, 1 deleted, 1 unchanged.
    "
  `)
})

test('--fail-on-delete sees deletions that Usages put off to later reconciles', async () => {
  const { code, stdout, stderr } = await diff(
    { 'composition.yaml': composition(script(''), usages) },
    '--fail-on-delete --json',
  )
  const deleted = JSON.parse(stdout).deleted.filter(({ usage }) => !usage)
  expect(Object.fromEntries(deleted.map(({ key, when }) => [key, when]))).toEqual({
    db: 'now',
    subnet: 'later',
    network: 'later',
  })
  expect([code, stderr]).toEqual([2, 'error: this change deletes db, network, subnet (--fail-on-delete)\n'])
})

test('with nothing to compare with, it fails and does not pass', async () => {
  const { code, stderr } = await crossweave('diff xr.yaml composition.yaml --fail-on-delete')
  expect([code, stderr]).toEqual([1, expect.stringContaining('--observed-resources or --kube-context')])
  expect(await diff({ 'live.yaml': '' }, '--fail-on-delete')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no objects'),
  })
})

test("a script's values are masked by where they came from, in any step", async () => {
  const pem = '-----BEGIN KEY-----\nMIIBszCCAVmgAwIBAgIUX1\n-----END KEY-----\n'
  const stringData = { pem, json: '{"db":{"word":"hunter2-json"}}', tier: 'premium' }
  const first = `const { data } = this.requireds.shared('v1', 'Secret', { namespace: 'team', name: 'shared' })[0]
    add('app', 'App', {
      values: Yaml.stringify({ key: Base64.decode(data.pem) }),
      parsed: Json.parse(Base64.decode(data.json)).db.word,
      plan: 'premium',
    })`
  const second = "add('copy', 'App', { upper: this.resources.app.spec.forProvider.parsed.toUpperCase() })"
  const { stdout } = await diff(
    {
      'composition.yaml': composition(script(first), script(second, 'more')),
      'shared.yaml': { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'shared', namespace: 'team' }, stringData },
    },
    '-e shared.yaml',
  )
  for (const field of ['values', 'parsed', 'upper']) expect(stdout).toContain(`spec.forProvider.${field}: (secret)`)
  expect(stdout).toContain('spec.forProvider.plan: premium')
  expect(stdout).not.toMatch(/MIIB|hunter2/i)
})
