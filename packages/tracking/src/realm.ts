import vm from 'node:vm'
import { defineData } from './data.ts'
import { installModels } from './models/index.ts'
import { REVOCABLE } from './revocable.ts'
import { listBuiltIns } from './survey/listed.ts'
import { isObject } from './tracked.ts'

type Global = typeof globalThis
type Members = Record<string, unknown>

/** A JavaScript global scope for scripts. It can serve one run after another, until a script changes it. */
export class Realm {
  readonly global: Global
  readonly objectPrototype: object
  readonly regExp: object
  readonly object: () => Record<string, unknown>
  readonly array: () => unknown[]
  /** A shallow copy, which is much quicker than adding members one by one. */
  readonly clone: (object: object) => Record<string, unknown>
  /** The same function or promise, with the prototypes of this realm. */
  readonly wrap: <T, R>(callee: (argument: T) => R) => (argument: T) => R
  readonly promise: <T>(promise: Promise<T>) => Promise<T>
  /** A script wrote to a built-in or a global, which the next run must not see. */
  dirty = false
  /** The language's own objects and functions. The functions have no effects beyond their arguments. */
  readonly intrinsics = new Set<unknown>()
  readonly #context: vm.Context
  readonly #functions = new WeakMap<vm.Script, unknown>()

  constructor() {
    // Without interceptors, globals are as fast as in the main context.
    this.#context = vm.createContext(vm.constants.DONT_CONTEXTIFY)
    this.global = this.run('globalThis') as Global
    this.objectPrototype = this.global.Object.prototype
    this.regExp = this.global.RegExp
    this.object = this.run('() => ({})') as Realm['object']
    this.array = this.run('() => []') as Realm['array']
    this.clone = this.run('(object) => ({ ...object })') as Realm['clone']
    this.wrap = this.run('(callee) => (argument) => callee(argument)') as Realm['wrap']
    this.promise = this.run('async (promise) => await promise') as Realm['promise']
    this.run(REVOCABLE)
    this.#collectIntrinsics()
    installModels(this.global)
    listBuiltIns(this.global)
  }

  run(script: string | vm.Script): unknown {
    return typeof script === 'string' ? vm.runInContext(script, this.#context) : script.runInContext(this.#context)
  }

  /**
   * The function that `script` evaluates to, made once. V8 keeps what it has learnt and optimised with the function, so
   * a new one for each run would be compiled again each time.
   */
  functionOf(script: vm.Script): unknown {
    if (!this.#functions.has(script)) this.#functions.set(script, this.run(script))
    return this.#functions.get(script)
  }

  /** A script is about to change `object`. */
  touch(object: unknown): void {
    if (this.intrinsics.has(object)) this.dirty = true
  }

  list<T>(items: Iterable<T>): T[] {
    const list = this.array() as T[]
    for (const item of items) list.push(item)
    return list
  }

  /** Copies JSON into this realm, so that `instanceof` and prototype checks hold there. */
  import(json: unknown, visit?: (container: object) => void): unknown {
    if (typeof json !== 'object' || json === null) return json
    let copy: object
    if (Array.isArray(json)) {
      copy = this.list(json.map((item) => this.import(item, visit)))
    } else {
      copy = this.object()
      for (const key of Object.keys(json)) defineData(copy, key, this.import((json as Members)[key], visit))
    }
    visit?.(copy)
    return copy
  }

  #collectIntrinsics(): void {
    const hidden = this.run('[[].values(), new Map().keys(), new Set().keys(), (function* () {})(), async () => {}]')
    for (const root of [this.global, ...(hidden as unknown[])]) this.intrinsics.add(root)
    for (const object of this.intrinsics as Set<object>) {
      const prototype = Object.getPrototypeOf(object)
      if (prototype !== null) this.intrinsics.add(prototype)
      for (const key of Reflect.ownKeys(object)) {
        const value = Reflect.getOwnPropertyDescriptor(object, key)?.value
        if (isObject(value)) this.intrinsics.add(value)
      }
    }
  }
}
