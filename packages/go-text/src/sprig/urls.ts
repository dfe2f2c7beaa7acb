import { isIPv6 } from 'node:net'
import { hex } from '../bytes.ts'
import { fail, refuse } from '../error.ts'
import { func } from '../template/functions.ts'
import { GoMap } from '../values.ts'

// Go's net/url keeps a URL as it was written, where the WHATWG's `URL` would normalise it.

/** What is escaped in each part. */
const UNSAFE = {
  userinfo: /[^\w.~$&+,;=-]/g,
  host: /[^\w.~!$&'()*+,;=:[\]<>"-]/g,
  path: /[^\w.~$&+,/:;=@-]/g,
  fragment: /[^\w.~$&+,/:;=?@!()*-]/g,
}

export const URLS = {
  urlParse: func(['string'], (text) => new GoMap(Object.entries(parse(text)))),
  urlJoin: func(['map'], join),
}

function parse(text: string) {
  const [address, fragment] = cut(text, '#')
  if (/[^ -~\x80-\xff]/.test(address)) fail('invalid control character in URL')
  if (address.startsWith(':')) fail('missing protocol scheme')
  const [prefix = '', scheme = ''] = /^([a-z][a-z\d+.-]*):/i.exec(address) ?? []
  const [rest, query] = cut(address.slice(prefix.length), '?')
  const parts = { scheme: scheme.toLowerCase(), query, fragment: decode(fragment), opaque: '', path: '' }
  const nowhere = { host: '', hostname: '', userinfo: '' }
  if (scheme && !rest.startsWith('/')) return { ...parts, ...nowhere, opaque: rest }
  if (cut(rest, '/')[0].includes(':')) fail('first path segment in URL cannot contain colon')
  if (!rest.startsWith('//') || (!scheme && rest.startsWith('///'))) return { ...parts, ...nowhere, path: decode(rest) }
  const [authority] = cut(rest.slice(2), '/')
  const at = authority.lastIndexOf('@')
  return {
    ...parts,
    ...parseHost(authority.slice(at + 1)),
    userinfo: normalizeUserinfo(authority.slice(0, Math.max(0, at))),
    path: decode(rest.slice(2 + authority.length)),
  }
}

function parseHost(host: string) {
  const [, address] = /^\[([\da-f:.]*)\](?::\d*)?$/i.exec(host) ?? []
  if (address && isIPv6(address) && !address.includes('.')) return { host, hostname: address }
  // What Go makes of these has changed between its releases.
  if (/[%[\]]|:.*:/.test(host)) refuse('a host with a percent sign, stray brackets or several colons')
  const [hostname, port] = cut(host, ':')
  if (/\D/.test(port)) fail('invalid port after host')
  if (hostname.replace(/[\x80-\xff]/g, '').search(UNSAFE.host) >= 0) fail('invalid character in host name')
  return { host, hostname }
}

function normalizeUserinfo(userinfo: string): string {
  if (/[^\w.:~!$&'()*+,;=%@-]/.test(userinfo)) fail('invalid userinfo')
  const parts = userinfo.includes(':') ? cut(userinfo, ':') : [userinfo]
  return parts.map((part) => encode(decode(part), UNSAFE.userinfo)).join(':')
}

function join(map: GoMap): string {
  const part = (key: string) => {
    const value = map.has(key) ? map.get(key) : ''
    return typeof value === 'string' ? value : fail(`the ${key} is not a string`)
  }
  const [scheme, host, opaque, query, fragment] = [
    part('scheme'),
    part('host'),
    part('opaque'),
    part('query'),
    part('fragment'),
  ]
  if (/[/?#]/.test(part('userinfo'))) refuse('userinfo with an unescaped /, ? or #')
  const user = part('userinfo') && `${normalizeUserinfo(part('userinfo'))}@`
  const path = part('path') === '*' ? '*' : encode(part('path'), UNSAFE.path)

  let text = (scheme || host || user) && (host || path || user) ? `//${user}${encode(host, UNSAFE.host)}` : ''
  if (host && path && !path.startsWith('/')) text += '/'
  // Else the first segment would be read as a scheme.
  if (!text && cut(path, '/')[0].includes(':')) text = './'
  const tail = (query && `?${query}`) + (fragment && `#${encode(fragment, UNSAFE.fragment)}`)
  return (scheme && `${scheme}:`) + (opaque || text + path) + tail
}

function cut(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator)
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)]
}

function encode(bytes: string, unsafe: RegExp): string {
  return bytes.replace(unsafe, (byte) => `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`)
}

function decode(text: string): string {
  return text.replace(/%([\da-f]{2})?/gi, (_, digits?: string) =>
    digits ? String.fromCharCode(Number.parseInt(digits, 16)) : fail('invalid URL escape'),
  )
}
