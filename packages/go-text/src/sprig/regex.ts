import { LRUCache } from 'lru-cache'
import { fromBytes, isUtf8, toBytes } from '../bytes.ts'
import { fail, orElse, refuse } from '../error.ts'
import { bounded, spend } from '../limits.ts'
import { type Match, Pattern, PatternError } from '../pattern.ts'
import { func } from '../template/functions.ts'
import { refuseNewerUnicode, refuseNewerUnicodeInMatch } from '../unicode.ts'
import { Slice } from '../values.ts'
import { stringSlice } from './cast.ts'
import { withMust } from './must.ts'

const REFERENCE = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu

const patterns = new LRUCache<string, Pattern>({ max: 200, maxSize: 200_000, sizeCalculation: ({ size }) => size + 1 })

export const REGEX = {
  regexMatch: func(['string', 'string'], (source, text) => orElse(() => test(source, text), false)),
  mustRegexMatch: func(['string', 'string'], test),
  regexQuoteMeta: func(['string'], (text) => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')),
  ...withMust({
    regexFind: func(['string', 'string'], (source, text) =>
      toBytes(search(source, text, 1).matches[0]?.groups[0] ?? ''),
    ),
    regexFindAll: func(['string', 'string', 'int'], (source, text, count) => {
      const found = search(source, text, count).matches.map(({ groups: [whole = ''] }) => toBytes(whole))
      return found.length > 0 ? stringSlice(found) : Slice.nil('string')
    }),
    regexReplaceAll: func(['string', 'string', 'string'], (source, text, replacement) =>
      replace(source, text, (match, pattern) => expand(replacement, match, pattern)),
    ),
    regexReplaceAllLiteral: func(['string', 'string', 'string'], (source, text, literal) =>
      replace(source, text, () => literal),
    ),
    regexSplit: func(['string', 'string', 'int'], split),
  }),
}

function test(source: string, bytes: string): boolean {
  return compile(source, bytes).test(decode(bytes))
}

/** The first `count` matches, or all if it is negative. */
function search(source: string, bytes: string, count = -1) {
  const pattern = compile(source, bytes)
  const text = decode(bytes)
  const matches: Match[] = []
  for (const match of count === 0 ? [] : pattern.matches(text)) {
    spend(pattern.size * 4)
    if (matches.push(match) === count) break
  }
  return { pattern, text, matches }
}

function replace(source: string, bytes: string, replacementOf: (match: Match, pattern: Pattern) => string): string {
  const { pattern, text, matches } = search(source, bytes)
  let [output, position] = ['', 0]
  for (const match of matches) {
    output = bounded(output + toBytes(text.slice(position, match.start)) + replacementOf(match, pattern))
    position = match.end
  }
  return output + toBytes(text.slice(position))
}

/** A name runs as far as it can: `$1x` is the group named `1x`, and not `${1}x`. */
function expand(replacement: string, { groups }: Match, { groupNames }: Pattern): string {
  const expanded = decode(replacement).replace(REFERENCE, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare
    if (name === undefined) return '$'
    refuseNewerUnicode(name, 'the name of a group')
    if (/^(?:0|[1-9]\d{0,8})$/.test(name)) return groups[Number(name)] ?? ''
    return groups.find((text, at) => text !== '' && groupNames[at - 1] === name) ?? ''
  })
  return toBytes(expanded)
}

function split(source: string, bytes: string, count: number): Slice {
  const { text, matches } = search(source, bytes, count)
  if (count === 0) return Slice.nil('string')
  if (source !== '' && text === '') return stringSlice([''])
  const parts: string[] = []
  let [position, lastStart] = [0, 0]
  for (const { start, end } of matches) {
    if (parts.length === count - 1) break
    if (end > 0) parts.push(text.slice(position, start))
    ;[position, lastStart] = [end, start]
  }
  if (lastStart < text.length) parts.push(text.slice(position))
  return stringSlice(parts.map(toBytes))
}

/** Pays for one pass over `subject`, too. */
function compile(source: string, subject: string): Pattern {
  if (!isUtf8(source)) fail('error parsing regexp: invalid UTF-8')
  refuseNewerUnicodeInMatch(fromBytes(source), fromBytes(subject))
  if (!patterns.has(source)) spend(200 + source.length)
  try {
    const pattern = patterns.get(source) ?? new Pattern(fromBytes(source))
    patterns.set(source, pattern)
    spend(pattern.size * (4 + subject.length / 8))
    return pattern
  } catch (error) {
    if (error instanceof PatternError) {
      // The rest of the message quotes the pattern, which may have come from the data.
      fail(error.message.replace(/: `.*/s, ''))
    }
    throw error
  }
}

function decode(bytes: string): string {
  return isUtf8(bytes) ? fromBytes(bytes) : refuse('matching text that is not UTF-8')
}
