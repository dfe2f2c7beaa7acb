import { summarize } from '@crossweave/resource'
import { Failure } from '../failure.ts'
import { parseInput } from '../input.ts'
import type { Problem } from '../model.ts'
import { compilePattern } from '../pattern.ts'

export interface UnmatchedPattern extends Problem {
  /** The keys, sorted, of the resources whose `metadata.name` the pattern fits instead. */
  keysByName: string[]
}

/**
 * The resource patterns of an input that fit none of the given keys. A pattern that may be meant for an extra resource
 * is reported only if it fits a name. What `checkInput` reports as an error is passed over.
 */
export function findUnmatchedPatterns(
  json: unknown,
  resources: readonly { key: string; name?: string | undefined }[],
): UnmatchedPattern[] {
  const found: UnmatchedPattern[] = []
  for (const [hookIndex, hook] of (parseInput(json).input?.statusConditionHooks ?? []).entries()) {
    for (const [matcherIndex, matcher] of (hook.matchers ?? []).entries()) {
      for (const [index, { name: source = '' }] of (matcher.resources ?? []).entries()) {
        const pattern = compilePattern(source)
        if (pattern instanceof Failure || resources.some(({ key }) => pattern.test(key))) continue
        const named = resources.filter(({ name }) => name !== undefined && pattern.test(name))
        const keysByName = named.map(({ key }) => key).sort()
        if (matcher.includeExtraResources && keysByName.length === 0) continue
        found.push({
          path: ['statusConditionHooks', hookIndex, 'matchers', matcherIndex, 'resources', index, 'name'],
          severity: 'warning',
          message: explain(source, keysByName),
          keysByName,
        })
      }
    }
  }
  return found
}

function explain(source: string, keys: string[]): string {
  const [first] = keys
  const fact = `the pattern "${source}" fits no resource's key`
  if (first === undefined) return fact
  const fitting = summarize(
    keys.map((key) => `"${key}"`),
    1,
  )
  return `${fact}, but fits the metadata.name of ${fitting}: matchers go by key, so write "${first}"`
}
