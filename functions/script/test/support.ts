import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createFunction } from '@crossweave/function-script'
import { requestFromJson, responseToJson } from '@crossweave/proto/json'
import { createLogger, runHandler } from '@crossweave/runner'
import { onTestFinished } from 'vitest'

export const INPUT_TYPE = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite' }

/** A script whose first line holds `head`, and whose third is the first of `body`. */
export function script(body, head = '') {
  return `${head}\nexport default class extends BaseComposite { async compose() {\n${body}\n} }`
}

export const HEALTHY = script('this.status.name = this.metadata.name')

export function request(input, { name = 'xr', spec = {}, resources = {} } = {}) {
  const xr = { apiVersion: 'example.org/v1', kind: 'App', metadata: { name, namespace: 'default', uid: name }, spec }
  return {
    meta: { tag: name },
    observed: { composite: { resource: xr }, resources },
    input: { ...INPUT_TYPE, ...(typeof input === 'string' ? { composite: input } : input) },
  }
}

/** A function with its log lines collected. The caller closes it. */
export function open(options = {}) {
  const logs = []
  const logger = createLogger({ debug: true, stream: { write: (line) => logs.push(JSON.parse(line)) } })
  const { handler, close } = createFunction({ logger, ...options })
  const send = async (json, signal?) => {
    const response = responseToJson(await runHandler(handler, requestFromJson(json), { logger, signal }))
    const fatal = response.results?.find((result) => result.severity === 'SEVERITY_FATAL')?.message
    return { ...response, fatal, status: response.desired?.composite?.resource?.status }
  }
  return {
    logs,
    close,
    send,
    call: (input, { signal, ...xr } = {}) => send(request(input, xr), signal),
    workerPids: () => logs.flatMap((line) => line.workerPid ?? []),
  }
}

/** A function that is closed when the test ends. */
export function start(options = {}) {
  const fn = open(options)
  onTestFinished(fn.close)
  return fn
}

export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'crossweave-modules-')))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFiles(folder, files)
  return folder
}

export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), contents)
  }
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** For `expect.poll`, on a machine that is busy with other tests. */
export const PATIENTLY = { timeout: 30_000, interval: 20 }
