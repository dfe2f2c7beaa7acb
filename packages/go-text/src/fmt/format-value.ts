import { hex, isPrintable, isStrayByte, runeOf, runes } from '../bytes.ts'
import { refuse } from '../error.ts'
import { joinBounded, nested } from '../limits.ts'
import { quote } from '../template/literals.ts'
import { ANY, asBytes, GoMap, Scalar, Slice, Struct, typeName, type Value } from '../values.ts'
import { formatFloat } from './format-float.ts'

/** One `%…` of a Go format string. */
export interface Directive {
  verb: string
  /** Any of `#0+- `. */
  flags: string
  width?: number | undefined
  precision?: number | undefined
}

const PLAIN: Directive = { verb: 'v', flags: '' }
const BASES = new Map(Object.entries({ v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 }))
const UNFIT_FOR_BACKQUOTES = /^(?:[`\x7f]|[^\t -\xff]|\xef\xbb\xbf)$/

/** Formats a value as Go's fmt package does. A verb that does not suit it gives fmt's `%!d(string=x)`. */
export function formatValue(value: Value, directive = PLAIN): string {
  const { verb } = directive
  if (typeof value === 'string' && directive === PLAIN) return value
  if (verb === 'T') return value === undefined ? pad('<nil>', directive) : formatText(typeName(value), directive)
  if (value === undefined) return verb === 'v' ? pad('<nil>', directive) : `%!${verb}(<nil>)`
  const goSyntax = 'vw'.includes(verb) && directive.flags.includes('#')
  // With %v these two flags choose a style instead of a prefix and a sign.
  const plain = 'vw'.includes(verb) ? { ...directive, flags: directive.flags.replace(/[#+]/g, '') } : directive
  const text = formatKnown(value, plain, goSyntax)
  if (text !== undefined) return text
  // While it reports a wrong verb, fmt calls no `String` method.
  const bare = value instanceof Scalar && value.text !== undefined ? value.value : value
  return `%!${verb}(${typeName(value)}=${formatKnown(bare, { ...plain, verb: 'v' }, goSyntax)})`
}

function formatKnown(value: NonNullable<Value>, directive: Directive, goSyntax: boolean): string | undefined {
  const { verb, flags } = directive
  if (value instanceof GoMap || value instanceof Slice) return formatContainer(value, directive, goSyntax)
  if (value instanceof Struct) {
    const printable = !goSyntax && (value.isStringer ? 'vsqxX'.includes(verb) : verb === 'v' && !directive.width)
    return printable ? formatString(value.text, directive) : refuse(`%${flags}${verb} of a ${value.type}`)
  }
  if (typeof value === 'boolean') return 'vt'.includes(verb) ? pad(String(value), directive) : undefined
  if (typeof value === 'string')
    return formatString(value, goSyntax && verb === 'v' ? { ...directive, verb: 'q' } : directive)
  if (typeof value === 'number') {
    const digits = formatFloat(Math.abs(value), directive)
    if (digits === undefined) return undefined
    const sign = signOf(value < 0 || Object.is(value, -0), flags)
    if (!Number.isFinite(value)) return pad((sign || (value > 0 ? '+' : '')) + digits, directive, ' ')
    return pad(sign + digits.padStart(zeroWidth(directive) - sign.length, '0'), directive)
  }
  if (!(value instanceof Scalar)) return formatInteger(value, directive)
  if (value.text !== undefined && !goSyntax && 'vsqxX'.includes(verb)) return formatString(value.text, directive)
  const hexadecimal = goSyntax && verb === 'v' && value.kind.startsWith('uint')
  return formatKnown(value.value, hexadecimal ? { ...directive, verb: 'x', flags: `${flags}#` } : directive, goSyntax)
}

function formatContainer(value: GoMap | Slice, directive: Directive, goSyntax: boolean): string | undefined {
  const { verb, flags } = directive
  if (verb === 'w') return undefined
  if (verb === 'p') refuse('%p')
  const bytes = asBytes(value)
  if (bytes !== undefined && 'sqxX'.includes(verb)) return formatString(bytes, directive)
  const type = bytes === undefined ? typeName(value) : '[]byte'
  if (goSyntax && value.isNil) return `${type}(nil)`
  const inner = goSyntax ? { ...directive, flags: `${flags}#` } : directive
  const nil = goSyntax ? `${ANY}(nil)` : '<nil>'
  const format = (item: Value) => (item === undefined ? nil : formatValue(item, inner))
  const separator = goSyntax ? ', ' : ' '
  const join = () =>
    value instanceof Slice
      ? joinBounded(value.items, separator, format)
      : joinBounded(value.sorted(), separator, ([key, item]) => `${format(key)}:${format(item)}`)
  // Strings end the walk.
  const items = value.elementType === 'string' ? join() : nested(join)
  if (goSyntax) return `${type}{${items}}`
  return value instanceof Slice ? `[${items}]` : `map[${items}]`
}

function formatString(bytes: string, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive
  if (verb === 'v' || verb === 's') return formatText(bytes, directive)
  if (verb === 'q') {
    const kept = runes(bytes).slice(0, precision)
    const raw = flags.includes('#') && !kept.some((rune) => isStrayByte(rune) || UNFIT_FOR_BACKQUOTES.test(rune))
    return pad(raw ? `\`${kept.join('')}\`` : quote(kept.join(''), '"', flags.includes('+')), directive)
  }
  if (verb !== 'x' && verb !== 'X') return undefined
  const prefix = flags.includes('#') ? '0x' : ''
  const pairs = Array.from(bytes.slice(0, precision), (byte) => hex(byte.charCodeAt(0), 2))
  const text = pairs.length > 0 ? prefix + pairs.join(flags.includes(' ') ? ` ${prefix}` : '') : ''
  return pad(verb === 'X' ? text.toUpperCase() : text, directive)
}

function formatText(bytes: string, directive: Directive): string {
  const { precision } = directive
  return pad(precision === undefined ? bytes : runes(bytes).slice(0, precision).join(''), directive)
}

function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive
  if (verb === 'c') return pad(runeOf(Number(value)), directive)
  if (verb === 'q') return pad(quote(runeOf(Number(value)), "'", flags.includes('+')), directive)
  if (verb === 'U') {
    const rune = runeOf(Number(value))
    const shown = flags.includes('#') && isPrintable(rune) && (rune !== runeOf(0xfffd) || value === 0xfffdn)
    const code = hex(BigInt.asUintN(64, value), Math.max(4, precision ?? 0)).toUpperCase()
    return pad(`U+${code}${shown ? ` '${rune}'` : ''}`, directive, ' ')
  }
  const base = BASES.get(verb)
  if (base === undefined) return undefined
  if (precision === 0 && value === 0n) return pad('', directive, ' ')
  const sign = signOf(value < 0, flags)
  let digits = (value < 0 ? -value : value)
    .toString(base)
    .padStart(precision ?? zeroWidth(directive) - sign.length, '0')
  if (flags.includes('#')) {
    if (base === 8) digits = digits.replace(/^0?/, '0')
    else if (base !== 10) digits = `0${verb}${digits}`
  }
  return pad(sign + (verb === 'O' ? '0o' : '') + (verb === 'X' ? digits.toUpperCase() : digits), directive, ' ')
}

function signOf(negative: boolean, flags: string): string {
  if (negative) return '-'
  return ['+', ' '].find((sign) => flags.includes(sign)) ?? ''
}

function zeroWidth({ flags, width = 0 }: Directive): number {
  return flags.includes('0') && !flags.includes('-') ? width : 0
}

function pad(bytes: string, { flags, width }: Directive, fill = flags.includes('0') ? '0' : ' '): string {
  if (!width) return bytes
  const missing = Math.max(0, width - runes(bytes).length)
  return flags.includes('-') ? bytes + ' '.repeat(missing) : fill.repeat(missing) + bytes
}
