import { listConversions, listNodeModule, objectOf, Realm, raw } from '@crossweave/tracking'
import * as api from '../index.ts'
import { lazy } from '../lazy.ts'
import { HARMLESS, method } from '../members/hosts.ts'
import { log } from '../members/logger.ts'
import type { Members } from '../members/members.ts'
import type { Pass } from '../pass.ts'
import type { Timers } from './timers.ts'

/** The globals that belong to one pass. */
interface Running {
  timers: Timers
  console(): object
  process(): object
}

const TIMERS = 'setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask'.split(' ')
const FROM_NODE = `Buffer URL URLSearchParams TextEncoder TextDecoder structuredClone atob btoa performance fetch
  Headers Request Response FormData Blob AbortController AbortSignal Event EventTarget DOMException ReadableStream
  WritableStream TransformStream`.split(/\s+/)
const MAX_IDLE = 4

const API = Object.freeze({ ...api })
Object.values(API).forEach(Object.freeze)
for (const [name, helper] of Object.entries<object>(API)) {
  if (!['BaseComposite', 'known', 'nonEmpty'].includes(name)) listConversions(helper, ...Object.values(helper))
}

const idle: Scope[] = []

/** A realm with a script's globals. It serves one pass at a time, and is thrown away once a script has changed it. */
export class Scope {
  readonly realm = new Realm()
  #running: Running | undefined
  readonly #matchNothing = this.realm.run('((empty) => () => empty.test(""))(/(?:)/)') as () => void

  private constructor() {
    const { global } = this.realm
    const define = (name: string, get: () => unknown) => {
      const set = (value: unknown) => Object.defineProperty(global, name, { value, writable: true })
      Object.defineProperty(global, name, { get, set, configurable: true })
    }
    Object.assign(global, API, { global })
    // Node loads many of these on first use.
    for (const name of FROM_NODE) define(name, () => Reflect.get(globalThis, name))
    define('crypto', () => {
      listConversions(crypto.randomUUID)
      return crypto
    })
    for (const name of TIMERS) define(name, () => this.#running?.timers.global(name))
    define('console', () => this.#running?.console())
    define('process', () => this.#running?.process())
  }

  static take(): Scope {
    return idle.pop() ?? new Scope()
  }

  start({ pass, logger }: Members, timers: Timers, fail: (error: unknown) => void): void {
    this.#running = { timers, console: logger, process: lazy(() => processOf(pass, timers, fail)) }
  }

  release(): void {
    this.#running = undefined
    // RegExp.$1 and its kin would still hold the last match.
    this.#matchNothing()
    if (!this.realm.dirty && idle.length < MAX_IDLE) idle.push(this)
  }

  /** The modules that a script gets in place of, or besides, Node's own. */
  provided(specifier: string): object | undefined {
    if (specifier === '@crossweave/composite') return API
    if (specifier === '@crossweave/composite/globals') return NOTHING
    const name = specifier.replace(/^node:/, '')
    return name === 'process' || name === 'console' ? this.realm.global[name] : undefined
  }
}

function builtinModule(name: string): object | undefined {
  const module = process.getBuiltinModule(name)
  if (module !== undefined) listNodeModule(name, module as Record<string, unknown>)
  return module
}

const NOTHING = Object.freeze({})

/** Enough of `process` for libraries, with nothing that reaches the next XR. */
function processOf(pass: Pass, timers: Timers, fail: (error: unknown) => void): object {
  const { platform, arch, version, versions, env } = process
  const stream = (level: 'info' | 'warn') =>
    objectOf(pass.t, [['write', method(pass, ([text]) => log(pass, level, [text]), HARMLESS)]])
  const exit = method(pass, ([code]) => {
    const error = new Error(`the script called process.exit(${raw(code) ?? ''})`)
    fail(error)
    throw error
  })
  return Object.assign(
    pass.t.realm.import({ platform, arch, version, versions, env: { ...env }, argv: [] }) as object,
    {
      exit,
      abort: exit,
      nextTick: timers.global('nextTick'),
      cwd: () => process.cwd(),
      hrtime: process.hrtime,
      getBuiltinModule: builtinModule,
      emitWarning: method(pass, ([warning]) => log(pass, 'warn', [warning]), HARMLESS),
      stdout: stream('info'),
      stderr: stream('warn'),
    },
  )
}
