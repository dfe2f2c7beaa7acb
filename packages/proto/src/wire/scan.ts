import { DELIMITED, END_GROUP, FIXED32, FIXED64, MAX_DEPTH, START_GROUP, VARINT } from './format.ts'

/**
 * The field that `scanField` passed last. One shared record keeps a scan free of allocations, so take what you need
 * from it before scanning again.
 */
export const field = { tag: 0, start: 0 }

/** Passes over the field at `position`, and returns where it ends. Its payload begins at `field.start`. */
export function scanField(buffer: Buffer, position: number, end: number): number {
  const tag = buffer[position] as number
  // Nearly every field is length-delimited, has a number below 16, and is shorter than 16 KiB.
  if ((tag & 0x87) === DELIMITED && tag > 7) {
    let start = position + 2
    let length = buffer[position + 1] as number
    if (length > 0x7f) length = (length & 0x7f) | ((buffer[start++] as number) << 7)
    if (length < 0x4000 && start + length <= end) {
      field.tag = tag
      field.start = start
      return start + length
    }
  }
  return scanAnyField(buffer, position, end, 0)
}

/** The low 32 bits of the varint at `position`, which a scan has already bounded. */
export function int32At(buffer: Buffer, position: number): number {
  let value = 0
  for (let shift = 0; shift < 32; shift += 7) {
    const byte = buffer[position++] as number
    value |= (byte & 0x7f) << shift
    if (byte < 0x80) break
  }
  return value
}

export function varintEnd(buffer: Buffer, position: number, end: number): number {
  for (let at = position; at < end; at++) {
    if ((buffer[at] as number) < 0x80) return at + 1
    if (at - position === 9) throw malformed('a number is longer than 10 bytes', position)
  }
  throw truncated(position)
}

/** Exact up to 2^53, which is enough to tell that a length or a tag is out of range. */
export function unsignedAt(buffer: Buffer, start: number, end: number): number {
  let value = 0
  for (let at = end - 1; at >= start; at--) value = value * 0x80 + ((buffer[at] as number) & 0x7f)
  return value
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
}

function scanAnyField(buffer: Buffer, position: number, end: number, openGroups: number): number {
  let start = varintEnd(buffer, position, end)
  const tag = unsignedAt(buffer, position, start)
  if (tag < 8 || tag > 0xffffffff) throw malformed('a field number is out of range', position)
  let next = start
  switch (tag & 7) {
    case VARINT:
      next = varintEnd(buffer, start, end)
      break
    case FIXED64:
      next += 8
      break
    case FIXED32:
      next += 4
      break
    case DELIMITED:
      start = varintEnd(buffer, next, end)
      next = start + unsignedAt(buffer, next, start)
      break
    case START_GROUP:
      if (openGroups === MAX_DEPTH) throw malformed('groups are nested too deeply', position)
      do next = scanAnyField(buffer, next, end, openGroups + 1)
      while ((field.tag & 7) !== END_GROUP)
      if (field.tag !== ((tag + 1) | 0)) throw malformed('a group is closed by another field', position)
      break
    case END_GROUP:
      if (openGroups === 0) throw malformed('a group is closed that was never opened', position)
      break
    default:
      throw malformed(`wire type ${tag & 7} does not exist`, position)
  }
  if (next > end) throw truncated(position)
  field.tag = tag | 0
  field.start = start
  return next | 0
}

function truncated(position: number): Error {
  return new Error(`the protobuf message is truncated: the field at byte ${position} runs past its end`)
}

function malformed(cause: string, position: number): Error {
  return new Error(`the protobuf message is malformed at byte ${position}: ${cause}`)
}
