import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { responseTo, serve } from '@crossweave/runner'
import { expect, onTestFinished, test, vi } from 'vitest'
import { realProgram, WITHOUT_REAL } from '../../stand-ins/test/real/function.ts'
import { bin, crossweave, documents, folderWith, root, run } from './support/cli.ts'
import { composition, xr } from './support/manifests.ts'

const PROGRAM = `"${process.execPath}" "${join(import.meta.dirname, 'support/function-program.mjs')}" "$@"`
const RENDER = 'render xr.yaml composition.yaml'
const PATIENTLY = { timeout: 60_000, interval: 50 }

const step = (name, input = {}) => ({ step: `run-${name}`, functionRef: { name }, input })
const ready = { step: 'ready', functionRef: { name: 'function-auto-ready' } }

/** `one` is the function's own process, and `two` a script that has it for a child. */
function project(steps, programs = {}) {
  const scripts = { one: `exec ${PROGRAM}`, two: `${PROGRAM}\nexit`, ...programs }
  const files = Object.fromEntries(Object.entries(scripts).map(([name, body]) => [name, `#!/bin/sh\n${body}\n`]))
  const cwd = folderWith({ 'xr.yaml': xr(), 'composition.yaml': composition(...steps), ...files })
  for (const name of Object.keys(scripts)) chmodSync(join(cwd, name), 0o755)
  const linesOf = (name) =>
    existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8').trim().split('\n') : []
  return {
    cwd,
    calls: () => linesOf('calls'),
    started: () => linesOf('pids'),
    alive: () => linesOf('pids').filter(isAlive),
  }
}

