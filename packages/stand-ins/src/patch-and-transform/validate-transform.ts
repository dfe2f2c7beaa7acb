import { Pattern } from '@crossweave/go-text'
import type { FieldPath } from '@crossweave/resource'
import { InvalidInput } from '../errors.ts'
import { need, needOneOf } from '../input.ts'
import type { Dialect, Transform } from './input.ts'

const TYPES = ['math', 'map', 'match', 'string', 'convert'] as const
const VALUE_TYPES = ['string', 'bool', 'int', 'int64', 'float64', 'object', 'array']

/** The field that each type of a transform needs. */
export const MATH_FIELDS = { Multiply: 'multiply', ClampMin: 'clampMin', ClampMax: 'clampMax' } as const
const STRING_FIELDS = {
  Format: 'fmt',
  Convert: 'convert',
  TrimPrefix: 'trim',
  TrimSuffix: 'trim',
  Regexp: 'regexp',
  Join: 'join',
  Replace: 'replace',
} as const

export function validateTransform(transform: Transform, dialect: Dialect, path: FieldPath): void {
  needOneOf(transform.type, TYPES, [...path, 'type'])
  const type = transform.type as (typeof TYPES)[number]
  const at = [...path, type]
  need(transform[type], at)
  const { math, map, match, string, convert } = transform
  if (type === 'math' && math) {
    needOneOf(math.type, Object.keys(MATH_FIELDS), [...at, 'type'])
    const field = MATH_FIELDS[math.type as keyof typeof MATH_FIELDS]
    need(math[field], [...at, field])
  } else if (type === 'map') {
    if (Object.keys(map ?? {}).length === 0) throw new InvalidInput(at, 'must have at least one pair')
  } else if (type === 'match') {
    need(match?.patterns?.[0], [...at, 'patterns'])
    for (const [index, pattern] of (match?.patterns ?? []).entries()) {
      needOneOf(pattern.type || 'literal', ['literal', 'regexp'], [...at, 'patterns', index, 'type'])
      if (pattern.type === 'regexp') needPattern(pattern.regexp, [...at, 'patterns', index, 'regexp'])
      else need(pattern.literal, [...at, 'patterns', index, 'literal'])
    }
  } else if (type === 'string' && string) {
    const types = Object.keys(STRING_FIELDS).filter((each) => dialect === 'function' || each !== 'Replace')
    needOneOf(string.type, types, [...at, 'type'])
    const field = STRING_FIELDS[string.type as keyof typeof STRING_FIELDS]
    need(string[field], [...at, field])
    if (field === 'regexp') needPattern(string.regexp?.match || undefined, [...at, 'regexp', 'match'])
    if (field === 'replace') need(string.replace?.search || undefined, [...at, 'replace', 'search'])
  } else {
    needOneOf(convert?.format ?? 'none', ['none', 'quantity', 'json'], [...at, 'format'])
    needOneOf(convert?.toType, VALUE_TYPES, [...at, 'toType'])
  }
}

function needPattern(source: string | null | undefined, path: FieldPath): void {
  const text = need(source, path)
  try {
    new Pattern(text)
  } catch (error) {
    throw new InvalidInput(path, `is not a valid regular expression: ${(error as Error).message}`)
  }
}
