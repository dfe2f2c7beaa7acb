import { afterAll, describe, expect, it } from 'vitest'
import { HEALTHY, open, script, start } from './support.ts'

const fn = open({ maxMemoryMiB: 192, timeoutSeconds: 60 })
afterAll(fn.close)

const live = Object.fromEntries(
  Array.from({ length: 10 }, (_, i) => [
    `map-${i}`,
    { resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `map-${i}` } } },
  ]),
)
const COMPOSE_FOUR = "for (let i = 0; i < 4; i++) this.resources[`map-${i}`]('v1', 'ConfigMap')"

describe('S9: a script that fails while ten resources are live', () => {
  it.each([
    ['throws', "throw new Error('no more')", /no more/, /\b4:\d+/],
    ['has a syntax error', 'const = 1', /SyntaxError|Unexpected/, /\b4:\d+/],
    ['never returns', 'for (;;);', /time limit of 2 s/, /--script-timeout/],
  ])('%s', async (_, line, cause, place) => {
    const { call } = start({ timeoutSeconds: 2 })
    const [failed, meanwhile] = await Promise.all([
      call(script(`${COMPOSE_FOUR}\n${line}`), { resources: live }),
      call(HEALTHY, { name: 'meanwhile' }),
    ])
    expect(failed.fatal).toMatch(cause)
    expect(failed.fatal).toMatch(place)
    expect(meanwhile.status).toEqual({ name: 'meanwhile' })
    expect((await call(HEALTHY, { name: 'afterwards' })).status).toEqual({ name: 'afterwards' })
  })

  it('passes no state from one XR to the next', async () => {
    const counting = script('globalThis.seen = (globalThis.seen ?? 0) + 1; this.status.n = [++n, seen]', 'let n = 0')
    for (const name of ['a', 'b']) expect((await fn.call(counting, { name })).status).toEqual({ n: [1, 1] })
  })
})

describe('a fatal result names the cause, and the next call is answered, when a script', () => {
  const FS = "import fs from 'node:fs'"
  const TIMERS = "import timers from 'node:timers'"
  const PROCESS = "import { createRequire } from 'node:module'; const real = createRequire('/')('process')"
  it.each([
    ['recurses', 'const f = () => f() + 1; f()', '', /call stack/],
    ['fills the heap', 'const all = []; for (;;) all.push(new Array(1e5).fill(0.5))', '', /memory limit of 192 MiB/],
    ['fills Buffers', 'const all = []; for (;;) all.push(Buffer.alloc(1e6, 1))', '', /memory limit of 192 MiB/],
    ['makes one huge allocation', 'new Uint8Array(2e9).fill(1)', '', /memory limit of 192 MiB/],
    ['awaits what never comes', 'await new Promise(() => {})', '', /never finishes/],
    ['rejects late', "Promise.resolve().then(() => { throw new Error('late') })", '', /did not await.*late/s],
    ['rejects after I/O', "fs.promises.readFile('no-such-file')", FS, /did not await.*ENOENT/s],
    ['throws in a callback', "await new Promise(() => fs.stat('.', () => { throw new Error('cb') }))", FS, /cb/],
    ['leaves a timer', 'setInterval(() => {}, 10)', '', /timer|setInterval/],
    ['leaves a timer of node:timers', 'timers.setInterval(() => {}, 10)', TIMERS, /timer|setInterval/],
    ['exits', 'process.exit(3)', '', /exit/],
    ['exits as a native package would', 'real.exit(0)', PROCESS, /exit with code 0/],
    ['kills its process', "real.kill(real.pid, 'SIGKILL')", PROCESS, /killed by SIGKILL each time/],
    ["writes to the worker's channel", "fs.writeSync(3, 'not a frame at all')", FS, /file descriptor/],
  ])('%s', async (_, body, head, cause) => {
    expect((await fn.call(script(body, head))).fatal).toMatch(cause)
    expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
  })
})

it('does not blame a call for what an earlier one left behind', async () => {
  const leaving = "AbortSignal.timeout(200).addEventListener('abort', () => { throw new Error('stray') })"
  const { call } = start({ maxWorkers: 1 })
  await call(script(leaving))
  const { status } = await call(script('await new Promise((r) => setTimeout(r, 600)); this.status.done = true'))
  expect(status).toEqual({ done: true })
})

it('ends a script that is still awaiting at the time limit, even in process', async () => {
  const { call } = start({ isolation: 'none', timeoutSeconds: 0.2 })
  expect((await call(script('await new Promise(() => {})'))).fatal).toContain('time limit of 0.2 s')
})
