import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire'
import fc from 'fast-check'
import { text } from './arbitraries.ts'

export const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))

export const delimited = (number, ...parts) =>
  new BinaryWriter()
    .tag(number, WireType.LengthDelimited)
    .bytes(join(...parts))
    .finish()

export const varint = (number, value) => new BinaryWriter().tag(number, WireType.Varint).int64(value).finish()

const double = (number, value) => new BinaryWriter().tag(number, WireType.Bit64).double(value).finish()

const group = (number, inner) =>
  new BinaryWriter().tag(number, WireType.StartGroup).raw(inner).tag(number, WireType.EndGroup).finish()

export const unknownField = fc
  .constantFrom(12, 15, 16, 2 ** 29 - 1)
  .chain((number) =>
    fc.constantFrom(
      varint(number, -1),
      double(number, 1),
      delimited(number, [0xff, 0xff]),
      new BinaryWriter().tag(number, WireType.Bit32).fixed32(1).finish(),
      group(number, join(varint(1, 1), group(2, delimited(3, 'x')))),
    ),
  )

const fields = (...choices) => fc.array(fc.oneof(...choices), { maxLength: 3 }).map((parts) => join(...parts))
const key = fc.oneof(fc.constantFrom('a', 'b'), text).map((name) => delimited(1, name))

/** Structs that are valid but that no encoder writes: parts out of order, missing, repeated, or unknown. */
export function irregularStruct(depth = 2) {
  const value = irregularValue(depth).map((bytes) => delimited(2, bytes))
  const entry = fc
    .tuple(fields(key, unknownField), fc.option(value, { nil: [] }), fields(key, unknownField))
    .map((parts) => delimited(1, ...parts))
  return fields(entry, entry, unknownField)
}

function irregularValue(depth) {
  const scalars = [
    fc.constantFrom(varint(1, 0), double(2, 1.5), varint(4, 0), varint(4, 1), varint(4, 300)),
    text.map((string) => delimited(3, string)),
    unknownField,
  ]
  if (depth === 0) return fields(...scalars)
  const item = irregularValue(depth - 1).map((bytes) => delimited(1, bytes))
  const struct = irregularStruct(depth - 1).map((bytes) => delimited(5, bytes))
  const list = fields(item, unknownField).map((bytes) => delimited(6, bytes))
  return fields(struct, list, fc.oneof(...scalars))
}
