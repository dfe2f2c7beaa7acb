import { Optional } from '@marcbachmann/cel-js'
import { brokenFormat } from '../formats.ts'
import { asPrefix, DNS_1035_LABEL, DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE, QUALIFIED_NAME } from '../names.ts'
import { compilePattern } from '../pattern.ts'
import { fail, type Library } from './library.ts'

class Format {
  constructor(readonly fits: (text: string) => boolean) {}
}

const has = (format: string) => (text: string) => brokenFormat(text, format) === undefined

const FORMATS = new Map(
  Object.entries({
    dns1123Label: DNS_LABEL.fits,
    dns1123Subdomain: DNS_SUBDOMAIN.fits,
    dns1035Label: DNS_1035_LABEL.fits,
    dns1123LabelPrefix: (text: string) => DNS_LABEL.fits(asPrefix(text)),
    dns1123SubdomainPrefix: (text: string) => DNS_SUBDOMAIN.fits(asPrefix(text)),
    dns1035LabelPrefix: (text: string) => DNS_1035_LABEL.fits(asPrefix(text)),
    qualifiedName: QUALIFIED_NAME.fits,
    labelValue: LABEL_VALUE.fits,
    ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, has(name)])),
  }).map(([name, fits]) => [name, new Format(fits)]),
)

/** Strings, which Go counts in code points; regular expressions, which are RE2's; and named formats. */
export function addStrings(library: Library): void {
  library.environment.registerType('Format', Format)
  library.add({
    'string.matches(string): bool': matches,
    'matches(string, string): bool': matches,
    'string.find(string): string': (text, pattern) => findAll(text, pattern, 1n)[0] ?? '',
    'string.findAll(string): list<string>': (text, pattern) => findAll(text, pattern, -1n),
    'string.findAll(string, int): list<string>': findAll,
    'string.charAt(int): string': (text, index) => [...text][within(text, index)] ?? '',
    'string.indexOf(string): int': (text, part) => indexOf(text, part, 0n),
    'string.indexOf(string, int): int': indexOf,
    'string.lastIndexOf(string): int': (text, part) => positionOf(text, text.lastIndexOf(part)),
    'string.lowerAscii(): string': (text) => text.replace(/[A-Z]/g, (letter: string) => letter.toLowerCase()),
    'string.upperAscii(): string': (text) => text.replace(/[a-z]/g, (letter: string) => letter.toUpperCase()),
    'string.replace(string, string): string': (text, from, to) => replace(text, from, to, -1n),
    'string.replace(string, string, int): string': replace,
    'string.split(string): list<string>': (text, separator) => split(text, separator, -1n),
    'string.split(string, int): list<string>': split,
    'string.substring(int): string': (text, start) => [...text].slice(within(text, start)).join(''),
    'string.substring(int, int): string': (text, start, end) =>
      start > end
        ? fail('it takes a substring that ends before it starts')
        : [...text].slice(within(text, start), within(text, end)).join(''),
    'format/named(string): optional<Format>': (name) =>
      FORMATS.has(name) ? Optional.of(FORMATS.get(name)) : Optional.none(),
    'Format.validate(string): optional<list<string>>': (format, text) =>
      format.fits(text) ? Optional.none() : Optional.of(['does not have the format']),
    ...Object.fromEntries([...FORMATS].map(([name, format]) => [`format/${name}(): Format`, () => format])),
  })
}

function compiled(pattern: string) {
  return compilePattern(pattern) ?? fail('it has a regular expression that does not compile')
}

function matches(text: string, pattern: string): boolean {
  return compiled(pattern).test(text)
}

function findAll(text: string, pattern: string, limit: bigint): string[] {
  const matcher = compiled(pattern).matcher(text)
  const found: string[] = []
  let end = -1
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    // Go skips an empty match that touches the one before.
    if (matcher.end() !== end) found.push(matcher.group() ?? '')
    end = matcher.end()
  }
  return found
}

function within(text: string, index: bigint): number {
  return index < 0 || index > [...text].length ? fail('it reads past the end of a string') : Number(index)
}

function positionOf(text: string, offset: number): bigint {
  return BigInt(offset < 0 ? -1 : [...text.slice(0, offset)].length)
}

function indexOf(text: string, part: string, from: bigint): bigint {
  if (part === '') return from
  if (from < 0) fail('it reads before the start of a string')
  return positionOf(text, text.indexOf(part, [...text].slice(0, Number(from)).join('').length))
}

function split(text: string, separator: string, limit: bigint): string[] {
  const parts = separator === '' ? [...text] : text.split(separator)
  if (limit < 0 || parts.length <= limit) return parts
  return limit === 0n ? [] : [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)]
}

function replace(text: string, from: string, to: string, limit: bigint): string {
  const parts = from === '' ? ['', ...text, ''] : text.split(from)
  return parts.reduce((whole, part, index) => whole + (limit < 0 || index <= limit ? to : from) + part)
}
