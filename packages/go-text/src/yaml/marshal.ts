import { decodeRunes } from '../bytes.ts'
import { formatValue } from '../fmt/format-value.ts'
import { joinBounded, nested, spend } from '../limits.ts'
import { isKnownToGo } from '../unicode.ts'
import { Fields, GoMap, Scalar, Slice, Struct, sizeOf, type Value } from '../values.ts'
import { marshalText } from './marshal-text.ts'

const INDENT = 4
const LONGEST_SIMPLE_KEY = 128
const SPECIAL_FLOATS = new Map([
  [Infinity, '.inf'],
  [-Infinity, '-.inf'],
  [Number.NaN, '.nan'],
])

/** `yaml.Marshal` of go-yaml 3, to the byte: templates indent and hash its output, so any other writer's would show. */
export function marshalYaml(value: Value): string {
  const plain = marshalled(value)
  return `${write(plain, sizeOf(plain) ? 0 : INDENT)}\n`
}

/** The first line has no margin, and the others stand at `indent`. */
function write(value: Value, indent: number): string {
  spend(1)
  if (value === undefined) return 'null'
  if (typeof value === 'string') return marshalText(value, indent)
  if (typeof value === 'number') return SPECIAL_FLOATS.get(value) ?? formatValue(value)
  if (value instanceof Scalar) return write(value.type === 'time.Duration' ? value.text : value.value, indent)
  if (value instanceof Struct) return String(value.marshal('yaml'))
  const newline = `\n${' '.repeat(indent)}`
  if (value instanceof Slice) {
    return nested(() => joinBounded(value.items, newline, (item) => `- ${write(marshalled(item), indent + 2)}`)) || '[]'
  }
  if (!(value instanceof GoMap)) return String(value)
  const entries = value instanceof Fields ? [...value] : [...value].sort(([a], [b]) => compareKeys(a, b))
  return nested(() => joinBounded(entries, newline, ([key, item]) => writeEntry(key, marshalled(item), indent))) || '{}'
}

function writeEntry(key: string, value: Value, indent: number): string {
  const inner = INDENT * (Math.floor(indent / INDENT) + 1)
  const name = marshalText(key, inner)
  const simple = key.length <= LONGEST_SIMPLE_KEY && !/[\r\n]|\xc2\x85/.test(key)
  const head = simple ? `${name}:` : `? ${name}\n${' '.repeat(indent)}:`
  if (!sizeOf(value)) return `${head} ${write(value, inner)}`
  return `${head}${simple ? `\n${' '.repeat(inner)}` : ' '.repeat(inner - indent - 1)}${write(value, inner)}`
}

/** A time stays, as it alone is written without the quotes that its text would get. */
function marshalled(value: Value): Value {
  return value instanceof Struct && value.type !== 'time.Time' ? value.marshal('yaml') : value
}

/** Runs of digits count as numbers, so `a2` comes before `a10`. */
function compareKeys(left: string, right: string): number {
  spend(1 + left.length / 8)
  const [a, b] = [[...decodeRunes(left)], [...decodeRunes(right)]]
  const at = a.findIndex((character, index) => character !== b[index])
  const [x, y] = [a[at], b[at]]
  if (x === undefined || y === undefined) return a.length - b.length
  const byCode = (x.codePointAt(0) ?? 0) - (y.codePointAt(0) ?? 0)
  const [xIsLetter, yIsLetter] = [isLetter(x), isLetter(y)]
  if (xIsLetter && yIsLetter) return byCode
  const shared = leadingDigits(a.slice(0, at).toReversed())
  if (xIsLetter || yIsLetter) return xIsLetter === (shared !== '') ? -1 : 1
  // A zero in the middle of a number is not a leading one.
  const lead = (x === '0' || y === '0') && /[^0]/.test(shared) ? '1' : ''
  const [m, n] = [leadingDigits(a.slice(at)), leadingDigits(b.slice(at))]
  return (
    Number(BigInt.asIntN(64, BigInt(lead + m)) - BigInt.asIntN(64, BigInt(lead + n))) || m.length - n.length || byCode
  )
}

function isLetter(character: string): boolean {
  return /\p{L}/u.test(character) && isKnownToGo(character)
}

function leadingDigits(characters: string[]): string {
  return /^\d*/.exec(characters.join(''))?.[0] ?? ''
}
