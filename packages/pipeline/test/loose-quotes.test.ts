import { expect, test } from 'vitest'
import { parseManifests } from '../src/files/index.ts'

const read = (text) => parseManifests(text, 'file').map(({ value }) => value)

test.each([
  ['a:\n  b: "one\n  two"\n  c: 1\n', [{ a: { b: 'one two', c: 1 } }]],
  ["a:\n  - 'it''s\nhere\n\nstill' # note\n", [{ a: ["it's here\nstill"] }]],
  ['a:\n  b: "x\\"\n  y"\n---\nc:\n  d: "1\n 2"\n  e: "3\n4"\n', [{ a: { b: 'x" y' } }, { c: { d: '1 2', e: '3 4' } }]],
  ['a: |\n  "not\n  quoted\nb:\n  c: "x\n  y"\n', [{ a: '"not\nquoted\n', b: { c: 'x y' } }]],
])('a quoted text may go on with no indentation, as for Kubernetes (%#)', (text, values) => {
  expect(read(text)).toEqual(values)
})

test.each(['a:\n  b: "open\n  c: "closed"\n', 'a:\n  b: "open\n---\nc: d"\n'])(
  'a quote that is never closed stays an error (%#)',
  (text) => {
    expect(() => read(text)).toThrow(/^file:2:.*closing/)
  },
)
