/** How many objects and lists may enclose a value. The largest CRD schemas need about 40. */
export const MAX_DEPTH = 256

export const VARINT = 0
export const FIXED64 = 1
export const DELIMITED = 2
export const START_GROUP = 3
export const END_GROUP = 4
export const FIXED32 = 5

export const tagOf = (fieldNumber: number, wireType: number): number => (fieldNumber << 3) | wireType

/** `Struct.fields` and `ListValue.values`. */
export const ELEMENT = tagOf(1, DELIMITED)

/** The two fields of any map entry. */
export const ENTRY_KEY = tagOf(1, DELIMITED)
export const ENTRY_VALUE = tagOf(2, DELIMITED)

/** The alternatives of `google.protobuf.Value`. */
export const NULL_VALUE = tagOf(1, VARINT)
export const NUMBER_VALUE = tagOf(2, FIXED64)
export const STRING_VALUE = tagOf(3, DELIMITED)
export const BOOL_VALUE = tagOf(4, VARINT)
export const STRUCT_VALUE = tagOf(5, DELIMITED)
export const LIST_VALUE = tagOf(6, DELIMITED)
