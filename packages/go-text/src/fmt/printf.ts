import { runes } from '../bytes.ts'
import { bounded } from '../limits.ts'
import { asInteger, typeName, type Value } from '../values.ts'
import { type Directive, formatValue } from './format-value.ts'

const FLAGS = /[#0+\- ]*/y
const INDEX = /\[(?=..)[^\]]*\]|\[/sy
const DIGITS = /\d+/y
const STAR = /\*/y
const POINT = /\.(?=.)/sy
const LITERAL = /[^%]*/y
const MAX_NUMBER = 1_000_000

/** Go's `fmt.Sprintf`, which reports a mistake inside its output, such as `%!s(MISSING)`. */
export function printf(format: string, args: readonly Value[]): string {
  let output = ''
  let position = 0
  let next = 0
  let reordered = false
  let badIndex = false

  function take(pattern: RegExp): string {
    pattern.lastIndex = position
    const text = pattern.exec(format)?.[0] ?? ''
    position += text.length
    return text
  }

  /** Reads `[2]`, which chooses the next argument. */
  function takeIndex(): boolean {
    const text = take(INDEX)
    if (!text) return false
    reordered = true
    const wellFormed = /^\[0*\d{1,7}\]$/.test(text)
    const index = Number(text.slice(1, -1)) - 1
    if (wellFormed && index >= 0 && index < args.length) next = index
    else badIndex = true
    return wellFormed
  }

  function takeNumber(): number | undefined {
    const digits = take(DIGITS)
    if (Number(digits.slice(0, -1)) <= MAX_NUMBER) return digits ? Number(digits) : undefined
    position = format.length
    return undefined
  }

  function numberArgument(): number | undefined {
    const value = next < args.length ? asInteger(args[next++]) : undefined
    return value !== undefined && Math.abs(Number(value)) <= MAX_NUMBER ? Number(value) : undefined
  }

  function takeDirective(): Directive {
    const directive: Directive = { verb: '', flags: take(FLAGS) }
    let indexed = takeIndex()
    if (take(STAR)) {
      const width = numberArgument()
      if (width === undefined) output += '%!(BADWIDTH)'
      else directive.width = Math.abs(width)
      if (width !== undefined && width < 0) directive.flags += '-'
      indexed = false
    } else {
      directive.width = takeNumber()
      badIndex ||= indexed && directive.width !== undefined
    }
    if (take(POINT)) {
      badIndex ||= indexed
      indexed = takeIndex()
      if (take(STAR)) {
        const precision = numberArgument()
        if (precision === undefined || precision < 0) output += '%!(BADPREC)'
        else directive.precision = precision
        indexed = false
      } else directive.precision = takeNumber() ?? 0
    }
    if (!indexed) takeIndex()
    directive.verb = runes(format.slice(position, position + 4))[0] ?? ''
    position += directive.verb.length
    return directive
  }

  for (output = take(LITERAL); position++ < format.length; output = bounded(output + take(LITERAL))) {
    badIndex = false
    const directive = takeDirective()
    const { verb } = directive
    if (verb === '') output += '%!(NOVERB)'
    else if (verb === '%') output += verb
    else if (badIndex) output += `%!${verb}(BADINDEX)`
    else if (next >= args.length) output += `%!${verb}(MISSING)`
    else output += formatValue(args[next++], directive)
  }
  if (reordered || next >= args.length) return output
  const extra = args
    .slice(next)
    .map((value) => (value === undefined ? '<nil>' : `${typeName(value)}=${formatValue(value)}`))
  return `${output}%!(EXTRA ${extra.join(', ')})`
}
