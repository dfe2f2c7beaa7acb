import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { decodeResponse, encodeRequest } from '@crossweave/proto'
import { connect } from '@crossweave/runner'
import { Command } from 'commander'
import { expect, onTestFinished, test } from 'vitest'
import { commands } from '../src/registry.ts'
import { bin, crossweave, folderWith, root } from './support/cli.ts'
import { script, xr } from './support/manifests.ts'

async function defined(name) {
  const command = new Command(name)
  await (await commands[name].load()).define(command)
  return command
}

test.each(Object.keys(commands))('the help of %s has an example', async (name) => {
  let help = ''
  ;(await defined(name)).configureOutput({ writeOut: (text) => (help += text) }).outputHelp()
  expect(help).toMatch(new RegExp(`Examples?:\\n  crossweave ${name}`))
})

const DOCUMENTED = ['render', 'simulate', 'graph', 'diff', 'explain', 'call']

test.each(DOCUMENTED)('the manual has every flag of %s', async (name) => {
  const manual = ['cli', 'review'].map((page) => readFileSync(join(root, `docs/${page}.md`), 'utf8')).join()
  expect(
    (await defined(name)).options.map(({ long, short }) => long ?? short).filter((flag) => !manual.includes(flag)),
  ).toEqual([])
})

test('a misspelt command gets the likely one', async () => {
  expect(await crossweave('simulat')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Did you mean simulate?'),
  })
})

const request = (body, tag) => ({
  meta: { tag },
  observed: { composite: { resource: xr() } },
  input: script(body).input,
})

test('call prints a line for each request, fatal or not', async () => {
  const cwd = folderWith({
    'a.json': JSON.stringify(request(`add('a', 'Thing')`, 'one')),
    'b.yaml': [request(`throw new Error('no')`, 'two'), request('', 'three')],
  })
  const { code, stdout } = await crossweave('call script a.json b.yaml', { cwd })
  expect(code).toBe(0)
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { meta: { tag: 'one' }, desired: { resources: { a: { resource: { kind: 'Thing' } } } } },
    { meta: { tag: 'two' }, results: [{ severity: 'SEVERITY_FATAL' }] },
    { meta: { tag: 'three' } },
  ])
})

test('call names the line of a field that no request has, and answers nothing', async () => {
  const cwd = folderWith({
    'good.json': '{}',
    'bad.yaml': 'meta: {tag: a}\nobserved:\n  resources:\n    a:\n      resorce: {}',
  })
  const result = await crossweave('call usages good.json bad.yaml', { cwd })
  expect(result).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(/^error: bad.yaml:5:7: .*"resorce"/) })
})

test('serve answers over gRPC, and stops on SIGTERM', async () => {
  const flags = ['--insecure', '--address', '127.0.0.1:0', '--metrics-address', '']
  const child = spawn(process.execPath, [bin, 'serve', 'usages', ...flags])
  onTestFinished(() => void child.kill('SIGKILL'))
  const [line] = await once(createInterface(child.stderr), 'line')
  const client = connect(`127.0.0.1:${JSON.parse(line).port}`)
  expect(decodeResponse(await client.run(encodeRequest({ tag: 'hello' }))).tag).toBe('hello')
  client.close()
  child.kill('SIGTERM')
  expect(await once(child, 'exit')).toEqual([0, null])
})
