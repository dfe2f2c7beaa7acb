import { isIPv4, isIPv6 } from 'node:net'
import { parseUrl } from '../formats.ts'
import { fail, type Library } from './library.ts'

class Ip {
  constructor(
    readonly value: bigint,
    readonly bits: number,
  ) {}
}

class Cidr {
  constructor(
    readonly ip: Ip,
    readonly length: number,
  ) {}
}

class Url {
  constructor(
    readonly scheme: string,
    readonly host: string,
    readonly query: string,
  ) {}
}

const ip = (text: string) => parseIp(text) ?? fail('it makes an IP address of text that is none')
const cidr = (text: string) => parseCidr(text) ?? fail('it makes an address range of text that is none')
const isIn = (address: Ip, ...ranges: string[]) => ranges.some((range) => containsIp(cidr(range), address))
const isLoopback = (address: Ip) => isIn(address, '127.0.0.0/8', '::1/128')
const isLinkLocal = (address: Ip) => isIn(address, '169.254.0.0/16', 'fe80::/10')

/** IP addresses, their ranges, and URLs. */
export function addNetworks(library: Library): void {
  const { environment } = library
  environment.registerType('Ip', Ip).registerType('Cidr', Cidr).registerType('Url', Url)
  environment.registerOperator('Ip == Ip', isSameIp)
  environment.registerOperator('Cidr == Cidr', (a: Cidr, b: Cidr) => isSameIp(a.ip, b.ip) && a.length === b.length)
  environment.registerFunction('string(Ip): string', formatIp)
  environment.registerFunction('string(Cidr): string', (range: Cidr) => `${formatIp(range.ip)}/${range.length}`)
  library.add({
    'isIP(string): bool': (text) => parseIp(text) !== undefined,
    'ip(string): Ip': ip,
    'ip/isCanonical(string): bool': (text) => formatIp(ip(text)) === text,
    'Ip.family(): int': ({ bits }) => (bits === 32 ? 4n : 6n),
    'Ip.isUnspecified(): bool': ({ value }) => value === 0n,
    'Ip.isLoopback(): bool': isLoopback,
    'Ip.isLinkLocalUnicast(): bool': isLinkLocal,
    'Ip.isLinkLocalMulticast(): bool': (address) =>
      isIn(address, '224.0.0.0/24') || ((address.value >> 112n) & 0xff0fn) === 0xff02n,
    'Ip.isGlobalUnicast(): bool': (address) =>
      address.value !== 0n &&
      !(isLoopback(address) || isLinkLocal(address) || isIn(address, '255.255.255.255/32', '224.0.0.0/4', 'ff00::/8')),
    'isCIDR(string): bool': (text) => parseCidr(text) !== undefined,
    'cidr(string): Cidr': cidr,
    'Cidr.ip(): Ip': (range) => range.ip,
    'Cidr.prefixLength(): int': (range) => BigInt(range.length),
    'Cidr.masked(): Cidr': (range) => new Cidr(masked(range.ip, range.length), range.length),
    'Cidr.containsIP(Ip): bool': containsIp,
    'Cidr.containsIP(string): bool': (range, text) => containsIp(range, ip(text)),
    'Cidr.containsCIDR(Cidr): bool': containsCidr,
    'Cidr.containsCIDR(string): bool': (range, text) => containsCidr(range, cidr(text)),
    'isURL(string): bool': (text) => parseUrl(text) !== undefined,
    'url(string): Url': (text) => {
      const { scheme, host, query } = parseUrl(text) ?? fail('it makes a URL of text that is none')
      return new Url(scheme, host, query.replace(/#.*/, ''))
    },
    'Url.getScheme(): string': (url) => url.scheme,
    'Url.getHost(): string': (url) => url.host,
    'Url.getHostname(): string': (url) => url.host.replace(/:\d*$/, '').replace(/^\[(.*)\]$/, '$1'),
    'Url.getPort(): string': (url) => /:(\d*)$/.exec(url.host)?.[1] ?? '',
    'Url.getQuery(): map<string, list<string>>': (url) => {
      const query = new URLSearchParams(url.query)
      return new Map([...query.keys()].map((key) => [key, query.getAll(key)]))
    },
  })
}

/** Kubernetes takes no zone, and no IPv4 address in the form of an IPv6 one. */
function parseIp(text: string): Ip | undefined {
  const join = (parts: string[], base: string, bits: bigint) =>
    parts.reduce((value, part) => (value << bits) | BigInt(base + part), 0n)
  if (isIPv4(text)) return new Ip(join(text.split('.'), '', 8n), 32)
  if (!isIPv6(text) || text.includes('%')) return undefined
  const [head = [], tail = []] = compressed(text)
    .split('::')
    .map((half) => half.split(':').filter(Boolean))
  const value = join([...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail], '0x', 16n)
  return value >> 32n === 0xffffn ? undefined : new Ip(value, 128)
}

function parseCidr(text: string): Cidr | undefined {
  const [, address = '', length] = /^(.*)\/(0|[1-9]\d*)$/.exec(text) ?? []
  const parsed = parseIp(address)
  return parsed && Number(length) <= parsed.bits ? new Cidr(parsed, Number(length)) : undefined
}

function compressed(ipv6: string): string {
  return new URL(`http://[${ipv6}]`).hostname.slice(1, -1)
}

function formatIp({ value, bits }: Ip): string {
  if (bits === 32) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 0xffn).join('.')
  return compressed(
    value
      .toString(16)
      .padStart(32, '0')
      .replace(/(.{4})(?!$)/g, '$1:'),
  )
}

function isSameIp(a: Ip, b: Ip): boolean {
  return a.bits === b.bits && a.value === b.value
}

function masked({ value, bits }: Ip, length: number): Ip {
  const rest = BigInt(Math.max(0, bits - length))
  return new Ip((value >> rest) << rest, bits)
}

function containsIp(range: Cidr, address: Ip): boolean {
  return isSameIp(masked(range.ip, range.length), masked(address, range.length))
}

function containsCidr(range: Cidr, other: Cidr): boolean {
  return other.length >= range.length && containsIp(range, other.ip)
}
