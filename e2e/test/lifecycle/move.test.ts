import { describe, expect, test } from 'vitest'
import { KEY } from './model.ts'
import { foreign, script, usages } from './steps.ts'
import { expectSettled, idOf, PIPELINES, running, uids } from './support.ts'

const stack = (key, call = '') => `const db = add('${key}', { role: 'db' }); ${call}; add('app', { link: id(db) })`

describe.each(PIPELINES)('with %s', (_, pipeline) => {
  test('a move keeps every object and Usage, also once the call is gone', async () => {
    const model = await running(pipeline(stack('old')))
    const before = uids(model)
    await model.edit(pipeline(stack('new', "db.movedFrom('old')")))
    expect(model.condition('ChangesApplied').message).toBe(
      'new has been moved from old, and this XR no longer needs the call of movedFrom',
    )
    await model.edit(pipeline(stack('new', 'db.spec.forProvider.size = 2')))
    expect(uids(model)).toEqual(before)
    expect(model.one('db').spec.forProvider.size).toBe(2)
    expect(model.condition('ChangesApplied').reason).toBe('Applied')
    expectSettled(model)
  })

  test('a rollback to any earlier key keeps the object', async () => {
    const model = await running(pipeline(stack('a')))
    const before = uids(model)
    for (const body of [
      stack('b', "db.movedFrom('a')"),
      stack('c', "db.movedFrom('b')"),
      stack('b'),
      stack('a'),
      stack('c'),
    ]) {
      await model.edit(pipeline(body))
      expect(uids(model), body).toEqual(before)
    }
    expectSettled(model)
  })

  test('the old key can be used for something else later', async () => {
    const model = await running(pipeline(stack('old')))
    const db = idOf(model.one('db'))
    await model.edit(pipeline(stack('new', "db.movedFrom('old')")))
    await model.edit(pipeline(`${stack('new')}; add('old', { role: 'cache', link: id(db) })`))
    expect([idOf(model.one('db')), model.one('cache').spec.forProvider.link]).toEqual([db, db])
    expectSettled(model)
  })
})

test('a new XR uses the new key', async () => {
  const model = await running([script(stack('new', "db.movedFrom('old')"))])
  expect(model.one('db').metadata.annotations).toEqual({
    [KEY]: 'new',
    'crossplane.io/external-name': idOf(model.one('db')),
    'lifecycle.crossweave.fn.crossplane.io/former': '["old"]',
  })
})

test.each(['a', 'b', 'c'])('a chain of moves takes an XR that is at %s', async (key) => {
  const model = await running([script(stack(key)), usages()])
  const before = uids(model)
  await model.edit([script(stack('c', "db.movedFrom('a', 'b')")), usages()])
  expect(uids(model)).toEqual(before)
  expectSettled(model)
})

test('keys made in a loop move, behind a test of another resource that moves', async () => {
  const body = (net, key, move) => `const net = add('${net}', { role: 'net' }); ${move ? "net.movedFrom('vpc')" : ''}
    if (!id(net)) return
    for (const [i, zone] of ['a', 'b', 'c'].entries()) {
      const subnet = add(${key}, { role: zone, link: id(net) }); ${move ? 'subnet.movedFrom("subnet-" + i)' : ''}
    }`
  const model = await running([script(body('vpc', '"subnet-" + i')), usages()])
  const before = uids(model)
  await model.edit([script(body('network', '"subnet-" + zone', true)), usages()])
  expect([uids(model), model.log]).toEqual([before, []])
  expectSettled(model)
})

test('a resource may be read before the call, even in the first reconcile', async () => {
  const model = await running([script(stack('old'))])
  model.steps = [script(`add('late', { link: id(this.resources.new) }); ${stack('new', "db.movedFrom('old')")}`)]
  await model.reconcile()
  expect(model.one('late').spec.forProvider.link).toBe(idOf(model.one('db')))
})

test.each([
  ['is gone', (step) => [step]],
  ['still runs', (step) => [foreign({ bucket: { role: 'db' } }), step]],
])('a key moves from a function that %s', async (_, pipeline) => {
  const model = await running([foreign({ bucket: { role: 'db' } })])
  const db = idOf(model.one('db'))
  await model.edit(pipeline(script(`delete this.resources.bucket; ${stack('db', "db.movedFrom('bucket')")}`)))
  expect([idOf(model.one('db')), model.one('app').spec.forProvider.link]).toEqual([db, db])
  expectSettled(model)
})

