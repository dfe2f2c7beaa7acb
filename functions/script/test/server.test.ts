import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { connect } from '@crossweave/runner'
import { expect, it, onTestFinished } from 'vitest'
import { startFunction } from '../../../e2e/support/function-process.ts'
import { folderWith, HEALTHY, isAlive, request, script } from './support.ts'

async function serve(options) {
  const server = await startFunction('script', options)
  const client = connect(server.target)
  onTestFinished(async () => {
    client.close()
    await server.stop('SIGKILL')
  })
  const call = async (input, xr?) => responseToJson(await client.run(requestFromJson(request(input, xr))))
  return { ...server, call }
}

it('takes its settings from flags and from the environment, and leaves no worker after SIGTERM', async () => {
  const { call, stop, logs } = await serve({
    args: ['--debug', '--module-path', folderWith({ 'app.ts': HEALTHY }), '--script-timeout', '2'],
    env: { CROSSWEAVE_ALLOW_INLINED: 'true' },
  })
  const { desired } = await call({ inlined: 'code' }, { spec: { code: 'app#default' } })
  expect(desired.composite.resource.status).toEqual({ name: 'xr' })
  expect((await call(script('for (;;);'))).results[0].message).toContain('time limit of 2 s')
  expect(await stop()).toBe(0)
  expect(logs.flatMap((line) => line.workerPid ?? []).map(isAlive)).toEqual([false, false])
})

it('keeps gRPC out of the workers, and the compiler and the Kubernetes client out of the server', async () => {
  const folder = folderWith({
    'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url)",
    'hooks.mjs': `
      import { appendFileSync } from 'node:fs'
      export function load(url, context, next) {
        appendFileSync(new URL(process.pid + '.log', import.meta.url), url + '\\n')
        return next(url, context)
      }`,
  })
  const env = { NODE_OPTIONS: `--import ${join(folder, 'register.mjs')}` }
  const { call, child } = await serve({ env })
  const composite = script(
    "this.status.http2 = createRequire('/')('process').moduleLoadList.includes('NativeModule http2')",
    "import { createRequire } from 'node:module'",
  )
  const { desired } = await call({ composite, parameters: { a: 1 } })
  expect(desired.composite.resource.status).toEqual({ http2: false })
  const urls = readFileSync(join(folder, `${child.pid}.log`), 'utf8')
  expect(['/compiler/', 'grpc-js', '/kubernetes/'].filter((name) => urls.includes(name))).toEqual(['grpc-js'])
})

it.each([
  [['--module-path', 'no-such-folder'], 'The module path no-such-folder is not a folder'],
  [['--max-script-memory', '5'], '--max-script-memory must be a whole number of 128 or more'],
])('does not start with %j', (args, message) => {
  const main = join(import.meta.dirname, '../dist/main.js')
  const local = ['--insecure', '--address=127.0.0.1:0', '--metrics-address=']
  const { status, stderr } = spawnSync(process.execPath, [main, ...local, ...args], { encoding: 'utf8' })
  expect(status).not.toBe(0)
  expect(stderr).toContain(message)
})
