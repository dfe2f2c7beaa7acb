import { LRUCache } from 'lru-cache'
import { type Compiled, compile } from './compile.ts'
import type { ModuleSource, Prepare } from './modules.ts'
import { BINDING_NAME } from './positions.ts'
import type { Place } from './script-error.ts'

// A script that runs more modules than are kept would compile them all on each call. lodash-es alone has over 600.
const MAX_MODULES = 4096
// In characters of source. Generated code and its bytecode take some twenty times that.
const MAX_SOURCE = 6 * 1024 * 1024

const byStackName = new Map<string, WeakRef<Compiled>>()
const collected = new FinalizationRegistry<string>((name) => byStackName.delete(name))

const cache = new LRUCache<string, Compiled>({
  max: MAX_MODULES,
  maxSize: MAX_SOURCE,
  sizeCalculation: (_compiled, key) => key.length,
})

/** A key that is made anew is hashed anew, which for a package of small modules takes as long as running them. */
const keys = new WeakMap<ModuleSource, string>()

export function compileCached(module: ModuleSource, prepare: Prepare): Compiled {
  const { id: filename, source, format, secret } = module
  const key = keys.get(module) ?? `${filename}\0${format}\0${secret}\0${source}`
  keys.set(module, key)
  let compiled = cache.get(key)
  if (compiled === undefined) {
    compiled = prepare(() => compile(source, { filename, format, secret }))
    cache.set(key, compiled)
    byStackName.set(compiled.stackName, new WeakRef(compiled))
    collected.register(compiled, compiled.stackName)
  }
  return compiled
}

/** The frames of a stack trace that are in compiled code, innermost first, at the author's places. */
export function* placesIn(stack: string): Iterable<Place & { secret: boolean }> {
  for (const [, callee, name, column] of stack.matchAll(/(?:at (\S+) \()?(crossweave-module-\d+):1:(\d+)/g)) {
    if (callee?.endsWith(BINDING_NAME)) continue
    const compiled = byStackName.get(name as string)?.deref()
    if (compiled !== undefined) yield { ...compiled.locate(Number(column)), secret: compiled.secret }
  }
}
