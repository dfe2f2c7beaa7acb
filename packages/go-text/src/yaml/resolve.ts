import { fitsInt64, parseFloat64, parseInteger } from '../encoding/numbers.ts'
import { parseTime } from '../time/parse-time.ts'
import { Time } from '../time/time.ts'

/** go-yaml's major versions. Kubernetes reads with 2, to which `yes` and `off` are booleans; 3 leaves them text. */
export type Dialect = 2 | 3

export type Resolved = null | boolean | bigint | number | string | Time

const WORDS = new Map<string, Resolved>([
  ...spellings(null, '', '~', 'null'),
  ...spellings(true, 'true'),
  ...spellings(false, 'false'),
  ...spellings(Number.NaN, '.nan', '.NaN'),
  ...spellings(Infinity, '.inf', '+.inf'),
  ...spellings(-Infinity, '-.inf'),
])
WORDS.delete('.Nan')

export const OLD_BOOLEANS = new Map([...spellings(true, 'y', 'yes', 'on'), ...spellings(false, 'n', 'no', 'off')])

const TIMESTAMPS = [
  '2006-1-2T15:4:5.999999999Z07:00',
  '2006-1-2t15:4:5.999999999Z07:00',
  '2006-1-2 15:4:5.999999999',
  '2006-1-2',
]
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/

/** What an unquoted scalar stands for. */
export function resolve(text: string, dialect: Dialect): Resolved {
  const word = WORDS.has(text) ? WORDS.get(text) : dialect === 2 ? OLD_BOOLEANS.get(text) : undefined
  if (word !== undefined) return word
  if (text.startsWith('.')) return parseFloat64(text) ?? text
  if (!/^[\d+-]/.test(text)) return text
  if (dialect === 3 && /^\d{4}-/.test(text)) {
    const instant = TIMESTAMPS.map((layout) => parseTime(layout, text)).find(Boolean)
    if (instant) return new Time(instant)
  }
  const digits = text.replaceAll('_', '')
  // After a prefix, go-yaml takes a sign too.
  const integer = parseInteger(digits.replace(dialect === 2 ? /^(0b)([+-])/ : /^(0[bo])([+-])/, '$2$1'))
  if (integer !== undefined && (fitsInt64(integer) || (/^\d/.test(digits) && integer < 2n ** 64n))) return integer
  return (FLOAT.test(digits) ? parseFloat64(digits) : undefined) ?? text
}

/** Each word in small letters, with a capital, and in capitals. */
function spellings<T>(value: T, ...words: string[]): [string, T][] {
  const capital = (word: string) => word.replace(/[a-z]/i, (letter) => letter.toUpperCase())
  return words.flatMap((word) => [word, capital(word), word.toUpperCase()]).map((spelling) => [spelling, value])
}
