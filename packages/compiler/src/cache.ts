import { LRUCache } from 'lru-cache'
import { type Compiled, type CompileOptions, compile } from './compile.ts'
import type { Place } from './script-error.ts'

const MAX_MODULES = 1024
// In characters of source. Generated code and its bytecode take some twenty times that.
const MAX_SOURCE = 6 * 1024 * 1024

const byStackName = new Map<string, WeakRef<Compiled>>()
const collected = new FinalizationRegistry<string>((name) => byStackName.delete(name))

const cache = new LRUCache<string, Compiled>({
  max: MAX_MODULES,
  maxSize: MAX_SOURCE,
  sizeCalculation: (_compiled, key) => key.length,
})

export function compileCached(source: string, options: CompileOptions): Compiled {
  const key = `${options.filename}\0${options.format}\0${options.secret}\0${source}`
  let compiled = cache.get(key)
  if (compiled === undefined) {
    compiled = compile(source, options)
    cache.set(key, compiled)
    byStackName.set(compiled.stackName, new WeakRef(compiled))
    collected.register(compiled, compiled.stackName)
  }
  return compiled
}

/** The frames of a stack trace that are in compiled code, innermost first, at the author's places. */
export function* placesIn(stack: string): Iterable<Place & { secret: boolean }> {
  for (const [, name, column] of stack.matchAll(/(crossweave-module-\d+):1:(\d+)/g)) {
    const compiled = byStackName.get(name as string)?.deref()
    if (compiled !== undefined) yield { ...compiled.locate(Number(column)), secret: compiled.secret }
  }
}
