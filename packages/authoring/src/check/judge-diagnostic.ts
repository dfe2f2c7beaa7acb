// A script is run with its types erased, so much that TypeScript refuses is sound: an object that gains a field, a
// variable that changes its type. What counts everywhere is a name that does not exist, or a clash with a schema.
import { didYouMean, suggest } from '@crossweave/schemas'
import type { NamedType } from '../types/declare-kind.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import type { Diagnostic } from './run-typescript.ts'

export interface KnownTypes {
  /** The types that were generated from schemas, by name. */
  generated: ReadonlyMap<string, NamedType>
  /** The names of the types of the scripts' API. */
  api: ReadonlySet<string>
}

/** A diagnostic, with its line of the script cut in two at its column. */
interface Case extends Diagnostic {
  before: string
  after: string
  /** The most exact of its lines. */
  reason: string
  /** TypeScript's own guess at what was meant. */
  hint: string | undefined
}

const NO_SUCH_FIELD = /'([^ ]+?|'.+?'|".+?")' does not exist (?:on|in) type '(.+?)'\.(?: Did you mean|$)/
const NOT_ASSIGNABLE = /ype '(.+)' is not assignable to (?:parameter of )?type '(.+?)'\.(?: Did you mean|$)/
const SCHEMA_TARGET = /^(readonly )?\(?(Settable|Fields|Input|Dictionary)</
const OWN_SETTING = /^(this\.(ttl|postponeDeletions)|[\w$.]+\.(ready|autoReady|usages|unknownsFatal|protect))\s*=[^=]/

const UNDECLARED_NAME = new Set([2304, 2552, 2662, 2663, 18004])
/** Sure to throw in JavaScript too: a missing export, a constant assigned, a name used too early or declared twice. */
const ALWAYS_WRONG = new Set([2305, 2448, 2449, 2451, 2588, 2614, 2724])
/** Modules that only the function can find, `delete` of a field, and `import.meta`. */
const NEVER_WRONG = new Set([1343, 1470, 2306, 2307, 2664, 2704, 2732, 2790, 2792, 2882, 7016])
const NO_OVERLAP = new Set([2367, 2678])

/** The finding that a diagnostic amounts to, if any. */
export function judgeDiagnostic(diagnostic: Diagnostic, types: KnownTypes): Finding | undefined {
  const { source, line, column, code, lines } = diagnostic
  const text = source.text.split('\n')[line - 1] ?? ''
  const reason = lines.at(-1) ?? ''
  const hint = /Did you mean (?:to write )?'"?(.+?)"?'\?/.exec(reason)?.[1]
  const each: Case = { ...diagnostic, before: text.slice(0, column - 1), after: text.slice(column - 1), reason, hint }

  const isInComment = /\/\*\*(?!.*\*\/)|^\s*\*/.test(each.before)
  if (NEVER_WRONG.has(code) || isInComment) return undefined
  if (UNDECLARED_NAME.has(code)) return /\btypeof\s*$/.test(each.before) ? undefined : asItIs(each)
  if (ALWAYS_WRONG.has(code)) return asItIs(each)
  // TypeScript gives `unknown` to the entries of a value that no schema describes.
  if (/'unknown(\[\])*'/.test(reason)) return undefined
  if (NO_OVERLAP.has(code)) {
    const mayMatter = source.isTypeScript || /\.(spec|status)\./.test(text)
    return mayMatter ? warningAt(source.placeAt(line, column), 'type', tidy(lines)) : undefined
  }
  const [, field, type] = NO_SUCH_FIELD.exec(lines[0] ?? '') ?? NO_SUCH_FIELD.exec(reason) ?? []
  return field && type ? judgeField(each, field.replace(/^(['"])(.*)\1$/, '$2'), type, types) : judgeValue(each, types)
}

function judgeField(each: Case, field: string, type: string, types: KnownTypes): Finding | undefined {
  const { source, before, hint } = each
  // Of a union, the script may know which member it has.
  const members = new Set(type.split(' | ').map((member) => member.replace(/^Fields<(.*)>$/, '$1')))
  const [only = ''] = members
  const isPlain = members.size === 1 && !/^(\{|List<)|\[\]$/.test(only)
  const names = isPlain ? (only.replace(/"[^"]*"/g, '').match(/[\w$]+/g) ?? []) : []

  const named = names.map((name) => types.generated.get(name)).findLast(Boolean)
  if (named) {
    const suggestion = suggest(field, named.fields) ?? hint
    return worded(each, `${named.kind} has no field ${named.path ? `${named.path}.` : ''}${field}`, suggestion)
  }
  if (/(^|[^\w$.])this\.$/.test(before)) {
    const assignment = new RegExp(`\\.${field.replaceAll('$', '\\$')}\\s*(\\?\\?|\\|\\|)?=[^=]|assign\\(this\\b`)
    return !hint && assignment.test(source.text) ? undefined : worded(each, `this.${field} does not exist`, hint)
  }
  const isOurs = names.some((name) => types.api.has(name)) || /\bthis\.(spec|status)\.[\w$.?]*$/.test(before)
  // Like JavaScript, TypeScript with no annotation is let off for adding to an object of its own.
  const isAdded = type.startsWith('{') && /^[\w$]+\s*(\?\?|\|\|)?=[^=]/.test(each.after)
  return isOurs || (!isAdded && (hint || (source.isTypeScript && type !== '{}'))) ? asItIs(each) : undefined
}

function judgeValue(each: Case, types: KnownTypes): Finding | undefined {
  const { source, lines, reason, after, hint } = each
  // An index signature cannot say that it takes a whole manifest, or an item with only some of its fields.
  const target = /(?:to|from|in) (?:parameter of )?type '(.+?)'/.exec(lines[0] ?? '')?.[1] ?? ''
  const isPartial = /is missing/.test(reason) && (types.generated.has(target) || target.startsWith('Desired'))
  if (isPartial || /^Resource(Members)?\b/.test(target)) return undefined

  const [, given = '', wanted = ''] = NOT_ASSIGNABLE.exec(reason) ?? []
  const choices = /^(\w+<)*"/.test(wanted) ? [...wanted.matchAll(/"([^"]*)"/g)].map(([, name = '']) => name) : []
  // A literal that TypeScript has widened may well be one of the choices.
  if (given === 'string' && choices.length > 0) return undefined
  const isSchemaClash = lines.some((line) => SCHEMA_TARGET.test(NOT_ASSIGNABLE.exec(line)?.[2] ?? ''))
  if (isSchemaClash && given.startsWith('"') && choices.length > 0) {
    return worded(each, `${given} is not one of ${choices.join(', ')}`, suggest(given.slice(1, -1), choices) ?? hint)
  }
  return source.isTypeScript || isSchemaClash || (wanted && OWN_SETTING.test(after)) ? asItIs(each) : undefined
}

function asItIs({ source, line, column, lines, hint }: Case): Finding {
  return errorAt(source.placeAt(line, column), 'type', tidy(lines), hint)
}

function worded({ source, line, column }: Case, message: string, suggestion: string | undefined): Finding {
  return errorAt(source.placeAt(line, column), 'type', message + didYouMean(suggestion), suggestion)
}

/** The message and its most exact reason, without the wrappers that only TypeScript needs. */
function tidy(lines: string[]): string {
  const unwrap = (text: string): string => {
    const bare = text.replace(/\b(?:Settable|Fields|Input|Choice)<([^<>]*)>/g, '$1')
    return bare === text ? text : unwrap(bare)
  }
  return unwrap([...new Set([lines[0], lines.at(-1)])].join(' ')).slice(0, 600)
}