test('rules and exclusions go by the new key', async () => {
  const body = (key, call) => `add('${key}'); ${call}; add('app'); add('other')`
  const model = await running([script(body('old', ''))])
  const input = { rules: [{ sequence: ['new', 'app|other'] }], exclude: [{ by: 'other', of: 'new' }] }
  await model.edit([script(body('new', "this.resources.new.movedFrom('old')")), usages(input)])
  expect(model.ofKind('Usage').map(({ spec }) => spec.by.resourceRef.name)).toEqual([model.one('app').metadata.name])
})

test('a move that is skipped on a guess creates no second object', async () => {
  const model = await running([script(stack('old'))])
  await model.edit([script("const db = add('new', { role: 'db' }); if (!id(db)) return; db.movedFrom('old')")])
  expect(model.log).toEqual([])
  expect(model.condition('ChangesApplied').message).toContain('Call it right after starting the resource')
})

test('a move that rests on a guess is not written', async () => {
  const before = "add('flag', { on: true }); add('old')"
  const model = await running([script(before)])
  const { annotations } = structuredClone(model.one('old').metadata)
  model.wipeStatuses()
  model.steps = [
    script("if (add('flag', { on: true }).status.atProvider.on) add('old'); else add('new').movedFrom('old')"),
  ]
  await model.reconcile()
  expect(model.one('old').metadata.annotations).toEqual(annotations)
  await model.settle()
  expect(model.log).toEqual([])
})

test.each([
  [
    "add('a').movedFrom('b');\nadd('b').movedFrom('a')",
    /:2:\d+: Resource "a" cannot be moved from "b", as two resources cannot swap keys/,
  ],
  [
    "add('c').movedFrom('a');\nadd('d').movedFrom('a'); add('b')",
    /:3:\d+: Resource "d" cannot be moved from "a", as "c" is too/,
  ],
  ["add('a'); add('b');\nadd('c').movedFrom('a')", /:3:\d+: .* which is still composed/],
  ["add('b').movedFrom('a')", /:2:\d+: .* as both are live: Thing app-\w+ and Thing app-\w+/],
  ["add('c').movedFrom('a', 'b')", /:2:\d+: .*"b", as both are live/],
  ["add('c', {}, 'Other').movedFrom('a')", /:2:\d+: .* which is another kind: Thing/],
  ["this.resources.c.movedFrom('a')", /:2:\d+: .* as it is not composed/],
  ["add('a').movedFrom('a')", /:2:\d+: .* from its own key/],
  ["add('c').movedFrom(['a'])", /:2:\d+: .*movedFrom takes keys as text, and not a list/],
  ["add('c').movedFrom(this.spec.missing)", /:2:\d+: .*movedFrom takes keys as text, and not undefined/],
  ["add('c').movedFrom = 'a'", /:2:\d+: .* Call it: movedFrom\(…\)/],
])('%s is an error with its line, and applies nothing', async (body, message) => {
  const model = await running([script("add('a'); add('b')")])
  await model.edit([script(body)])
  expect(model.last.fatal).toMatch(message)
  expect(model.log).toEqual([])
})

describe.each(PIPELINES)('with %s, a rollback to a key that the object never had keeps it', (_, pipeline) => {
  const version = (key, ...old) => pipeline(`add('${key}', { role: 'db' }).movedFrom(...${JSON.stringify(old)})`)

  test.each([
    ['if it skipped that key', [version('a'), version('c', 'a', 'b'), version('b', 'a')]],
    ['if it was created after the move', [version('b', 'a'), version('a')]],
    ['and after the call has gone', [version('b', 'a'), version('b'), version('a')]],
  ])('%s', async (_, [first, ...later]) => {
    const model = await running(first)
    const before = uids(model)
    for (const steps of later) await model.edit(steps)
    expect(uids(model)).toEqual(before)
    expectSettled(model)
  })
})

test('a key that a later step still composes cannot be claimed', async () => {
  const model = await running([script(''), script("add('a')")])
  await model.edit([script("add('b').movedFrom('a')"), script("add('a')")])
  expect([model.last.fatal, model.log]).toEqual([expect.stringContaining('an earlier step moves it to "b"'), []])
})
