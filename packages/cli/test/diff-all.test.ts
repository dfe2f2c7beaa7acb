import { marked } from 'marked'
import { describe, expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'
import { app, liveObjects } from './support/platform-diff.ts'

const BODY = `
    add('db', 'Database', { size: this.spec.size, tier: 'basic', tag: 'of-' + this.metadata.name })
    if (this.spec.cache) add('cache', 'Cache')`
const CHANGED = `
    if (this.spec.size === 13) throw new Error('unlucky')
    add('db', 'Database', { size: this.spec.size, tier: this.spec.size > 5 ? 'basic' : 'gold', tag: 'of-' + this.metadata.name })`

async function liveApp(name, spec, { crossplane = {}, metadata = {} } = {}) {
  const objects = await liveObjects(spec, { name, parent: app(BODY) })
  Object.assign(objects[0].spec.crossplane, crossplane)
  Object.assign(objects[0].metadata, metadata)
  return objects
}
const alike = [...(await liveApp('a', { size: 1 })), ...(await liveApp('b', { size: 2 }))]
const diffAll = (body, live, flags = '') =>
  crossweave(`diff --all app.yaml -o live.yaml ${flags}`.trim(), {
    cwd: folderWith({ 'app.yaml': app(body), 'live.yaml': live }),
  })

test('equal changes are grouped, and every XR is accounted for', async () => {
  const revision = { compositionRevisionRef: { name: 'app-1' } }
  const selecting = (channel) => ({
    compositionUpdatePolicy: 'Automatic',
    compositionRevisionSelector: { matchLabels: { channel } },
  })
  const others = await Promise.all([
    liveApp('cached', { size: 9, cache: true }),
    liveApp('same', { size: 9 }),
    liveApp('unlucky', { size: 13 }),
    liveApp('pinned', { size: 1 }, { crossplane: { compositionUpdatePolicy: 'Manual', ...revision } }),
    liveApp('channel', { size: 1 }, { crossplane: selecting('stable') }),
    liveApp('paused', { size: 1 }, { metadata: { annotations: { 'crossplane.io/paused': 'true' } } }),
    liveApp('going', { size: 1 }, { metadata: { deletionTimestamp: '2024-01-02T00:00:00Z' } }),
    liveApp('other', { size: 1 }, { crossplane: { compositionRef: { name: 'another' } } }),
  ])
  const { code, stdout, stderr } = await diffAll(CHANGED, [...alike, ...others.flat()], '--fail-on-delete')
  expect(stdout).toMatchInlineSnapshot(`
    "Skipped
      team/channel
        it takes only revisions labelled channel=stable
      team/going
        it is being deleted
      team/paused
        it is paused
      team/pinned
        it is pinned to the revision app-1

    2 XRs change alike
      team/a, team/b

      Changed
        ~ db  Database
            ~ spec.forProvider.tier: basic → gold

    1 XR changes
      team/cached

      Deleted
        - cache  Cache cached-637dc0f5fe19

    Failed
      team/unlucky
        pipeline step "compose" returned a fatal result: script:9:38: Error: unlucky

    9 XRs: 3 changed in 2 ways, 1 unchanged, 4 skipped, 1 failed.
    "
  `)
  // A failure is graver than a deletion, as it may hide one.
  expect(code).toBe(1)
  expect(stderr).toContain(
    'error: this change deletes cache of team/cached (--fail-on-delete)\nerror: 1 of 9 XRs could not be compared\n',
  )
})

test("changes that differ only in the XR's name are one group, and JSON has each XR's own", async () => {
  const { code, stdout } = await diffAll(BODY.replace('of-', 'for-'), alike, '--json --fail-on-change')
  const { xrs, groups } = JSON.parse(stdout)
  expect(code).toBe(2)
  expect(groups).toMatchObject([
    { xrs: ['team/a', 'team/b'], diff: { changed: [{ fields: [{ before: 'of-<name>', after: 'for-<name>' }] }] } },
  ])
  expect(xrs[1]).toMatchObject({
    name: 'team/b',
    outcome: 'changed',
    diff: { changed: [{ fields: [{ path: 'spec.forProvider.tag', after: 'for-b' }] }] },
  })
})

test('with no change, the guards pass', async () => {
  expect(await diffAll(BODY, alike, '--fail-on-change')).toMatchObject({
    code: 0,
    stdout: '2 XRs: 0 changed, 2 unchanged.\n',
  })
})

test('they do not pass without the XRs, or without their resources', async () => {
  const only = (kind) => alike.filter((object) => object.kind === kind)
  expect(await diffAll(BODY, only('Database'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('hold no App'),
  })
  expect(await diffAll(BODY, only('App'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('its resources are not among'),
  })
})

describe('Markdown', () => {
  const blocksOf = (markdown) => marked.lexer(markdown).filter(({ type }) => type !== 'space')

  test("keeps users' text in code", async () => {
    const text = JSON.stringify('\n```\n````\n# big @team <img src=x> [a](http://b) \u001b[31m\r')
    const { stdout } = await diffAll(
      `${BODY}; add(${text}, 'Thing', { [${text}]: ${text} }); if (this.spec.size > 1) throw new Error(${text})`,
      alike,
      '--markdown',
    )
    const blocks = blocksOf(stdout)
    expect(blocks.filter(({ type }) => type !== 'code').map(({ text }) => text)).toEqual([
      'Composition `app`',
      '**2 XRs: 1 changed, 0 unchanged, 1 failed.**',
      'Failed',
      '1 XR changes',
    ])
    expect(blocks.filter(({ type, text }) => type === 'code' && text.includes('@team'))).toHaveLength(2)
    expect(stdout).not.toMatch(/[^\P{Cc}\n]/u)
  })

  test('fits in a comment, keeps the deletions, and says what is left out', async () => {
    const many =
      "for (let i = 0; i < 40; i++) add('n' + i, 'Thing', Object.fromEntries([...Array(20).keys()].map((j) => ['field' + j, 'é'.repeat(100) + this.spec.size])))"
    const { stdout } = await diffAll(many, alike, '--markdown')
    expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(60_000)
    expect(Buffer.byteLength(stdout)).toBeGreaterThan(50_000)
    const [, , title, deletions] = blocksOf(stdout)
    expect([title.text, deletions.text]).toEqual(['Deletes', 'db of team/a\ndb of team/b'])
    expect(stdout.match(/lines left out/g)).toHaveLength(2)
  })
})
