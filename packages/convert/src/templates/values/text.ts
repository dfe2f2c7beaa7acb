// How Go prints a value, and whether YAML reads that as the same text.
import { TemplateError } from '@crossweave/go-text'
import { yamlToJson } from '@crossweave/go-text/yaml'
import { binary, literal, template, typed, typeOf } from '../../code/build.ts'
import type { Expression } from '../../code/syntax.ts'
import { STRING, type Type } from '../../code/types.ts'
import { refuse } from '../refusal.ts'
import { argumentsOf, some, sprig } from './shapes.ts'
import { kindOf, mayBeNil, PLAIN_TEXT, TIME, YAML_TEXT } from './types.ts'

export const NO_VALUE = '<no value>'
const KEYWORDS = 'y n yes no on off true false null ~ .inf -.inf +.inf .nan'.split(' ')
const WORDS = /^[a-z][\w./@-]*(?:[ :][\w./@-]+)*$/i
/** What no number has. */
const NOT_NUMERIC = /[^\da-fox_.+-]|-[^\d.]|[^e]-|\.[^\de_]|\..*\./is

/** What Go prints, as a part of a template literal. `nil` is what stands for a missing value. */
export function printed(value: Expression, nil = NO_VALUE): Expression {
  const type = typeOf(value)
  if (type === TIME) refuse('a time can be written only through date, or another function that makes text of it')
  if (value.kind === 'literal' && typeof value.value !== 'number') return literal(String(value.value ?? nil))
  if (value.kind === 'literal' && kindOf(value) === 'integer') return literal(String(value.value))
  const whole = mayBeNil(value) ? typed(binary(value, '??', literal(nil)), { ...type, optional: false }) : value
  if (['string', 'integer', 'boolean', 'int-or-string'].includes(type.schema.type ?? '')) {
    return mayBeNil(value) && kindOf(value) !== 'string' ? typed(whole, { schema: {}, optional: false }) : whole
  }
  return sprig(type.schema.format === 'float64' ? 'floatText' : 'text', [nil === NO_VALUE ? value : whole], STRING)
}

/** Joins text and what `printed` gave. */
export function joinText(...parts: (string | Expression)[]): Expression {
  const [only, ...more] = parts.filter((part) => part !== '')
  const isText = typeof only === 'object' && kindOf(only) === 'string' && more.length === 0
  return isText ? only : template(...parts)
}

/** Its type, with all that is known of how YAML would read it. */
export function narrowText(value: Expression): Type {
  const type = typeOf(value)
  if (type.schema.type !== 'string') return type
  if (holdsYamlSyntax(value)) return { ...type, schema: YAML_TEXT.schema }
  return staysText(value) ? { ...type, schema: PLAIN_TEXT.schema } : type
}

/** Whether the template has put quotes or escapes into it, which YAML is meant to take out again. */
export function holdsYamlSyntax(value: Expression): boolean {
  const isSyntax = (text: unknown) => typeof text === 'string' && /["'\\]/.test(text)
  const replacement = argumentsOf(value, 'Sprig.regexReplaceAll')?.[2]
  if (replacement) return holdsYamlSyntax(replacement) || typeOf(value).schema.format === 'yaml'
  return some(
    value,
    (node) =>
      node.type?.schema.format === 'yaml' ||
      (node.kind === 'literal' && node.type && isSyntax(node.value)) ||
      (node.kind === 'template' && node.parts.some(isSyntax)),
  )
}

/** Whether YAML is sure to read it as text, with no quotes around it. */
export function staysText(value: Expression): boolean {
  const { schema } = typeOf(value)
  if (schema.type !== 'string') return false
  if (schema.format === 'plain' || schema.enum?.every((each) => isPlainText(String(each)))) return true
  switch (value.kind) {
    case 'literal':
      return isPlainText(String(value.value))
    case 'template':
      return isFramedAsText(value.parts)
    case 'binary':
      return staysText(value.left) && staysText(value.right)
    default:
      return false
  }
}

export function isPlainText(text: string): boolean {
  if (WORDS.test(text)) return !KEYWORDS.includes(text.toLowerCase())
  try {
    return (yamlToJson(`value: ${text}\n`) as { value?: unknown }).value === text
  } catch (error) {
    if (error instanceof TemplateError) return false
    throw error
  }
}

/** Whether the literal parts rule out a number, a boolean and null, whatever stands between them. */
function isFramedAsText(parts: readonly (string | Expression)[]): boolean {
  const texts = parts.filter((part) => typeof part === 'string')
  const sample = parts.map((part) => (typeof part === 'string' ? part : 'z')).join('')
  // Empty text at either end would leave a space there, which YAML drops.
  if (/^z\s|\sz$/.test(sample) || !isPlainText(sample)) return false
  const shape = parts.map((part) => (typeof part === 'string' ? part.replace(/\W/g, '\\$&') : '.*')).join('')
  const pattern = new RegExp(`^${shape.replace(/(?:\.\*)+/g, '.*')}$`, 'i')
  if (KEYWORDS.some((word) => pattern.test(word))) return false
  const [first] = parts
  if (typeof first === 'string' ? /^[a-z]/i.test(first) : first && staysText(first)) return true
  return texts.some((text) => NOT_NUMERIC.test(text)) || /\..*\./s.test(texts.join(''))
}
