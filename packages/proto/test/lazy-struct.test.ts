import { inspect } from 'node:util'
import { runInNewContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import { LazyStruct, lazy, MAX_DEPTH, toJson } from '../src/index.ts'
import { delimited, join, varint } from './wire.ts'

const pod = LazyStruct.from({ kind: 'Pod', spec: { containers: [{ name: 'app' }], nodeName: null } })

test('pick gives each value in the order asked, and the last of two equal keys', () => {
  const twice = LazyStruct.fromBytes(Buffer.concat([pod.bytes, LazyStruct.from({ kind: 'Job' }).bytes]))
  const [spec, missing, kind] = twice.pick(['spec', 'status', 'kind'])
  expect([toJson(spec), missing, kind]).toEqual([pod.toJSON().spec, undefined, 'Job'])
})

test('members read back on either side of the size at which a length takes two bytes', () => {
  for (let length = 110; length < 135; length++) {
    const object = { key: 'v'.repeat(length), ['k'.repeat(length)]: true, clé: length }
    expect(LazyStruct.from(object).toJSON()).toEqual(object)
  }
})

test('paths lead through structs and lists, and any other step gives undefined', () => {
  expect(pod.stringAt('spec', 'containers', 0, 'name')).toBe('app')
  expect(pod.structAt('spec').keys()).toEqual(['containers', 'nodeName'])
  expect(pod.listAt('spec', 'containers').length).toBe(1)
  expect(pod.at('spec', 'nodeName')).toBeNull()
  const misses = [
    ['kind', 'length'],
    ['spec', 0],
    ['spec', 'containers', 'length'],
    ['spec', 'containers', 1],
    ['toString'],
  ]
  for (const path of misses) expect(pod.at(...path)).toBeUndefined()
  expect([pod.stringAt('spec'), pod.structAt('spec', 'containers'), pod.listAt('spec')]).toEqual([
    undefined,
    undefined,
    undefined,
  ])
})

test('a key beyond ASCII is not confused with the text that its bytes spell', () => {
  const struct = LazyStruct.from({ é: 1 })
  expect([struct.get('Ã©'), struct.get('é')]).toEqual([undefined, 1])
})

test('__proto__ and constructor stay data', () => {
  const text = '{"__proto__":{"polluted":true},"constructor":1}'
  const struct = LazyStruct.from(JSON.parse(text))
  for (const copy of [struct.toJSON(), struct.toObject(), toJson(JSON.parse(text))]) {
    expect(JSON.stringify(copy)).toBe(text)
    expect(Object.getPrototypeOf(copy)).toBe(Object.prototype)
  }
})

test('undefined is left out, and null is kept', () => {
  const value = { a: undefined, b: null, c: [1, undefined, null] }
  expect([lazy(value).toJSON(), toJson(value)]).toStrictEqual(Array(2).fill({ b: null, c: [1, null] }))
  expect([lazy(undefined).toJSON(), lazy(pod) === pod]).toEqual([{}, true])
})

test('objects of another realm, and getters that encode, can be written', () => {
  const value = {
    far: runInNewContext('({ list: [{}] })'),
    get inner() {
      return LazyStruct.from({ n: 1 })
    },
    last: 'z',
  }
  expect(lazy(value).toJSON()).toEqual({ far: { list: [{}] }, inner: { n: 1 }, last: 'z' })
})

test('half a surrogate pair is written as valid UTF-8, which the host insists on', () => {
  expect(lazy({ text: 'a\ud83d' }).get('text')).toBe('a\uFFFD')
})

test.each([
  [Number.NaN, 'NaN'],
  [1 / 0, 'Infinity'],
  [1n, 'a value of type BigInt'],
  [new Map(), 'a value of type Map'],
  [Promise.resolve(), 'a value of type Promise'],
  [Buffer.of(1), 'a value of type Uint8Array'],
  [() => {}, 'a value of type Function'],
])('%s is refused with its path, and spoils no later write', (value, name) => {
  expect(() => lazy({ spec: { items: [1, value] }, z: 1 })).toThrow(
    `cannot write spec.items[1]: ${name} is not a JSON value`,
  )
  expect(lazy({ a: 1 }).toJSON()).toEqual({ a: 1 })
})

test('of a map entry with two values, structs are merged', () => {
  const struct = (json) => delimited(2, delimited(5, lazy(json).bytes))
  const bytes = delimited(1, delimited(1, 'k'), struct({ a: 1, b: 1 }), struct({ b: 2 }))
  expect(LazyStruct.fromBytes(bytes).toJSON()).toEqual({ k: { a: 1, b: 2 } })
})

test.each([
  ['truncated: the field at byte 0', [0x0a, 5, 1]],
  ['truncated: the field at byte 0', [0x0a, 0xff, 0xff, 0xff, 0xff, 0x7f]],
  ['truncated: the field at byte 2', join(delimited(1, [0x0a, 4]), delimited(2, 'abcd'))],
  ['a field number is out of range', [0x02, 0]],
  ['a number is longer than 10 bytes', [0x08, ...Array(10).fill(0x80), 1]],
  ['wire type 7 does not exist', [0x0f]],
  ['a group is closed that was never opened', [0x0c]],
  ['a group is closed by another field', join([0x0b], varint(1, 1), [0x14])],
  ['groups are nested too deeply', Array(100_000).fill(0x0b)],
])('bad bytes are refused: %s', (message, bytes) => {
  expect(() => LazyStruct.fromBytes(Buffer.from(bytes)).get('a')).toThrow(message)
})

describe('nesting', () => {
  const nested = (levels, wrap = (value) => value) => {
    let value = {}
    for (let level = 1; level < levels; level++) value = wrap({ a: value })
    return value
  }

  test('is allowed up to the limit', () => {
    expect(lazy(nested(MAX_DEPTH)).toJSON()).toEqual(toJson(nested(MAX_DEPTH)))
  })

  test('past the limit is refused by reads and writes alike', () => {
    const tooDeep = nested(MAX_DEPTH + 1, lazy)
    const message = 'nested more than 256 levels deep'
    expect(() => tooDeep.toJSON()).toThrow(message)
    expect(() => tooDeep.at(...Array(MAX_DEPTH).fill('a'))).toThrow(message)
    expect(() => lazy(nested(MAX_DEPTH + 1))).toThrow(message)
    expect(() => toJson(nested(MAX_DEPTH + 1))).toThrow(message)
  })

  test('without end is refused in a short message', () => {
    const cycle = {}
    cycle.a = cycle
    expect(() => lazy(cycle)).toThrow(/^cannot write (a\.){11}a…: .* or contains itself$/)
  })
})

test('a console shows a value, and nothing else of the bytes around it', () => {
  expect(inspect(lazy({ open: { a: 1 }, secret: 's' }).get('open'))).toBe('{ a: 1 }')
})
