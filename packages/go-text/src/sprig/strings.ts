import { fromBytes, runes } from '../bytes.ts'
import { fail } from '../error.ts'
import { formatValue } from '../fmt/format-value.ts'
import { joinBounded, reserve, spend } from '../limits.ts'
import { func } from '../template/functions.ts'
import { quote } from '../template/literals.ts'
import { GoMap, Slice, type Value } from '../values.ts'
import { stringSlice, toText, toTexts } from './cast.ts'
import { isSpace } from './characters.ts'

const trimAll = func(['string', 'string'], (cutset, text) => {
  const characters = new Set(runes(cutset).map(fromBytes))
  return trim(text, (character) => characters.has(character))
})

export const STRINGS = {
  hello: func([], () => 'Hello!'),
  trim: func(['string'], (text) => trim(text, isSpace)),
  trimAll,
  trimall: trimAll,
  trimPrefix: func(['string', 'string'], (prefix, text) =>
    text.startsWith(prefix) ? text.slice(prefix.length) : text,
  ),
  trimSuffix: func(['string', 'string'], (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  contains: func(['string', 'string'], (part, text) => text.includes(part)),
  hasPrefix: func(['string', 'string'], (prefix, text) => text.startsWith(prefix)),
  hasSuffix: func(['string', 'string'], (suffix, text) => text.endsWith(suffix)),
  trunc: func(['int', 'string'], (count, text) => (count < 0 ? text.slice(count) : text.slice(0, count))),
  substr: func(['int', 'int', 'string'], substring),
  repeat: func(['int', 'string'], repeat),
  replace: func(['string', 'string', 'string'], (old, replacement, text) =>
    join(old === '' ? ['', ...split('', text), ''] : split(old, text), replacement),
  ),
  indent: func(['int', 'string'], indent),
  nindent: func(['int', 'string'], (spaces, text) => `\n${indent(spaces, text)}`),
  plural: func(['string', 'string', 'int'], (one, many, count) => (count === 1 ? one : many)),
  quote: spaced((value) => {
    const text = toText(value)
    spend(text.length)
    return quote(text, '"', false)
  }),
  squote: spaced((value) => `'${formatValue(value)}'`),
  cat: spaced((value) => formatValue(value)),
  toString: func(['any'], toText),
  toStrings: func(['any'], (value) => (isStrings(value) ? value : stringSlice(toTexts(value)))),
  join: func(['string', 'any'], (separator, list) => join(toTexts(list), separator)),
  splitList: func(['string', 'string'], (separator, text) => stringSlice(split(separator, text))),
  split: func(['string', 'string'], (separator, text) => numbered(split(separator, text))),
  splitn: func(['string', 'int', 'string'], (separator, count, text) => {
    const parts = split(separator, text)
    if (count < 0 || count >= parts.length) return numbered(parts)
    return numbered(count === 0 ? [] : [...parts.slice(0, count - 1), parts.slice(count - 1).join(separator)])
  }),
  sortAlpha: func(['any'], (list) => {
    if (!(list instanceof Slice)) return stringSlice([toText(list)])
    // A list of strings is sorted in place, as in Go.
    const sorted = isStrings(list) ? list : stringSlice(toTexts(list))
    sorted.sortInPlace()
    return sorted
  }),
}

function trim(bytes: string, isCut: (character: string) => boolean): string {
  let [start, end] = [0, bytes.length]
  const cuts = (rune: string | undefined) => {
    spend(1)
    return rune !== undefined && isCut(fromBytes(rune)) ? rune.length : 0
  }
  for (let size = 1; size > 0; start += size) size = cuts(runes(bytes.slice(start, start + 4))[0])
  for (let size = 1; size > 0; end -= size) size = cuts(runes(bytes.slice(Math.max(start, end - 4), end)).at(-1))
  return bytes.slice(start, end)
}

function substring(start: number, end: number, text: string): string {
  const [from, to] = start < 0 ? [0, end] : [start, end < 0 ? text.length : Math.min(end, text.length)]
  if (from > to || to > text.length) fail(`slice bounds out of range [${from}:${to}] with length ${text.length}`)
  return text.slice(from, to)
}

function repeat(count: number, text: string): string {
  if (count < 0) fail('negative repeat count')
  reserve(count * text.length)
  return text.repeat(count)
}

function indent(spaces: number, text: string): string {
  const margin = repeat(spaces, ' ')
  return margin + join(split('\n', text), `\n${margin}`)
}

/** An empty separator splits into characters. */
function split(separator: string, text: string): string[] {
  const parts = separator === '' ? runes(text) : text.split(separator)
  spend(parts.length)
  return parts
}

function join(parts: string[], separator: string): string {
  reserve(parts.reduce((length, part) => length + part.length + separator.length, -separator.length))
  return parts.join(separator)
}

function numbered(parts: string[]): GoMap {
  spend(parts.length * 4)
  return new GoMap(
    parts.map((part, at) => [`_${at}`, part]),
    'string',
  )
}

/** A function that writes each argument but nil, with spaces between. */
function spaced(textOf: (value: Value) => string) {
  return func(['...any'], (...values) =>
    joinBounded(
      values.filter((value) => value !== undefined),
      ' ',
      textOf,
    ),
  )
}

function isStrings(value: Value): boolean {
  return value instanceof Slice && value.elementType === 'string'
}
