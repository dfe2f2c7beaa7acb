// A script is run with its types erased, so much that TypeScript refuses is sound: an object that gains a field, a
// variable that changes its type. What counts everywhere is a name that does not exist, or a clash with a schema.
import { didYouMean, suggest } from '../suggest.ts'
import type { NamedType } from '../types/declare-kind.ts'
import { errorAt, type Finding, warningAt } from './finding.ts'
import type { Diagnostic } from './run-typescript.ts'

export interface KnownTypes {
  /** The types that were generated from schemas, by name. */
  generated: ReadonlyMap<string, NamedType>
  /** The names of the types of the scripts' API. */
  api: ReadonlySet<string>
}

const NO_SUCH_FIELD =
  /(?:Property '(.+?)' does not exist on|but '(.+?)' does not exist in|and '(.+?)' does not exist in) type '(.+?)'\.(?: Did you mean (?:to write )?'(.+)'\?)?$/
const NOT_ASSIGNABLE = /ype '(.+)' is not assignable to (?:parameter of )?type '(.+?)'\.(?: Did you mean '"(.+)"'\?)?$/
const SCHEMA_TARGET = /^(readonly )?\(?(Settable|Fields|Input|Dictionary)</
const OWN_SETTING = /^(this\.(ttl|postponeDeletions)|[\w$.]+\.(ready|autoReady|usages|unknownsFatal))\s*=[^=]/

const UNDECLARED_NAME = new Set([2304, 2552, 2662, 2663])
/** Sure to throw in JavaScript too: a missing export, a constant assigned, a name used too early or declared twice. */
const ALWAYS_WRONG = new Set([2305, 2448, 2449, 2451, 2588, 2614, 2724])
/** Modules that only the function can find, `delete` of a field, and `import.meta`. */
const NEVER_WRONG = new Set([2306, 2307, 2664, 2704, 2732, 2790, 2792, 2882, 7016, 1343, 1470])
const NO_OVERLAP = new Set([2367, 2678])

/** The finding that a diagnostic amounts to, if any. */
export function judgeDiagnostic(diagnostic: Diagnostic, types: KnownTypes): Finding | undefined {
  const { source, line, column, code, lines } = diagnostic
  const place = source.placeAt(line, column)
  const text = source.text.split('\n')[line - 1] ?? ''
  const [before, after] = [text.slice(0, column - 1), text.slice(column - 1)]
  const [headline = ''] = lines
  const reason = lines.at(-1) ?? ''
  const asItIs = errorAt(place, 'type', tidy(lines), /Did you mean (?:to write )?'"?(.+?)"?'\?/.exec(reason)?.[1])

  const isInComment = /\/\*\*(?!.*\*\/)|^\s*\*/.test(before)
  if (NEVER_WRONG.has(code) || isInComment) return undefined
  if (UNDECLARED_NAME.has(code)) return /\btypeof\s*$/.test(before) ? undefined : asItIs
  if (ALWAYS_WRONG.has(code)) return asItIs
  // TypeScript gives `unknown` to the entries of a value that no schema describes.
  if (/'unknown(\[\])*'/.test(reason)) return undefined
  if (NO_OVERLAP.has(code)) {
    return source.isTypeScript || /\.(spec|status)\./.test(text) ? warningAt(place, 'type', tidy(lines)) : undefined
  }

  const noSuchField = NO_SUCH_FIELD.exec(headline) ?? NO_SUCH_FIELD.exec(reason)
  if (noSuchField) {
    const [, read, misspelt, excess, type = '', hint] = noSuchField
    const field = (read ?? misspelt ?? excess ?? '').replace(/^(['"])(.*)\1$/, '$2')
    const names = type.replace(/'.*?'|".*?"/g, '').match(/[\w$]+/g) ?? []
    const isUnion = type.includes(' | ') || /^\{|\[\]$/.test(type)
    const named = isUnion ? undefined : names.map((name) => types.generated.get(name)).findLast(Boolean)
    if (named && !type.startsWith('List<')) {
      const suggestion = suggest(field, named.fields) ?? hint
      const path = named.path ? `${named.path}.${field}` : field
      return errorAt(place, 'type', `${named.kind} has no field ${path}${didYouMean(suggestion)}`, suggestion)
    }
    if (/(^|[^\w$.])this\.$/.test(before)) {
      const isOwn = new RegExp(`\\.${field.replace(/[$]/g, '\\$')}\\s*(\\?\\?|\\|\\|)?=[^=]|assign\\(this\\b`)
      if (!hint && isOwn.test(source.text)) return undefined
      return errorAt(place, 'type', `this.${field} does not exist${didYouMean(hint)}`, hint)
    }
    const isOurs =
      (!isUnion && names.some((name) => types.api.has(name))) || /\bthis\.(spec|status)\.[\w$.?]*$/.test(before)
    return isOurs || hint || (source.isTypeScript && type !== '{}') ? asItIs : undefined
  }

  // An index signature cannot say that it takes a whole manifest, or an item with only some of its fields.
  const target = /(?:to|from|in) (?:parameter of )?type '(.+?)'/.exec(headline)?.[1] ?? ''
  const isPartial = /is missing/.test(reason) && (types.generated.has(target) || /^(Desired|Resource)/.test(target))
  if (isPartial || /^Resource(Members)?\b/.test(target)) return undefined

  const [, given, wanted = '', choice] = NOT_ASSIGNABLE.exec(reason) ?? []
  // A literal that TypeScript has widened may well be one of the choices.
  if (given === 'string' && /^(Settable<)?(Choice<)?"/.test(wanted)) return undefined
  const isSchemaClash = lines.some((each) =>
    SCHEMA_TARGET.test(/type '([^']*)'\.[^']*$|type '(.*)'\. Did/.exec(each)?.slice(1).join('') ?? ''),
  )
  if (isSchemaClash && given?.startsWith('"') && wanted.includes('"')) {
    const choices = [...wanted.matchAll(/"([^"]*)"/g)].map(([, name = '']) => name)
    const suggestion = suggest(given.slice(1, -1), choices) ?? choice
    return errorAt(place, 'type', `${given} is not one of ${choices.join(', ')}${didYouMean(suggestion)}`, suggestion)
  }
  return source.isTypeScript || isSchemaClash || (code === 2322 && OWN_SETTING.test(after)) ? asItIs : undefined
}

/** The message and its most exact reason, without the wrappers that only TypeScript needs. */
function tidy(lines: string[]): string {
  const text = [...new Set([lines[0], lines.at(-1)])].join(' ')
  return text
    .replace(/\b(?:Settable|Fields|Input|Choice)<([^<>]*)>/g, '$1')
    .replace(/\bSettable<([^<>]*)>/g, '$1')
    .slice(0, 600)
}
