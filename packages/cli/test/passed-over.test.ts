// What a user says and a run does not follow must not go without a word.
import { expect, onTestFinished, test, vi } from 'vitest'
import { load } from '../src/testing.ts'
import { crossweave, folderWith } from './support/cli.ts'
import { APP, compositionOf, definitionOf, NETWORK, objectOf } from './support/platform.ts'

const platform = { xr: objectOf('App'), composition: APP, include: NETWORK }
const report = { status: { atProvider: { id: 'given' } } }

test.each(['sever', 'net/vcp', 'vpc'])(
  'a status for "%s", which nothing has, fails a run that is done',
  async (key) => {
    const run = await load({ ...platform, status: { server: report, 'net/vpc': report, [key]: report } })
    await expect(run.runToReady()).rejects.toThrow(`nothing was composed under the key "${key}"`)
  },
)

test('setStatus and fail warn of such a key once, as it may come later', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const run = await load(platform)
  run.setStatus('net/vpc', report.status)
  run.setStatus('net/vcp', report.status)
  run.fail('sever', 'quota')
  await run.runToReady()
  await run.runToReady()
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"net/vcp"')], [expect.stringContaining('"sever"')]])
})

test('a misspelt option of load is refused', async () => {
  await expect(load({ ...platform, statuses: {} })).rejects.toThrow('no option "statuses". Did you mean status?')
})

test('every command says that the claim names another Composition than the one that is given', async () => {
  const cwd = folderWith({
    'claim.yaml': objectOf('Db', { compositionRef: { name: 'large' } }),
    'c.yaml': compositionOf('XDb', "add('a', 'Thing')", { name: 'small' }),
    'none.yaml': '',
  })
  const lines = ['render', 'simulate', 'graph', 'diff -o none.yaml'].map((command) => `${command} claim.yaml c.yaml`)
  for (const line of [...lines, 'check c.yaml --xr claim.yaml']) {
    const { stdout, stderr } = await crossweave(line, { cwd })
    expect(stdout + stderr, line).toMatch(/would not run the Composition "small" for this X?Db, as it names "large"/)
  }
})

test('the test kit says so of a modern XR, and not if the XR names the one that is given', async () => {
  const notes = ['other', 'net'].map(async (name) => {
    const run = await load({ xr: objectOf('Net', { crossplane: { compositionRef: { name } } }), composition: NETWORK })
    return run.unchecked
  })
  expect(await Promise.all(notes)).toEqual([[expect.stringContaining('as it names "other"')], []])
})

test.each([
  ['v0', ['error: sub: Tree is not served in example.org/v0']],
  ['v1', ['error: Tree composes itself without end', 'error: map (ConfigMap): data']],
])('check says what is wrong with an XR that composes itself in %s', async (version, expected) => {
  const body = `this.resources.sub('example.org/${version}', 'Tree').spec = {}; this.resources.map('v1', 'ConfigMap').data = { 'a b': 'c' }`
  const files = {
    'c.yaml': compositionOf('Tree', body),
    'xrd.yaml': definitionOf('Tree', { scope: 'Namespaced' }),
    'xr.yaml': objectOf('Tree'),
  }
  const { stdout } = await crossweave('check c.yaml --xr xr.yaml', { cwd: folderWith(files) })
  for (const text of expected) expect(stdout).toContain(text)
  expect(stdout).toContain('2 errors, 0 warnings')
})

test('check says so too if the Composition itself is for that version', async () => {
  const compositeTypeRef = { apiVersion: 'example.org/v0', kind: 'Tree' }
  const tree = compositionOf('Tree', "this.resources.sub('example.org/v0', 'Tree')", { compositeTypeRef })
  const cwd = folderWith({ 'c.yaml': tree, 'xrd.yaml': definitionOf('Tree', { scope: 'Namespaced' }) })
  const { findings, notes } = JSON.parse((await crossweave('check c.yaml --json', { cwd })).stdout)
  expect(findings).toMatchObject([
    { rule: 'composition', message: expect.stringContaining('not served in example.org/v0') },
  ])
  expect(notes).toEqual([expect.stringContaining('cannot be run as it is')])
})
