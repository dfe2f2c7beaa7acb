import { formatFieldPath, getField, parseFieldPath, setField } from '@crossweave/resource'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'

describe('the text of a path', () => {
  it.each([
    ['metadata.name', ['metadata', 'name']],
    ['spec.containers[0].name', ['spec', 'containers', 0, 'name']],
    ['data[.config.yml]', ['data', '.config.yml']],
    ['metadata.labels[example.org/team].x', ['metadata', 'labels', 'example.org/team', 'x']],
    ['items[0][8]', ['items', 0, 8]],
    ['items[*].0', ['items', '*', '0']],
    ['[42]', [42]],
    ['', []],
  ])('reads and writes %j', (text, path) => {
    expect(parseFieldPath(text)).toEqual(path)
    expect(formatFieldPath(path)).toBe(text)
  })

  it('drops quotes, and takes a number that is quoted, signed or huge as a field', () => {
    expect(parseFieldPath(`a['b.c']["1"][-1][4294967296]`)).toEqual(['a', 'b.c', '1', '-1', '4294967296'])
  })

  it.each([
    ['.a', "unexpected '.' at position 0"],
    ['a..b', "unexpected '.' at position 2"],
    ['a.', "unexpected '.' at position 1"],
    ['a[]', "unexpected ']' at position 2"],
    ['a.[0]', "unexpected '[' at position 2"],
    ['a[b[0]]', "unexpected '[' at position 3"],
    ['a]', "unexpected ']' at position 1"],
    ['a[0', "unterminated '[' at position 1"],
  ])('refuses %j', (text, message) => {
    expect(() => parseFieldPath(text)).toThrow(message)
  })

  it('finds again what was set at any path', () => {
    const path = fc.array(fc.oneof(fc.nat(5), fc.stringMatching(/^[a-c./*-][a-c0-9./-]{0,5}$/)), { maxLength: 6 })
    const property = fc.property(path, (tail) => {
      const object = {}
      setField(object, formatFieldPath(['root', ...tail]), 'value')
      expect(getField(object, ['root', ...tail])).toBe('value')
    })
    fc.assert(property, { seed: 1 })
  })
})

describe('getField', () => {
  it.each(['a.b', 'a[0]', 'list.length', 'list[2]', 'none.b', 'constructor', '__proto__'])(
    'finds nothing at %s',
    (path) => {
      expect(getField({ a: 'text', list: [1], none: null }, path)).toBeUndefined()
    },
  )
})

describe('setField', () => {
  it('makes objects and lists on the way', () => {
    const object = { spec: { kept: 1, rules: null } }
    setField(object, 'spec.rules[1].port', 80)
    expect(object).toEqual({ spec: { kept: 1, rules: [null, { port: 80 }] } })
  })

  it('treats prototype keys as data', () => {
    const object = {}
    setField(object, '__proto__.x', 1)
    setField(object, 'constructor.prototype.x', 1)
    expect(JSON.stringify(object)).toBe('{"__proto__":{"x":1},"constructor":{"prototype":{"x":1}}}')
    expect({}.x).toBeUndefined()
  })

  it.each([
    ['a.b', 'cannot set a.b: a is not an object'],
    ['a[0]', 'cannot set a[0]: a is not a list'],
    ['b.c[4000000000]', 'b.c cannot grow to index 4000000000'],
    ['', 'the path is empty'],
  ])('refuses %j and changes nothing', (path, message) => {
    const object = { a: 'text' }
    expect(() => setField(object, path, 1)).toThrow(message)
    expect(object).toEqual({ a: 'text' })
  })
})
