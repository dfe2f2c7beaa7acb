import { type Field, INPUT, type Input } from './fields.ts'
import type { Problem } from './model.ts'

export type ParsedInput = { input: Input; problems?: undefined } | { input?: undefined; problems: Problem[] }

/** As in Go, `null` is a field left out, or in a list an empty item. YAML gives one for a key with nothing after it. */
export function parseInput(json: unknown): ParsedInput {
  const problems: Problem[] = []
  const refuse = (path: Problem['path'], message: string) => void problems.push({ path, severity: 'error', message })

  function read(value: unknown, field: Field, path: Problem['path']): unknown {
    const expected = field.type === 'map' ? 'object' : field.type
    const actual = Array.isArray(value) ? 'array' : typeof value
    if (actual !== expected) {
      const advice = expected === 'string' && typeof value !== 'object' ? ': put the value in quotes' : ''
      return refuse(path, `expected ${expected}, got ${actual}${advice}`)
    }
    if (!('fields' in field)) return value
    if (Array.isArray(value)) {
      return value.map((item, index) => read(item ?? {}, { ...field, type: 'object' }, [...path, index]))
    }
    const object: Record<string, unknown> = {}
    for (const [name, member] of Object.entries(value as object)) {
      const known = Object.hasOwn(field.fields, name) && field.fields[name]
      if (!known) refuse([...path, name], `unknown name "${name}"`)
      else if (member !== null && member !== undefined) object[name] = read(member, known, [...path, name])
    }
    return object
  }

  const input = read(json ?? {}, INPUT, []) as Input
  return problems.length > 0 ? { problems } : { input }
}
