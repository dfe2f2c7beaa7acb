import { isIPv4, isIPv6 } from 'node:net'

type Format = [what: string, fits: (text: string) => boolean]

const BASE64_TEXT = /^[A-Za-z0-9+/]*={0,2}$/
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)$/
const GO_DURATION = /^[+-]?(0|((\d+\.?\d*|\.\d+)(ns|us|µs|μs|ms|s|m|h))+)$/
/** Such as `3 days`, anywhere in the text. */
const SPOKEN_DURATION = /\d\s*((ns|us|µs|ms|s|m|h|hr|d|w|wk)(?![a-zµ])|nano|micro|milli|sec|min|hour|day|week)/i
const PART = '[0-9\\p{S}\\p{L}]'
const HOST_NAME = new RegExp(`^(${PART}-?${PART}{0,62}|(${PART}((${PART}|-){0,61}${PART})?\\.)+\\p{L}{2,63})$`, 'u')
const MAC = /^[\da-f]{2}([:-])[\da-f]{2}(\1[\da-f]{2})+$|^[\da-f]{4}(\.[\da-f]{4})+$/i

const uuid = (version: string, variant: string): Format => {
  const form = new RegExp(`^x{8}-?x{4}-?${version}x{3}-?${variant}x{3}-?x{12}$`.replaceAll('x', '[0-9a-f]'), 'i')
  return ['a UUID', (text) => form.test(text)]
}

/** By name, without dashes. The API server ignores a format that it does not know. */
const FORMATS = new Map<string, Format>([
  ['bsonobjectid', ['24 hexadecimal digits', (text) => /^[\da-f]{24}$/i.test(text)]],
  ['byte', ['base64', (text) => text !== '' && isBase64(text)]],
  ['cidr', ['an address range such as 10.0.0.0/16', isCidr]],
  ['date', ['a date such as 2024-01-31', isDate]],
  ['datetime', ['a time such as 2024-01-31T12:00:00Z', isDateTime]],
  ['duration', ['a duration such as 1h30m', (text) => GO_DURATION.test(text) || SPOKEN_DURATION.test(text)]],
  ['email', ['an email address', (text) => /[^@\s]@\s*[^@\s]/.test(text)]],
  ['hexcolor', ['a colour such as #ff8800', (text) => /^#?([\da-f]{3}){1,2}$/i.test(text)]],
  ['hostname', ['a host name', isHostName]],
  ['ipv4', ['an IPv4 address', (text) => text.includes('.') && addressBits(text) !== undefined]],
  ['ipv6', ['an IPv6 address', (text) => isIPv6(text) && !text.includes('%')]],
  [
    'mac',
    [
      'a MAC address',
      (text) => /^([\da-f]{12}|[\da-f]{16}|[\da-f]{40})$/i.test(text.replace(/[:.-]/g, '')) && MAC.test(text),
    ],
  ],
  ['uri', ['a URL, or a path that starts with "/"', (text) => parseUrl(text) !== undefined]],
  ['uuid', uuid('x', 'x')],
  ['uuid3', uuid('3', 'x')],
  ['uuid4', uuid('4', '[89ab]')],
  ['uuid5', uuid('5', '[89ab]')],
])

/** The API server checks these too. */
export const UNCHECKED_FORMATS: ReadonlySet<string> = new Set('creditcard isbn isbn10 isbn13 rgbcolor ssn'.split(' '))

/** What the text must be, if it does not have the format. */
export function brokenFormat(text: string, format: string): string | undefined {
  const [what, fits] = FORMATS.get(format.replaceAll('-', '')) ?? []
  return fits?.(text) === false ? what : undefined
}

export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && BASE64_TEXT.test(text)
}

export interface Url {
  scheme: string
  host: string
  path: string
  query: string
}

/** An absolute URL or path, as Go's `url.ParseRequestURI` takes it. */
export function parseUrl(text: string): Url | undefined {
  const [, scheme = '', rest = '', query = ''] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)(?:\?(.*))?$/is.exec(text) ?? []
  if (/(?![\x80-\x9f])\p{Cc}/u.test(text)) return undefined
  const url = { scheme: scheme.toLowerCase(), host: '', path: '', query }
  if (!rest.startsWith('/')) return scheme || text === '*' ? url : undefined
  const [, host = '', path = rest] = (scheme && /^\/\/(?:[^/]*@)?([^/]*)(.*)$/.exec(rest)) || []
  const isHost = /^(\[.*\]|(?!\[)[^ #\\^`{|}]*)$/.test(host.replace(/:\d*$/, '')) && /^[^:]*$|\]$|:\d*$/.test(host)
  return isHost && !/%(?![\da-f]{2})/i.test(rest) ? { ...url, host, path } : undefined
}

function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text)
}

function isDateTime(text: string): boolean {
  const [date = '', time = ''] = text.toLowerCase().split('t')
  return isDate(date) && TIME.test(time)
}

function isHostName(text: string): boolean {
  return (
    Buffer.byteLength(text) <= 255 &&
    text.split('.').every((part) => Buffer.byteLength(part) <= 63) &&
    HOST_NAME.test(text)
  )
}

/** Formats, unlike CEL, let numbers start with zeros. */
function addressBits(text: string): number | undefined {
  const plain = text.replace(/(?<![\da-f])0+(?=[\da-f])/gi, '')
  return isIPv4(plain) ? 32 : isIPv6(plain) && !text.includes('%') ? 128 : undefined
}

function isCidr(text: string): boolean {
  const [, address = '', length] = /^(.*)\/(\d+)$/.exec(text) ?? []
  return Number(length) <= (addressBits(address) ?? -1)
}
