// This folder is loaded at the first rule. It must import nothing heavy, as a bundle of the CLI loads it a second time.
import type { JsonValue } from '@crossweave/proto'
import { Environment, Optional, type ParseResult } from '@marcbachmann/cel-js'
import type { Rule, Schema } from '../schema.ts'
import { addConversions } from './conversions.ts'
import { Library, RuleFailure } from './library.ts'
import { addLists } from './lists.ts'
import { addNetworks } from './networks.ts'
import { addNumbers } from './numbers.ts'
import { addStrings } from './strings.ts'
import { addUnorderedOperators, hasUnordered, withUnorderedOperators } from './unordered.ts'
import { celValueOf } from './values.ts'

/** The API server refuses a value whose rule is `broken`, and one on which it `failed` to run. */
export type RuleVerdict = { is: 'kept' | 'broken' } | { is: 'failed' | 'unknown'; why: string }

/** The library's errors that are errors in Go too. Any other may be a gap in the library, and so proves nothing. */
const FAILURES = new Map([
  ['no_such_key', 'it reads a field or key that is not there'],
  ['index_out_of_bounds', 'it reads past the end of a list'],
  ['division_by_zero', 'it divides by zero'],
  ['modulo_by_zero', 'it divides by zero'],
  ['int_conversion_error', 'it makes a number of text that is none'],
  ['uint_conversion_error', 'it makes a number that is out of range'],
  ['invalid_timestamp', 'it makes a time that is out of range'],
  ['optional_value_missing', 'it takes the value of an empty optional'],
])

const environment = new Environment({ enableOptionalTypes: true, homogeneousAggregateLiterals: false })
  .registerVariable('self', 'dyn')
  .registerVariable('oldSelf', 'dyn')
const library = new Library(environment)
for (const add of [addStrings, addLists, addNumbers, addNetworks, addConversions]) add(library)
addUnorderedOperators(environment)

const programs = new WeakMap<Rule, { run: ParseResult; usesOld: boolean } | { why: string }>()

/** Gives a function that holds a value to one rule of its schema. */
export function judgeOf(
  value: JsonValue,
  previous: JsonValue | undefined,
  schema: Schema,
): (rule: Rule) => RuleVerdict {
  const [self, old] = [value, previous].map((each) => celValueOf(each, schema))
  return (rule) => {
    const program = programs.get(rule) ?? compile(rule.rule, schema)
    programs.set(rule, program)
    const isTransition = 'run' in program ? program.usesOld : /\boldSelf\b/.test(rule.rule)
    if (isTransition && previous === undefined && !rule.optionalOldSelf) return { is: 'kept' }
    if (!('run' in program)) return { is: 'unknown', why: program.why }
    const oldSelf = !rule.optionalOldSelf ? (old ?? null) : old === undefined ? Optional.none() : Optional.of(old)
    try {
      return { is: program.run({ self, oldSelf }) === true ? 'kept' : 'broken' }
    } catch (error) {
      const why = error instanceof RuleFailure ? error.message : FAILURES.get(codeOf(error))
      // The library's own message may quote the value.
      return why ? { is: 'failed', why } : { is: 'unknown', why: 'it does something that is not supported' }
    }
  }
}

function compile(source: string, schema: Schema) {
  try {
    const { text, names } = library.translate(source)
    const run = environment.parse(hasUnordered(schema) ? withUnorderedOperators(environment.parse(text).ast) : text)
    const { error } = run.check()
    if (error) throw error
    return { run, usesOld: names.has('oldSelf') }
  } catch (error) {
    const [, name] =
      /overload for '(?:\w+\.)?(?:k8s_)?(\w+)\(|Unknown variable: (\w+)/.exec(String(error))?.filter(Boolean) ?? []
    return { why: `${name ?? 'its syntax'} is not supported` }
  }
}

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code)
}
