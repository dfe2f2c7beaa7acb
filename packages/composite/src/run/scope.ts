import { Realm, raw } from '@crossweave/tracking'
import { memberOf } from '../base-composite.ts'
import * as api from '../index.ts'
import { method, objectOf } from '../members/hosts.ts'
import { log } from '../members/logger.ts'
import type { Pass } from '../pass.ts'
import type { Timers } from './timers.ts'

/** What a running script's globals belong to. */
export interface Running {
  pass: Pass
  timers: Timers
  fail(error: unknown): void
}

const TIMERS = 'setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask'.split(' ')
const FROM_NODE = `Buffer URL URLSearchParams TextEncoder TextDecoder structuredClone atob btoa crypto performance fetch
  Headers Request Response FormData Blob AbortController AbortSignal Event EventTarget DOMException ReadableStream
  WritableStream TransformStream`.split(/\s+/)
const MAX_IDLE = 4

const API = Object.freeze({ ...api })
Object.values(API).forEach(Object.freeze)

const idle: Scope[] = []

/** A realm with a script's globals. It serves one pass at a time, and is thrown away once a script has changed it. */
export class Scope {
  readonly realm = new Realm()
  running: Running | undefined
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
    for (const name of TIMERS) define(name, () => this.#once(name, ({ timers }) => timers.global(name)))
    define('console', () => this.running && memberOf(this.running.pass, 'logger'))
    define('process', () => this.#once('process', processOf))
  }

  static take(): Scope {
    return idle.pop() ?? new Scope()
  }

  release(): void {
    this.running = undefined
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

  #once(name: string, create: (running: Running) => unknown): unknown {
    const { running } = this
    return running?.pass.once(`global.${name}`, () => create(running))
  }
}

const NOTHING = Object.freeze({})

/** Enough of `process` for libraries, with nothing that reaches the next XR. */
function processOf({ pass, timers, fail }: Running): object {
  const { platform, arch, version, versions, env } = process
  const stream = (level: 'info' | 'warn') =>
    objectOf(pass, [['write', method(pass, ([text]) => log(pass, level, [text]))]])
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
      getBuiltinModule: process.getBuiltinModule,
      emitWarning: method(pass, ([warning]) => log(pass, 'warn', [warning])),
      stdout: stream('info'),
      stderr: stream('warn'),
    },
  )
}
