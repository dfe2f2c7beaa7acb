import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isUnknown, Label, labelOf, observe, operations, Realm, raw, Source, Tracker } from '../dist/index.js'

const pending = () => new Source({ isSettled: () => false })
const paths = (label) => label.influences.map(({ source }) => source.path.join('.')).sort()

test('a value keeps its source, and a missing field makes what is computed from it unknown', () => {
  const t = new Tracker(new Realm())
  const status = observe(t, { id: 'vpc-1' }, pending())
  const [known, unknown] = ['id', 'arn'].map((key) => operations.compute(t, '+', operations.get(t, status, key), '/*'))
  expect([raw(known), paths(labelOf(known))]).toEqual(['vpc-1/*', ['id']])
  expect([isUnknown(unknown), paths(labelOf(unknown))]).toEqual([true, ['arn']])
})

test('native code gets neither text nor insides out of an unknown', () => {
  const t = new Tracker(new Realm())
  const unknown = operations.get(t, observe(t, {}, pending()), 'id')
  for (const convert of [String, Number, JSON.stringify]) expect(() => convert(unknown)).toThrow('not known yet')
  expect({ ...unknown }).toEqual({})
})

test('labels join as sets do, however large and in whatever order', () => {
  const root = pending()
  const groups = fc.array(fc.array(fc.nat(40), { maxLength: 30 }), { maxLength: 6 })
  fc.assert(
    fc.property(groups, (numbers) => {
      const labelFor = (n) => root.child(n).label(n % 7 === 0 ? 'waiting' : 'known')
      const labels = numbers.map((group) => group.reduce((label, n) => label.join(labelFor(n)), Label.NONE))
      const joined = labels.reduce((all, label) => all.join(label), Label.NONE)
      const members = [...new Set(numbers.flat())]
      expect(paths(joined)).toEqual(members.map(String).sort())
      expect(joined.waiting).toBe(members.some((n) => n % 7 === 0))
      expect(joined.asControl().onlyGuessed).toBe(true)
      const others = members.filter((n) => !numbers[0].includes(n))
      expect(paths(joined.without(labels[0] ?? Label.NONE))).toEqual(others.map(String).sort())
    }),
    { seed: 1 },
  )
})
