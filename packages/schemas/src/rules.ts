import type { JsonValue } from '@crossweave/proto'
import { type FieldPath, isObject } from '@crossweave/resource'
import { cel } from './lazy.ts'
import type { Rule, Schema } from './schema.ts'
import { nameOf, type Violation, violation } from './violation.ts'

/** Providers state most of their required fields as rules with this message. */
const REQUIRED_PARAMETER = /^spec\.forProvider\.(\w+) is a required parameter$/
const MAX_SHOWN = 160

/** The CEL rules of a schema that a value breaks. `found` is what else is wrong in the value. */
export function* brokenRules(
  value: JsonValue,
  schema: Schema,
  path: FieldPath,
  found: readonly Violation[],
  { previous, onUnchecked }: { previous?: JsonValue; onUnchecked?(what: string): void },
): Iterable<Violation> {
  const judge = cel().judgeOf(value, previous ?? undefined, schema)
  const isMalformed = found.some(({ rule }) => rule !== 'value' && rule !== 'rule')
  for (const rule of schema.rules ?? []) {
    const verdict = judge(rule)
    if (verdict.is === 'broken') {
      const broken = describe(rule, value, path)
      const isMisspelt = broken.rule === 'missing' && found.some(({ suggestion }) => suggestion === broken.path.at(-1))
      if (!isMisspelt) yield broken
    }
    // A rule may well fail on a value that is missing or of the wrong type, and that has been said.
    if (isMalformed) continue
    if (verdict.is === 'failed')
      yield violation('rule', path, `fails the rule ${shown(rule)}: ${verdict.why}`, { value: partRead(value, rule) })
    if (verdict.is === 'unknown') onUnchecked?.(`the rule ${shown(rule)} of ${nameOf(path)} (${verdict.why})`)
  }
}

/** A `messageExpression` is not used, as it may quote a secret. */
function describe(rule: Rule, value: JsonValue, path: FieldPath): Violation {
  const [, field] = REQUIRED_PARAMETER.exec(rule.message ?? '') ?? []
  if (field) return violation('missing', ['spec', 'forProvider', field], 'is required')
  const steps = [...(rule.fieldPath ?? '').matchAll(/\.([^.[]+)|\['([^']*)'\]/g)].map(
    ([, name, key]) => name ?? key ?? '',
  )
  const says = rule.message ? `breaks a rule: ${rule.message.trim()}` : `breaks the rule ${shown(rule)}`
  return violation('rule', [...path, ...steps], says, { value: partRead(value, rule) })
}

function shown({ rule }: Rule): string {
  const line = rule.trim().replace(/\s+/g, ' ')
  return `\`${line.length > MAX_SHOWN ? `${line.slice(0, MAX_SHOWN)}…` : line}\``
}

/** A value with only the fields that a rule names. */
function partRead(value: JsonValue, rule: Rule): JsonValue {
  if (Array.isArray(value)) return value.map((item) => partRead(item, rule))
  if (!isObject(value)) return value
  const named = Object.entries(value).filter(([field]) => rule.rule.includes(field))
  return named.length === 0 ? value : Object.fromEntries(named.map(([field, each]) => [field, partRead(each, rule)]))
}
