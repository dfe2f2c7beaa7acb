import type { RE2JS } from 're2js'
import { re2 } from './lazy.ts'

const MAX_KEPT = 1000
const compiled = new Map<string, RE2JS | undefined>()

/** A regular expression of Go's, unless it cannot be compiled. */
export function compilePattern(pattern: string): RE2JS | undefined {
  if (compiled.has(pattern)) return compiled.get(pattern)
  if (compiled.size >= MAX_KEPT) compiled.clear()
  const { RE2JS } = re2()
  try {
    compiled.set(pattern, RE2JS.compile(pattern))
  } catch {
    compiled.set(pattern, undefined)
  }
  return compiled.get(pattern)
}
