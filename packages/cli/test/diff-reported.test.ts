import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { crossweave, folderWith } from './support/cli.ts'

const inCase = (name, line) => crossweave(line, { cwd: fileURLToPath(new URL(`reported/${name}`, import.meta.url)) })
const port = (file, flags = '') =>
  inCase('diff-xr-status', `diff live-xr.json ${file} --xrd xrd.yaml -o live.json --fail-on-change${flags}`)

test("a port that loses the XR's status, connection details and readiness is a change", async () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 't', namespace: 'ns' },
    stringData: { user: 'app' },
  }
  const withSecret = ` -o ${folderWith({ 'secret.yaml': secret })}`
  expect(await port('composition.yaml', withSecret)).toEqual({
    code: 0,
    stdout: 'No changes: 1 unchanged.\n',
    stderr: '',
  })
  const { code, stdout, stderr } = await port('ported.yaml', withSecret)
  expect([code, stderr]).toEqual([2, 'error: there are changes (--fail-on-change)\n'])
  expect(stdout).toBe(`XR  Thing t
  ~ Ready: True → False  and it does not come back: Unready resources: db
  - status.dbId: instance-0acd1d4a
  - connection.user: (secret)  no longer published; the Secret keeps its last value

0 created, 0 changed, 0 held, 0 deleted, 1 unchanged; changes to the XR.
`)
})

test("without the XR's Secret, it says what it could not compare", async () => {
  const { stdout, stderr } = await port('ported.yaml')
  expect(stdout).toContain('warning: the XR publishes no connection details')
  expect(stderr).toContain('note: the connection details of t were not compared: add the Secret ns/t')
})

test('a renamed key is a deletion, although the object keeps its name', async () => {
  const { code, stdout } = await inCase(
    'diff-renamed-key',
    'diff xr.yaml renamed.yaml -o live.json --fail-on-delete --json',
  )
  expect(code).toBe(2)
  expect(JSON.parse(stdout)).toMatchObject({
    deleted: [{ key: 'db', name: 'prod-db', when: 'now', recreatedAs: 'database' }],
    suggestions: [{ call: "this.resources.database.movedFrom('db')" }],
  })
})

test('a quantity that is written another way is no change', async () => {
  const result = await inCase('diff-quantities', 'diff xr.yaml composition.yaml -o observed.yaml --fail-on-change')
  expect(result).toEqual({ code: 0, stdout: 'No changes: 1 unchanged.\n', stderr: '' })
})
