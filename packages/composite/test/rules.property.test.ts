import fc from 'fast-check'
import { expect, test } from 'vitest'
import { programs } from './programs.ts'
import { compose, live, things } from './support.ts'
import { AT_PROVIDER, inPlainNode } from './three-states.ts'

const OTHER_WORLD = {
  arn: 'a:b',
  encrypted: true,
  id: '',
  port: 1,
  rules: [{ name: 'x', port: 0 }],
  tags: { a: 'z', team: 'web' },
  zones: ['a', 'plain', 'c'],
}

test('generated programs agree with Node when all is known, and never give a value that may be wrong', async () => {
  const seen = { held: 0, composed: 0 }
  await fc.assert(
    fc.asyncProperty(programs, async (body) => {
      const source = `${things('a', 'b')} const p = a.status.atProvider; b.spec.value = (() => { ${body} })(); b.spec.other = 'new'`
      const answers = []
      for (const atProvider of [AT_PROVIDER, OTHER_WORLD]) {
        const value = await inPlainNode(body, atProvider)
        const known = await compose(source, { observed: { a: live('a', { atProvider }) } })
        expect(known.resources.b.spec).toEqual({ value, other: 'new' })
        answers.push({ value, edges: known.edges })
      }
      const [first, second] = answers
      // A value that differs with `a` came from it.
      if (JSON.stringify(first.value) !== JSON.stringify(second.value))
        expect([first.edges, second.edges]).toEqual([['b>a'], ['b>a']])

      const fresh = await compose(source)
      const b = live('b', { spec: { value: first.value, other: 'old' } })
      const lost = await compose(source, { observed: { a: live('a'), b } })
      expect(lost.resources.b.spec).toEqual({ value: first.value, other: 'new' })
      if (fresh.resources.b === undefined) seen.held++
      else {
        // Composed with nothing known, so it must be right whatever `a` goes on to report.
        seen.composed++
        expect([first.value, second.value]).toEqual([fresh.resources.b.spec.value, fresh.resources.b.spec.value])
      }
    }),
    { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
  )
  expect(Math.min(seen.held, seen.composed)).toBeGreaterThan(20)
}, 600_000)
