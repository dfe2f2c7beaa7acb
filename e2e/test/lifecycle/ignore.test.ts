import { expect, test } from 'vitest'
import { script } from './steps.ts'
import { expectSettled, running, verbs } from './support.ts'

const at = (...path) => ['spec', 'forProvider', ...path]
const owns = (model, text) => JSON.stringify(model.observe().pool.metadata.managedFields[0]).includes(text)
const pool = (fields, path) => [script(`add('pool', ${fields}).ignoreChanges('spec.forProvider.${path}')`)]

test('a field is written at creation, stays when the script changes it, and is given up once someone takes it', async () => {
  const model = await running(pool('{ size: this.spec.size, tier: this.spec.tier }', 'size'), {
    spec: { size: 1, tier: 'a' },
  })
  await model.edit({ size: 2, tier: 'b' })
  expect(model.one('pool').spec.forProvider).toMatchObject({ size: 1, tier: 'b' })

  model.update(model.one('pool'), at('size'), 7)
  await model.settle()
  expect([model.one('pool').spec.forProvider.size, owns(model, 'f:size')]).toEqual([7, false])
  // Not even a reconcile that is a change behind takes it back.
  const stale = model.observe()
  model.update(model.one('pool'), at('size'), 9)
  await model.reconcile({ stale })
  expect(model.one('pool').spec.forProvider.size).toBe(9)
  expectSettled(model)
})

test('a field that someone removes, or that was not written at creation, stays away', async () => {
  const model = await running(pool('{ tags: this.spec.tags }', 'tags'), { spec: { tags: { a: '1', b: '2' } } })
  model.update(model.one('pool'), at('tags', 'a'), undefined)
  model.update(model.one('pool'), at('tags', 'theirs'), 'x')
  await model.edit({ tags: { a: '1', c: '3' } })
  expect(model.one('pool').spec.forProvider.tags).toEqual({ b: '2', theirs: 'x' })
  expect(owns(model, 'f:theirs')).toBe(false)
})

test('in a list, items go by name, and a new one is written whole', async () => {
  const item = (name, image, port) => ({ name, image, port })
  const model = await running(pool('{ items: this.spec.items }', 'items[*].image'), {
    spec: { items: [item('a', 'v1', 1)] },
  })
  model.update(model.one('pool'), at('items', 0, 'image'), 'v9')
  await model.edit({ items: [item('new', 'v2', 2), item('a', 'v2', 3)] })
  expect(model.one('pool').spec.forProvider.items).toEqual([item('new', 'v2', 2), item('a', 'v9', 3)])
})

test('without the call, the script takes the field back', async () => {
  const model = await running(pool('{ size: 1 }', 'size'))
  model.update(model.one('pool'), at('size'), 7)
  await model.edit([script("add('pool', { size: 1 })")])
  expect(model.one('pool').spec.forProvider.size).toBe(1)
})

test('a call that is skipped on a guess takes nothing back', async () => {
  const body =
    "const flag = add('flag', { on: true }), pool = add('pool', { size: 1 }); if (flag.status.atProvider.on) pool.ignoreChanges('spec.forProvider.size')"
  const model = await running([script(body)])
  model.update(model.one('pool'), at('size'), 7)
  model.wipeStatuses()
  await model.settle()
  expect(model.one('pool').spec.forProvider.size).toBe(7)
})

test('a replacement starts from what the script writes', async () => {
  const body =
    "const pool = add('pool', { size: 1, zone: this.spec.zone }); pool.ignoreChanges('spec.forProvider.size'); pool.replaceOn('spec.forProvider.zone')"
  const model = await running([script(body)], { spec: { zone: 'a' } })
  model.update(model.one('pool'), at('size'), 7)
  await model.edit({ zone: 'b' })
  expect([verbs(model), model.one('pool').spec.forProvider.size]).toEqual([['create', 'delete', 'gone'], 1])
})

test.each([
  ["ignoreChanges('spec..size')", 'unexpected'],
  ["ignoreChanges('size')", 'has no size. Did you mean spec.forProvider.size?'],
  ["replaceOn('forProvider.size')", 'Did you mean spec.forProvider.size?'],
  ["replaceOn('spec.forProvider.size.gb')", 'has a number at spec.forProvider.size'],
  ["replaceOn('spec.forProvider[0]')", 'has an object at spec.forProvider'],
  ["replaceOn('status.atProvider.id')", 'a status is not written'],
  ["ignoreChanges('metadata')", 'metadata.name says which object it is'],
  ["ignoreChanges('spec.a, spec.b')", 'an argument of its own'],
  ["ignoreChanges(['spec.a'])", 'and not a list'],
  ["ignoreChanges('')", 'and not empty text'],
  ['replaceOn(3)', 'and not a number'],
  [
    "ignoreChanges('spec.forProvider'); this.resources.pool.replaceOn('spec.forProvider.size')",
    'ignoreChanges has spec.forProvider',
  ],
])('%s is an error with its line', async (call, message) => {
  const model = await running([script("add('pool', { size: 1 })")])
  await model.edit([script(`add('pool', { size: 2 })\n.${call}`)])
  expect(model.last.fatal).toMatch(/:3:\d+: /)
  expect(model.last.fatal).toContain(message)
  expect(model.one('pool').spec.forProvider.size).toBe(1)
})
