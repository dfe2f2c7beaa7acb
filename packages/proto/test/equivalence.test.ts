import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  decodeRequest,
  decodeResponse,
  encodeRequest,
  encodeResponse,
  LazyList,
  LazyStruct,
  responseTo,
  toJson,
} from '../src/index.ts'
import { requestFromJson } from '../src/json.ts'
import { object, requestJson, responseJson, search, text, wideObject } from './arbitraries.ts'
import { canonical, encodeResponseJson, encodeStruct, readRequest, readResponse, readStruct } from './generated.ts'
import { irregularStruct, join, unknownField } from './wire.ts'

const check = (...property) => fc.assert(fc.property(...property), search)
const expectSame = (ours, theirs) => expect(canonical(ours)).toBe(canonical(theirs))
const anyObject = fc.oneof(object, wideObject)
const requestBytes = requestJson.map(requestFromJson)
const responseBytes = responseJson.map(encodeResponseJson)
const partsOf = (bytes) => ({ ...decodeRequest(bytes), bytes: undefined })

/** Reads a value by lookups alone, each on a fresh view so that no index answers it. */
function byLookups(value) {
  if (value instanceof LazyList) return [...value].map(byLookups)
  if (!(value instanceof LazyStruct)) return value
  return new Map(value.keys().map((key) => [key, byLookups(LazyStruct.fromBytes(value.bytes).get(key))]))
}

describe('a Struct', () => {
  test.each([
    ['as encoders write it', anyObject.map(encodeStruct)],
    ['with repeated, missing and unknown fields', irregularStruct()],
  ])('%s reads as the generated model reads it, by every method', (_, structs) => {
    check(structs, text, (bytes, key) => {
      const expected = readStruct(bytes)
      const struct = LazyStruct.fromBytes(bytes)
      expectSame(struct.get(key), expected.get(key))
      expectSame(struct.toJSON(), expected)
      expectSame(byLookups(struct), expected)
      expectSame(toJson(struct.toObject()), expected)
      expectSame(
        toJson(struct.entries()),
        [...expected].sort(([a], [b]) => (a < b ? -1 : 1)),
      )
      expect(struct.has(key)).toBe(expected.has(key))
    })
  })

  test('that we write, plain or with lazy parts, is the same value to the generated model', () => {
    check(anyObject, (json) => {
      expectSame(readStruct(LazyStruct.from(json).bytes), json)
      const lazyParts = LazyStruct.fromBytes(encodeStruct(json)).toObject()
      expectSame(readStruct(LazyStruct.from({ list: [lazyParts] }).bytes), { list: [json] })
    })
  })

  test('is written and read alike whatever the order of its keys', () => {
    check(anyObject, (json) => {
      const reversed = Object.fromEntries(Object.entries(json).reverse())
      expect(Buffer.compare(LazyStruct.from(reversed).bytes, LazyStruct.from(json).bytes)).toBe(0)
      const keysOf = (source) => Object.keys(LazyStruct.fromBytes(encodeStruct(source)).toJSON())
      expect(keysOf(reversed)).toEqual(keysOf(json))
    })
  })

  test('with damaged bytes is refused in words, or read as the generated model reads it', () => {
    const outcomes = new Set()
    const change = fc.tuple(fc.nat(), fc.nat(255))
    check(object.map(encodeStruct), fc.array(change, { minLength: 1, maxLength: 3 }), (bytes, changes) => {
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte
      const [ours, theirs] = [attempt(() => LazyStruct.fromBytes(bytes).toJSON()), attempt(() => readStruct(bytes))]
      if (ours instanceof Error) expect(ours.message).toMatch(/^the protobuf message is (truncated|malformed)/)
      // The generated model ignores a known field's wire type, where protobuf treats a wrong one as an unknown field.
      else if (!(theirs instanceof Error) && encodeStruct(ours).length === bytes.length) expectSame(ours, theirs)
      outcomes.add(ours instanceof Error)
    })
    expect(outcomes.size).toBe(2)
  })
})

describe('a request', () => {
  test('reads as the generated model reads it, and is written back the same', () => {
    check(requestBytes, (bytes) => {
      expectSame(partsOf(bytes), readRequest(bytes))
      expectSame(readRequest(encodeRequest(decodeRequest(bytes))), readRequest(bytes))
    })
  })

  test('in parts is merged', () => {
    // The generated model holds a Struct field as JSON, and so replaces one that protobuf merges.
    const structless = requestJson.map(({ input, context, ...rest }) => {
      const { composite: _, ...observed } = rest.observed ?? {}
      return requestFromJson({ ...rest, observed, desired: observed })
    })
    check(requestBytes, unknownField, structless, (...parts) => {
      expectSame(partsOf(join(...parts)), readRequest(join(...parts)))
    })
  })

  test('cut short anywhere is refused, unless it ends between two fields', () => {
    check(requestBytes, fc.nat(), (whole, length) => {
      const bytes = whole.subarray(0, length % (whole.length + 1))
      const theirs = attempt(() => readRequest(bytes))
      if (theirs instanceof Error) expect(() => decodeRequest(bytes)).toThrow('truncated')
      else expectSame(partsOf(bytes), theirs)
    })
  })

  test('passes its tag, desired state and context on to the response', () => {
    check(requestBytes, (bytes) => {
      const carried = ({ tag, desired, context }) => ({ tag, desired, context })
      expectSame(carried(readResponse(encodeResponse(responseTo(decodeRequest(bytes))))), carried(readRequest(bytes)))
    })
  })
})

test('a response reads as the generated model reads it, and is written back the same', () => {
  check(responseBytes, (bytes) => {
    expectSame(decodeResponse(bytes), readResponse(bytes))
    expectSame(readResponse(encodeResponse(decodeResponse(bytes))), readResponse(bytes))
  })
})

function attempt(action) {
  try {
    return action()
  } catch (error) {
    return error
  }
}
