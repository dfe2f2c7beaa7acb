import type { Loose } from './kinds.ts'

/** Gives the value, or `undefined` while it is unknown, without making the pass a draft. */
export type KnownFunction = <T>(value: T) => T | undefined

/** Makes an unknown value, which holds back whatever it is written to. */
export type UnknownFunction = (why?: string) => Loose

/** The type of `Null`, which any field can be given. */
export type NullValue = Loose

/** The tags that Crossplane's providers put on an external resource. */
export type ExternalTagsFunction = (resourceOrObject: object) => Record<string, string>

export interface YamlHelpers {
  /** The same as `parse`. */
  (text: string): Loose
  parse(text: string): Loose
  /** Parses every document of a stream. */
  parseAll(text: string): Loose[]
  stringify(value: unknown): string
  /** Writes each value as a document of one stream. */
  stringifyAll(values: readonly unknown[]): string
}

export interface JsonHelpers {
  /** The same as `parse`. */
  (text: string): Loose
  parse(text: string): Loose
  /** Sorts keys, so that equal values give equal text. */
  stringify(value: unknown, indent?: number): string
}

export interface Base64Helpers {
  encode(data: string | Uint8Array): string
  /** Decodes to UTF-8 text. */
  decode(text: string): string
  decodeBytes(text: string): Buffer
}

/** Digests in hexadecimal. */
export interface HashHelpers {
  sha256(data: string | Uint8Array): string
  sha512(data: string | Uint8Array): string
  sha1(data: string | Uint8Array): string
  md5(data: string | Uint8Array): string
}

/** Arithmetic on IPv4 and IPv6 prefixes. */
export interface CidrHelpers {
  /** `subnet('10.0.0.0/16', 8, 2)` is `10.0.2.0/24`. */
  subnet(prefix: string, newBits: number, index: number): string
  /** Consecutive subnets, one for each number of bits to add. */
  subnets(prefix: string, ...newBits: number[]): string[]
  /** `host('10.0.0.0/24', 5)` is `10.0.0.5`. */
  host(prefix: string, index: number): string
  /** `netmask('10.0.0.0/16')` is `255.255.0.0`. */
  netmask(prefix: string): string
  /** Whether an address, or all of another prefix, lies inside `prefix`. */
  contains(prefix: string, other: string): boolean
}