/** One that has ended and that nobody has reaped yet does not count. */
function isAlive(pid) {
  try {
    process.kill(Number(pid), 0)
    return !existsSync('/proc/self') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

test('two executables serve at once, each started once, and are stopped', async () => {
  const { cwd, started, alive } = project([step('a', { key: 'x' }), step('b', { key: 'y' }), ready])
  const args = 'simulate xr.yaml composition.yaml --function a=./one --function run-b=two'
  const { code, stdout, stderr } = await crossweave(args, { cwd })
  expect([code, stdout]).toEqual([0, expect.stringContaining('with 2 resources')])
  expect(stderr).toBe('note: stand-ins ran in place of the real functions: step "ready" (function-auto-ready)\n')
  expect([started().length, alive()]).toEqual([2, []])
})

test.each([
  ['a fatal result', 'fail', 'returned a fatal result: out of luck'],
  ['a crash', 'crash', /it stopped answering\. It printed:.*panic: nil map/s],
])('after %s the executable is stopped', async (_, does, message) => {
  const { cwd, started, alive } = project([step('a', { does })])
  const { code, stderr } = await crossweave(`${RENDER} --function a=./two`, { cwd })
  expect(stderr).toMatch(message)
  expect([code, started().length, alive()]).toEqual([1, 1, []])
})

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('it ends when the command gets %s', async (signal) => {
  const { cwd, calls, alive } = project([step('a', { does: 'hang' })])
  const command = spawn(process.execPath, [bin, ...RENDER.split(' '), '--function', 'a=./two'], {
    cwd,
    stdio: 'ignore',
  })
  onTestFinished(() => void command.kill('SIGKILL'))
  await vi.waitFor(() => expect(calls()).toHaveLength(1), PATIENTLY)
  expect(alive()).toHaveLength(1)
  command.kill(signal)
  await once(command, 'exit')
  await vi.waitFor(() => expect(alive()).toEqual([]), PATIENTLY)
})

test('one that never serves is reported, and stopped even if it ignores SIGTERM', async () => {
  const programs = {
    quits: 'echo "unknown flag $1" >&2; exit 3',
    deaf: `trap '' TERM; echo $$ >> pids; exec sleep 100`,
  }
  const { cwd, started, alive } = project([step('a')], programs)
  const quits = await crossweave(`${RENDER} --function a=./quits`, { cwd })
  expect(quits.stderr).toContain('it exited with 3 before serving. It printed:\n  unknown flag --insecure\n')
  const deaf = await crossweave(`${RENDER} --function a=./deaf --timeout 8s`, { cwd })
  expect(deaf.stderr).toContain('did not answer within 8 s')
  expect([quits.code, deaf.code, started().length, alive()]).toEqual([1, 1, 1, []])
})

test('an address takes the place of a stand-in, and a name that no step has is warned of', async () => {
  const handler = (request) => ({ ...responseTo(request), context: { real: true } })
  const server = await serve(handler, { insecure: true, address: '127.0.0.1:0', metricsAddress: '' })
  onTestFinished(() => server.close())
  const { cwd } = project([ready])
  const real = await crossweave(`${RENDER} -c --function function-auto-ready=127.0.0.1:${server.port}`, { cwd })
  expect([documents(real.stdout).at(-1).fields, real.stderr]).toEqual([{ real: true }, ''])
  const misspelt = await crossweave(`${RENDER} --function auto-redy=127.0.0.1:${server.port}`, { cwd })
  expect(misspelt.stderr).toContain('warning: --function auto-redy was not used')
})

test('the test kit starts an executable, which neither outlives its process nor keeps it alive', async () => {
  const { cwd, started, alive } = project([step('a'), ready])
  const source = `const { load } = await import(${JSON.stringify(join(root, 'packages/cli/dist/testing.js'))})
    const simulation = await load({ xr: 'xr.yaml', composition: 'composition.yaml', functionTargets: { a: './two' } })
    await simulation.settle()
    console.log(Object.keys(simulation.resources).join())`
  const { code, stdout } = await run(process.execPath, ['--input-type=module', '--eval', source], { cwd })
  expect([code, stdout, started().length]).toEqual([0, 'made\n', 1])
  await vi.waitFor(() => expect(alive()).toEqual([]), PATIENTLY)
})

test('check runs a step whose function it is given', async () => {
  const { cwd, alive } = project([step('a', { does: 'fail' })])
  const without = await crossweave('check composition.yaml --xr xr.yaml', { cwd })
  expect([without.code, without.stdout]).toEqual([
    0,
    expect.stringContaining('step run-a of composition.yaml was not run'),
  ])
  const given = await crossweave('check composition.yaml --xr xr.yaml --function a=./one', { cwd })
  expect([given.code, given.stdout, alive()]).toEqual([1, expect.stringContaining('out of luck'), []])
})

test.each([
  ['a', 'Write it as NAME=TARGET'],
  ['a=', '"" is neither host:port nor the path of a file'],
  ['a=./missing', '"./missing" is neither host:port nor the path of a file'],
  ['a=.', 'neither host:port nor the path of a file'],
  ['a=xr.yaml', 'xr.yaml is not executable'],
  ['a=localhost:70000', 'no port between 1 and 65535'],
  ['a=./one --function a=./two', 'a has a target already'],
])('--function %s is refused', async (flag, message) => {
  const { cwd, started } = project([step('a')])
  const { code, stderr } = await crossweave(`${RENDER} --function ${flag}`, { cwd })
  expect([code, stderr, started()]).toEqual([1, expect.stringContaining(message), []])
})

test('two real Go functions run at once, though both want one port for metrics', async ({ skip }) => {
  const names = ['function-patch-and-transform', 'function-auto-ready']
  if (!names.every(realProgram)) skip(WITHOUT_REAL)
  const resources = [{ name: 'c', base: { apiVersion: 'v1', kind: 'ConfigMap' } }]
  const { cwd } = project([
    step(names[0], { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources }),
    ready,
  ])
  const flags = names.flatMap((name) => ['--function', `${name}=${realProgram(name)}`])
  const { code, stdout, stderr } = await crossweave(['simulate', 'xr.yaml', 'composition.yaml', ...flags], { cwd })
  expect([code, stdout, stderr]).toEqual([0, expect.stringContaining('Ready after 2 rounds'), ''])
})
