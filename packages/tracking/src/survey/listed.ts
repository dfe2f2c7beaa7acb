import { isObject } from '../tracked.ts'
import type { Tracker } from '../tracker.ts'
import { applies, CONSTRUCTIONS, calls, converts, METHODS, type Rule, reads, STATICS, tests } from './rules.ts'

// The short list of native functions whose effects are known exactly. To skip any other freezes the pass.

const rules = new WeakMap<object, Rule>()
const constructions = new WeakMap<object, Rule>()
const lookups = new WeakSet<object>()
const prototypes = new WeakSet<object>()
const builtIns = new WeakSet<object>()
const withHarmlessGetters = new WeakSet<object>()

const CLASSES =
  `Object Array String Number Boolean BigInt Symbol RegExp Date Map Set Uint8Array Error TypeError RangeError
  SyntaxError URIError`.split(/\s+/)
const CONVERTING = `String Number BigInt Error TypeError RangeError SyntaxError RegExp Date parseInt parseFloat isNaN
  isFinite encodeURI encodeURIComponent decodeURI decodeURIComponent`.split(/\s+/)
/** Each static function of these is a conversion. */
const CONVERTING_OWNERS = ['Math', 'Number', 'String', 'BigInt', 'Date']

/** Of Node's own modules, the functions that only compute. */
const NODE_MODULES: Record<string, string> = {
  path: 'basename dirname extname format isAbsolute join normalize parse',
  crypto: 'createHash createHmac hash randomBytes randomInt randomUUID',
  net: 'isIP isIPv4 isIPv6',
  querystring: 'escape unescape parse stringify',
  util: 'format isDeepStrictEqual',
  zlib: 'gzipSync gunzipSync deflateSync inflateSync',
}

export function ruleOf(callee: object): Rule | undefined {
  return rules.get(callee)
}

/** Whether a call leaves its receiver and its arguments as they are. */
export function onlyReads(callee: object): boolean {
  const rule = rules.get(callee)
  return rule === converts || rule === tests || rule === reads || lookups.has(callee)
}

export function constructionRule(callee: object): Rule | undefined {
  return constructions.get(callee)
}

/** Whether objects with this prototype have only methods and getters that are native. */
export function isBuiltInPrototype(prototype: object | null): boolean {
  return prototype === null || prototypes.has(prototype)
}

export function isBuiltIn(t: Tracker, object: object): boolean {
  return builtIns.has(object) || prototypes.has(object) || t.realm.intrinsics.has(object)
}

/** Declares that the getters of `holder` change nothing that a script can see, so that a survey may run them. */
export function listGetters(holder: object): void {
  withHarmlessGetters.add(holder)
}

export function hasHarmlessGetters(holder: object): boolean {
  return withHarmlessGetters.has(holder)
}

/** Declares that each function returns new data made from its arguments, and has no other effect. */
export function listConversions(...functions: unknown[]): void {
  for (const listed of functions) if (typeof listed === 'function') rules.set(listed, converts)
}

/** Declares that a function returns its first argument or a primitive, and has no other effect. */
export function listIdentity(listed: object): void {
  rules.set(listed, (_survey, _self, args) => [undefined, ...args.at(0)])
}

/** Lists the built-ins of a script's realm, and those of the main one, whose objects Node's modules return. */
export function listBuiltIns(scriptGlobal: typeof globalThis): void {
  if (!builtIns.has(globalThis)) listNodeGlobals()
  listGetters(scriptGlobal)
  for (const global of [scriptGlobal, globalThis]) if (!builtIns.has(global)) listLanguage(global)
}

/** Called when a script imports one of Node's modules, as loading them all would slow every start. */
export function listNodeModule(name: string, exports: Record<string, unknown>): void {
  const listed = NODE_MODULES[name.replace(/^node:|\/posix$/g, '')]
  if (listed === undefined || builtIns.has(exports)) return
  builtIns.add(exports)
  listConversions(...listed.split(' ').map((member) => exports[member]))
  for (const type of [exports.Hash, exports.Hmac]) if (typeof type === 'function') listMethods(type.prototype)
}

function listLanguage(global: typeof globalThis): void {
  const member = (name: string) => Reflect.get(global, name) as Record<string, object>
  builtIns.add(global)
  for (const name of CLASSES) listMethods(member(name).prototype as object)
  listMethods(Object.getPrototypeOf(global.Uint8Array.prototype))
  prototypes.add(global.Function.prototype)
  const { getOwnPropertyDescriptor, getOwnPropertyDescriptors, getOwnPropertyNames } = global.Object
  const { getPrototypeOf, ownKeys } = global.Reflect
  for (const lookup of [
    getOwnPropertyDescriptor,
    getOwnPropertyDescriptors,
    getOwnPropertyNames,
    getPrototypeOf,
    ownKeys,
  ]) {
    lookups.add(lookup)
  }
  lookups.add(global.Function.prototype.toString).add(global.JSON.stringify)
  rules.set(global.Function.prototype.call, calls).set(global.Function.prototype.apply, applies)
  rules.set(global.Function.prototype[Symbol.hasInstance], tests)
  rules.set(global.Boolean, tests).set(global.Array, CONSTRUCTIONS.Array as Rule)
  for (const name of CONVERTING) constructions.set(member(name), converts)
  listConversions(...CONVERTING.map(member), ...CONVERTING_OWNERS.map(member).flatMap(valuesOf))
  for (const [name, rule] of Object.entries(CONSTRUCTIONS)) constructions.set(member(name), rule)
  for (const [owner, functions] of Object.entries(STATICS)) {
    for (const [name, rule] of Object.entries(functions)) {
      const listed = member(owner)[name]
      if (listed !== undefined) rules.set(listed, rule)
    }
  }
}

function listNodeGlobals(): void {
  for (const type of [URL, URLSearchParams, TextEncoder, TextDecoder]) constructions.set(type, converts)
  for (const type of [URL, URLSearchParams, TextEncoder, TextDecoder, Buffer]) listMethods(type.prototype)
  listConversions(
    structuredClone,
    atob,
    btoa,
    URL.canParse,
    Buffer.from,
    Buffer.concat,
    Buffer.byteLength,
    Buffer.isBuffer,
  )
}

function listMethods(prototype: object): void {
  prototypes.add(prototype)
  for (const [name, rule] of METHODS) {
    const method: unknown = Reflect.getOwnPropertyDescriptor(prototype, name)?.value
    if (isObject(method)) rules.set(method, rule)
  }
}

function valuesOf(owner: object): unknown[] {
  return Object.values(Object.getOwnPropertyDescriptors(owner)).map(({ value }) => value)
}
