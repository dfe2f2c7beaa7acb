import type { GoMap, GoValue } from '@crossweave/go-text/patches'
import { type FieldPath, parseFieldPath } from '@crossweave/resource'
import type { GoHelpers, GoMergeOptions } from '../api/go.ts'
import { decodeText, encodeText } from './encodings.ts'
import go from './load-go-patches.cts'

export const Go: GoHelpers = Object.freeze({
  format: (format, ...values) => go().sprintf(format, ...values.map((value) => copyOf(value, 'int64'))),
  formatFloats: (format, ...values) => go().sprintf(format, ...values.map((value) => copyOf(value))),
  json: (value) => go().fromBytes(go().marshalJson(go().fromJson(copyOf(value), 'float64'))),
  textOrJson: (value) => (typeof value === 'string' || value === undefined ? value : Go.json(value)),
  upper: (text) => [...textOf(text)].map(go().upperOf).join(''),
  lower: (text) => [...textOf(text)].map(go().lowerOf).join(''),
  trimPrefix: (text, prefix) => textOf(text).slice(textOf(text).startsWith(prefix) ? prefix.length : 0),
  trimSuffix: (text, suffix) =>
    suffix && textOf(text).endsWith(suffix) ? textOf(text).slice(0, -suffix.length) : textOf(text),
  matches: (text, pattern) => new (go().Pattern)(pattern).test(textOf(text)),
  find(text, pattern, group = 0) {
    const [match] = new (go().Pattern)(pattern).matches(textOf(text))
    return match?.groups[group]
  },
  fromBase64(text) {
    const { bytes, errorAt } = go().decodeBase64(textOf(text))
    return errorAt === undefined ? decodeText(Buffer.from(bytes, 'latin1')) : undefined
  },
  adler32: (text) => String(go().adler32(encodeText(text))),
  convert(value, toType, format) {
    const input = copyOf(value, 'int64')
    try {
      const converted = go().convert(input, toType, format)
      return typeof converted === 'bigint' ? Number(converted) : converted
    } catch (error) {
      if (error instanceof go().TemplateError) throw error
      return undefined
    }
  },
  lookUp: (map, key) => (typeof key === 'string' && Object.hasOwn(map, key) ? map[key] : undefined),
  merge(present, value, { keep, append, dropEmpty } = {}) {
    if (value === undefined) return present === undefined ? undefined : copyOf(present)
    if (present === undefined || present === null || value === null) return copyOf(value)
    return (
      go().merge(copyOf(present), copyOf(value), { keepMapValues: keep, appendSlice: append }) ??
      (dropEmpty ? undefined : [])
    )
  },
  fill: (present, value) => Go.merge(present, value, { keep: true }),
  append: (present, value) => Go.merge(present, value, { append: true }),
  list: (items) => copyOf(items.slice(0, items.findLastIndex((item) => item !== undefined) + 1)),
  setEach(object, path, value, merge) {
    const holder = { object: copyOf(object ?? null) }
    return setEach(holder, ['object', ...parseFieldPath(path)], value, merge) > 0 ? holder.object : undefined
  },
  must(value, message) {
    if (value === undefined) throw new Error(message)
    return value
  },
} satisfies GoHelpers)

/** Tells how many fields it wrote. */
function setEach(parent: GoValue, [step, ...rest]: FieldPath, value: unknown, merge?: GoMergeOptions): number {
  if (typeof parent !== 'object' || parent === null) return 0
  const keys = Object.keys(parent).filter((key) => step === '*' || key === String(step))
  const fields = parent as GoMap
  if (rest.length > 0) return keys.reduce((sum, key) => sum + setEach(fields[key] as GoValue, rest, value, merge), 0)
  for (const key of keys) fields[key] = Go.merge(merge && fields[key], value, merge)
  return keys.length
}

/** As `%v` prints it. */
function textOf(value: unknown): string {
  return typeof value === 'string' ? value : Go.format('%v', value)
}

/** Plain data of this realm. A missing value is refused, where Go would print `<nil>`. */
function copyOf(value: unknown, whole?: 'int64'): GoValue {
  const json = JSON.stringify(value)
  if (json === undefined) throw new TypeError('Expected a value, and got undefined')
  const isInt64 = (each: unknown) => whole && Number.isInteger(each) && Math.abs(each as number) < 2 ** 63
  return JSON.parse(json, (_key, each) => (isInt64(each) ? BigInt(String(each)) : each))
}
