import type { core } from 'zod/mini'
import { type Input, inputSchema } from './input.ts'
import type { Problem } from './model.ts'

export type ParsedInput = { input: Input; problems?: undefined } | { input?: undefined; problems: Problem[] }

export function parseInput(json: unknown): ParsedInput {
  const result = inputSchema.safeParse(withoutNulls(json ?? {}), { reportInput: true })
  return result.success ? { input: result.data } : { problems: result.error.issues.flatMap(describeIssue) }
}

/** Go reads `null` as a field left out, or in a list as an empty item. YAML gives one for a key with nothing after it. */
function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item ?? {}))
  if (typeof value !== 'object' || value === null) return value ?? undefined
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withoutNulls(member)]))
}

function describeIssue(issue: core.$ZodIssue): Problem[] {
  const path = issue.path.filter((step) => typeof step !== 'symbol')
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({ path: [...path, key], severity: 'error', message: `unknown name "${key}"` }))
  }
  if (issue.code !== 'invalid_type') return [{ path, severity: 'error', message: issue.message }]
  const actual = Array.isArray(issue.input) ? 'array' : typeof issue.input
  const advice = issue.expected === 'string' && typeof issue.input !== 'object' ? ': put the value in quotes' : ''
  return [{ path, severity: 'error', message: `expected ${issue.expected}, got ${actual}${advice}` }]
}
