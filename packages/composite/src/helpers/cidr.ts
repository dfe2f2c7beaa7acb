import ipaddr from 'ipaddr.js'
import type { CidrHelpers } from '../api/index.ts'

interface Block {
  first: bigint
  length: number
  bits: number
}

const FOUR_PART_DECIMAL = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){3}\//

export const Cidr: CidrHelpers = Object.freeze({
  subnet(prefix, newBits, index) {
    const block = parse(prefix)
    const length = extend(block, newBits, prefix)
    if (!Number.isInteger(index) || index < 0 || BigInt(index) >> BigInt(newBits) > 0n) {
      throw new RangeError(`${prefix} has no /${length} subnet number ${index}`)
    }
    return `${address(block.first + BigInt(index) * sizeOf({ ...block, length }), block)}/${length}`
  },
  subnets(prefix, ...newBits) {
    const block = parse(prefix)
    let next = block.first
    return newBits.map((extra) => {
      const length = extend(block, extra, prefix)
      const size = sizeOf({ ...block, length })
      const first = ((next + size - 1n) / size) * size
      next = first + size
      if (next > block.first + sizeOf(block)) throw new RangeError(`${prefix} has no room left for a /${length} subnet`)
      return `${address(first, block)}/${length}`
    })
  },
  host(prefix, index) {
    const block = parse(prefix)
    const offset = Number.isInteger(index) ? BigInt(index) + (index < 0 ? sizeOf(block) : 0n) : -1n
    if (offset < 0n || offset >= sizeOf(block)) throw new RangeError(`${prefix} has no host number ${index}`)
    return address(block.first + offset, block)
  },
  netmask(prefix) {
    const block = parse(prefix)
    return address((1n << BigInt(block.bits)) - sizeOf(block), block)
  },
  contains(prefix, other) {
    const outer = parse(prefix)
    const inner = parse(String(other).includes('/') ? other : `${other}/${String(other).includes(':') ? 128 : 32}`)
    return (
      inner.bits === outer.bits &&
      inner.length >= outer.length &&
      inner.first / sizeOf(outer) === outer.first / sizeOf(outer)
    )
  },
} satisfies CidrHelpers)

function parse(prefix: string): Block {
  const [ip, length] = readPrefix(prefix)
  const bytes = ip.toByteArray()
  const block = { first: bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n), length, bits: bytes.length * 8 }
  return { ...block, first: block.first - (block.first % sizeOf(block)) }
}

function readPrefix(prefix: string): [ipaddr.IPv4 | ipaddr.IPv6, number] {
  try {
    // The library also takes shorthand such as 10/8, and would read that as 0.0.0.10.
    return (FOUR_PART_DECIMAL.test(prefix) ? ipaddr.IPv4 : ipaddr.IPv6).parseCIDR(prefix)
  } catch {
    throw new TypeError(`${JSON.stringify(prefix)} is not a CIDR prefix, such as 10.0.0.0/16`)
  }
}

function extend({ length, bits }: Block, newBits: number, prefix: string): number {
  if (!Number.isInteger(newBits) || newBits < 0 || length + newBits > bits)
    throw new RangeError(`Cannot add ${newBits} bits to ${prefix}`)
  return length + newBits
}

function sizeOf({ length, bits }: Block): bigint {
  return 1n << BigInt(bits - length)
}

function address(value: bigint, { bits }: Block): string {
  return ipaddr.fromByteArray([...Buffer.from(value.toString(16).padStart(bits / 4, '0'), 'hex')]).toString()
}
