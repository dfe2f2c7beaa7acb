import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished } from 'vitest'
import { folderWith, HEALTHY, isAlive, PATIENTLY, request, script, start } from './support.ts'

const LOOP = script("this.logger.info('looping'); for (;;);")
const count = (fn, msg) => fn.logs.filter((line) => line.msg === msg).length
const living = (fn) => fn.workerPids().filter(isAlive).length

describe('the pool', () => {
  it('keeps to one worker while calls come one at a time', async () => {
    const fn = start()
    for (let i = 0; i < 30; i++) expect((await fn.call(HEALTHY, { name: `xr-${i}` })).status.name).toBe(`xr-${i}`)
    expect(fn.workerPids()).toHaveLength(1)
  })

  it('grows under load, gives each caller its own answer, and shrinks when idle', async () => {
    const fn = start({ workerIdleSeconds: 0.3 })
    const slow = script('await new Promise((r) => setTimeout(r, 150)); this.status.name = this.metadata.name')
    const names = Array.from({ length: 10 }, (_, i) => `xr-${i}`)
    const answers = await Promise.all(names.map((name) => fn.call(slow, { name })))
    expect(answers.map(({ status }) => status.name)).toEqual(names)
    expect(fn.workerPids().length).toBeGreaterThan(1)
    await expect.poll(() => living(fn), PATIENTLY).toBe(1)
    expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
  })

  it.runIf(existsSync('/proc/self/status'))('has its last worker give memory back when idle', async () => {
    const fn = start({ workerIdleSeconds: 0.3 })
    const { status } = await fn.call(
      script(
        `const all = Array.from({ length: 100 }, () => new Array(2e5).fill(0.5))
        this.status.kib = Number(/VmRSS:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1])`,
        "import { readFileSync } from 'node:fs'",
      ),
    )
    const resident = () => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${fn.workerPids()[0]}/status`, 'utf8'))[1])
    await expect.poll(resident, PATIENTLY).toBeLessThan(status.kib - 100 * 1024)
  })

  it('carries a large request after a small one, and a small one after that', async () => {
    const fn = start()
    const echo = script('this.status.size = this.spec.text.length; this.status.end = this.spec.text.slice(-300_000)')
    for (const size of [10, 12_000_000, 10]) {
      const text = '0123456789'.repeat(size / 10)
      expect((await fn.call(echo, { spec: { text } })).status).toEqual({ size, end: text.slice(-300_000) })
    }
  })

  it('answers healthy calls while more calls are stuck than the queue and the workers can hold', async () => {
    const fn = start({ maxWorkers: 4, maxWaitingScripts: 5, timeoutSeconds: 100 })
    const refusals = []
    for (let i = 0; i < 12; i++) fn.call(LOOP, { name: `stuck-${i}` }).then(({ fatal }) => refusals.push(fatal))
    expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
    expect(refusals.length).toBeGreaterThanOrEqual(5)
    expect(new Set(refusals)).toEqual(new Set([expect.stringContaining('overloaded: 5 calls already wait')]))
  })

  it('runs a call again when its worker is killed', async () => {
    const fn = start()
    const answer = fn.call(
      script("this.logger.info('begun'); await new Promise((r) => setTimeout(r, 1000)); this.status.ok = true"),
    )
    await expect.poll(() => count(fn, 'begun'), PATIENTLY).toBe(1)
    process.kill(fn.workerPids()[0], 'SIGKILL')
    expect((await answer).status).toEqual({ ok: true })
    expect(count(fn, 'begun')).toBe(2)
  })

  it('loses no call to a worker that was killed while starting or idle', async () => {
    const fn = start()
    for (let round = 0; round < 2; round++) {
      process.kill(fn.workerPids().at(-1), 'SIGKILL')
      expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
    }
  })

  it('frees the worker of a cancelled call, and never starts a cancelled one that waits', async () => {
    const fn = start({ maxWorkers: 1, timeoutSeconds: 100 })
    const cancel = new AbortController()
    const calls = [fn.call(LOOP, { signal: cancel.signal }), fn.call(LOOP, { signal: cancel.signal })]
    await expect.poll(() => count(fn, 'looping'), PATIENTLY).toBe(1)
    cancel.abort()
    for (const { fatal } of await Promise.all(calls)) expect(fatal).toBe('The call was cancelled')
    expect((await fn.call(HEALTHY)).status).toEqual({ name: 'xr' })
    expect(count(fn, 'looping')).toBe(1)
    expect(living(fn)).toBe(1)
  })

  it('fails its calls and ends its workers when it is closed', async () => {
    const fn = start()
    const stuck = fn.call(LOOP)
    await expect.poll(() => count(fn, 'looping'), PATIENTLY).toBe(1)
    await fn.close()
    expect(living(fn)).toBe(0)
    expect((await stuck).fatal).toContain('closed')
    expect((await fn.call(HEALTHY)).fatal).toContain('closed')
  })

  it("logs a script's messages and output, within a bound", async () => {
    const fn = start()
    const body = `
      this.logger.debug('quiet'); this.logger.warn('loud'); fs.writeSync(1, 'raw\\n')
      for (let i = 0; i < 1000; i++) this.logger.info('x'.repeat(100_000))
      this.status.ok = true`
    expect((await fn.call(script(body, "import fs from 'node:fs'"))).status).toEqual({ ok: true })
    await expect.poll(() => count(fn, 'raw'), PATIENTLY).toBe(1)
    expect(fn.logs).toContainEqual(expect.objectContaining({ level: 'debug', msg: 'quiet' }))
    expect(fn.logs).toContainEqual(expect.objectContaining({ level: 'warn', msg: 'loud' }))
    expect(count(fn, 'The script logged too much; the rest is left out')).toBe(1)
    expect(JSON.stringify(fn.logs).length).toBeLessThan(5e6)
  })
})

describe('a process that uses the pool', () => {
  function runParent(composite, prelude = '') {
    const code = `
      import { createFunction } from '@crossweave/function-script'
      import { requestFromJson, responseToJson } from '@crossweave/proto/json'
      import { createLogger, runHandler } from '@crossweave/runner'
      ${prelude}
      const logger = createLogger({ debug: true })
      const { handler } = createFunction({ logger, timeoutSeconds: 100 })
      const bytes = await runHandler(handler, requestFromJson(${JSON.stringify(request(composite))}), { logger })
      console.log(JSON.stringify(responseToJson(bytes)))`
    const child = spawn(process.execPath, ['--input-type=module', '-e', code], { cwd: import.meta.dirname })
    onTestFinished(() => child.kill('SIGKILL'))
    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text))
    return { child, output, workerPid: () => Number(/"workerPid":(\d+)/.exec(output.stderr)[1]) }
  }

  // An orphan stays a zombie for as long as init does not reap it.
  function isRunning(pid) {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
    } catch {
      return isAlive(pid)
    }
  }

  it('ends without close(), and has its stdout to itself', async () => {
    const noisy = script(
      "console.log('noise'); fs.writeSync(1, 'noise'); this.status.ok = true",
      "import fs from 'node:fs'",
    )
    const { child, output, workerPid } = runParent(noisy)
    expect(await once(child, 'close')).toEqual([0, null])
    expect(JSON.parse(output.stdout).desired.composite.resource.status).toEqual({ ok: true })
    await expect.poll(() => isRunning(workerPid()), PATIENTLY).toBe(false)
  })

  it('takes a looping worker with it, even when it is killed outright', async () => {
    const { child, output, workerPid } = runParent(LOOP)
    await expect.poll(() => output.stderr, PATIENTLY).toContain('looping')
    child.kill('SIGKILL')
    await expect.poll(() => isRunning(workerPid()), PATIENTLY).toBe(false)
  })

  it('is told why when no worker can start', async () => {
    const broken = join(folderWith({ 'broken.cjs': "console.error('broken install'); process.exit(1)" }), 'broken.cjs')
    const { child, output } = runParent(HEALTHY, `process.env.NODE_OPTIONS = ${JSON.stringify(`--require ${broken}`)}`)
    await once(child, 'close')
    expect(output.stdout).toContain('cannot start a process to run the script: broken install')
  })
})
