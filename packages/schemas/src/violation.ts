import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, formatFieldPath } from '@crossweave/resource'
import { didYouMean } from './suggest.ts'

export interface Violation {
  /** `rule` is one of CEL. An `unknown` field or a wrong `type` fails a server-side apply before it is validated. A duplicate item then counts as the latter. */
  rule: 'unknown' | 'missing' | 'type' | 'value' | 'rule'
  path: FieldPath
  /** It starts with the field's path, and never quotes the value, which may be a secret. */
  message: string
  suggestion?: string
  /** What was judged, if anything was there. */
  value?: JsonValue
  /** Whether the types that are made of the schema refuse it too. */
  showsInTypes?: boolean
}

export function violation(
  rule: Violation['rule'],
  path: FieldPath,
  says: string,
  more: Pick<Violation, 'value' | 'suggestion' | 'showsInTypes'> = {},
): Violation {
  return { rule, path, ...more, message: `${nameOf(path)} ${says}${didYouMean(more.suggestion)}` }
}

export function nameOf(path: FieldPath): string {
  return path.length === 0 ? 'the object' : formatFieldPath(path)
}
