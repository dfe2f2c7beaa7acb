import { createHash } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

// Runs a script in plain Node, over a stand-in for the script API. It imports nothing of the product.

const require = createRequire(import.meta.url)
const KIT = readFileSync(new URL('kit.js', import.meta.url), 'utf8')
const EXPORTS = [...KIT.matchAll(/^export \w+ (\w+)/gm)].map(([, name]) => `get ${name}() { return ${name} }`)
const freshKit = new Function(`${KIT.replace(/^export /gm, '')}; return { ${EXPORTS} }`)

/** The modules of generated programs, as the product is given them. */
export const MODULES = { kit: KIT, native: { native: require('./kit.js') } }

const loaded = { createHash, EventEmitter, native: MODULES.native.native }

function imported(name) {
  if (name === 'kit') return freshKit()
  loaded[name] ??= name === 'zod' ? require('zod') : require(`lodash-es/${name}.js`).default
  return loaded[name]
}

const isObject = (value) => typeof value === 'object' && value !== null

/** What assignment stores: a copy, without `undefined`. */
function copy(value) {
  if (!isObject(value)) return value
  if (Array.isArray(value)) return value.filter((item) => item !== undefined).map(copy)
  const result = {}
  for (const key of Object.keys(value)) if (value[key] !== undefined) result[key] = copy(value[key])
  return result
}

const views = new WeakMap()
const TRAPS = {
  get: (target, key) => (isObject(target[key]) ? writable(target[key]) : target[key]),
  set(target, key, value) {
    if (value === undefined) delete target[key]
    else target[key] = copy(value)
    return true
  },
}

/** A view of desired state, in which assignment copies. */
function writable(data) {
  if (!views.has(data)) views.set(data, new Proxy(data, TRAPS))
  return views.get(data)
}

const GLOBALS = {
  Base64: { encode: (text) => Buffer.from(text).toString('base64') },
  Hash: { sha256: (text) => createHash('sha256').update(text).digest('hex') },
  // Node's own refuses a Proxy.
  structuredClone: copy,
}

const conditionsOf = (object) =>
  Object.fromEntries(
    (object?.status?.conditions ?? []).map(({ type, status }) => [type, { status: status === 'True' }]),
  )

function resourcesOf(desired, world) {
  const resourceOf = (key) => {
    const start = (apiVersion, kind) => {
      desired[key] = { apiVersion, kind, metadata: { labels: {} }, spec: { forProvider: {} } }
      return resourceOf(key)
    }
    if (!(key in desired)) return start
    const observed = world.observed[key]
    const conditions = conditionsOf(observed)
    const connection = world.connections?.[key] ?? {}
    const ready = conditions.Ready?.status === true
    const externalName = observed?.metadata?.annotations['crossplane.io/external-name']
    const reported = { observed, status: observed?.status, externalName, conditions, connection, ready }
    const written = writable(desired[key])
    return new Proxy(start, {
      get: (_, name) => (name in reported ? reported[name] : written[name]),
      set: (_, name, value) => Reflect.set(written, name, value),
    })
  }
  const entries = () => Object.keys(desired).map((key) => [key, resourceOf(key)])
  return new Proxy(desired, { get: (_, key) => (key === Symbol.iterator ? () => entries().values() : resourceOf(key)) })
}

function lookupOf(name, { required, notFound }) {
  const items = required[name].map((object) => ({ ...object, conditions: conditionsOf(object) }))
  if (!notFound.includes(name)) return items
  // A lookup by name that found nothing is empty, and yet `[0]` is the object that may come.
  return Object.setPrototypeOf([], Object.assign(Object.create(Array.prototype), { 0: items[0] }))
}

/** Gives a function from a world to what the steps compose in it, or to `{ error }` if they throw or are fatal. */
export function plainRunner(steps) {
  const modules = steps.map(({ code, imports = [] }) => {
    const names = ['BaseComposite', ...Object.keys(GLOBALS), ...imports]
    return { imports, evaluate: new Function(...names, `'use strict'; ${code.replace('export default', 'return')}`) }
  })
  return async (world) => {
    const state = { resources: {}, connection: {}, status: {}, context: {}, environment: {} }
    const fatal = []
    const members = {
      spec: world.spec,
      resources: resourcesOf(state.resources, world),
      requireds: new Proxy({}, { get: (_, name) => () => lookupOf(name, world) }),
      connection: writable(state.connection),
      status: writable(state.status),
      context: writable(state.context),
      environment: writable(state.environment),
      events: { warning() {}, fatal: (_reason, message) => fatal.push(message) },
    }
    class BaseComposite {}
    Object.assign(BaseComposite.prototype, members)
    try {
      for (const { evaluate, imports } of modules) {
        const Script = evaluate(BaseComposite, ...Object.values(GLOBALS), ...imports.map(imported))
        await new Script().compose()
        if (fatal.length > 0) throw new Error(fatal[0])
      }
      return copy(state)
    } catch (error) {
      return { error }
    }
  }
}
