import { describe, expect, test } from 'vitest'
import { isUsage, QUOTA } from './model.ts'
import { foreign, script, usages } from './steps.ts'
import { expectSettled, idOf, PIPELINES, running, uids, verbs } from './support.ts'

const PROTECTED = "add('db').protect = true"

describe.each(PIPELINES)('with %s', (_, pipeline) => {
  test.each(['namespaced', 'cluster', 'legacy'])('neither the resource nor its %s XR can be deleted', async (scope) => {
    const model = await running(pipeline(PROTECTED), { scope, modernHost: scope !== 'legacy' })
    expectSettled(model)
    await model.edit(pipeline("add('db')"))
    expect([model.delete(model.one('db')), model.delete(model.xr)]).toEqual([false, false])
    await model.settle()
    expect(model.condition('ChangesApplied').message).toMatch(
      /deletion of db was refused.*protect = false.*deletion of the XR was refused/,
    )

    await model.edit(pipeline("add('db').protect = false"))
    expect([model.objects.filter(isUsage), model.log]).toEqual([[], []])
    expect(JSON.stringify(model.one('db').metadata)).not.toContain('lifecycle.')
    expect(model.delete(model.one('db'))).toBe(true)
  })

  test('it outlives its key, until it is released', async () => {
    const model = await running(pipeline(PROTECTED))
    const before = uids(model)
    await model.edit(pipeline(''))
    expect(uids(model)).toEqual(before)
    expect(model.condition('ChangesApplied')).toMatchObject({
      status: 'False',
      reason: 'Protected',
      message:
        'db is no longer composed, but is protected, so it is kept. To delete it, write this.resources["db"].protect = false',
    })
    await model.edit(pipeline('this.resources.db.protect = false'))
    expect(model.objects).toEqual([])
    expectSettled(model)
  })

  test('it keeps its kind, and takes changes again when that is undone', async () => {
    const model = await running(pipeline(PROTECTED))
    await model.edit(pipeline("add('db', { size: 2 }, 'Other')"))
    expect([model.log, model.one('db').spec.forProvider.size]).toEqual([[], undefined])
    expect(model.condition('ChangesApplied').message).toContain('does not become a Other')
    await model.edit(pipeline("add('db', { size: 2 })"))
    expect([model.log, model.one('db').spec.forProvider.size]).toEqual([[], 2])
    expectSettled(model)
  })

  test('it is not replaced until it is released', async () => {
    const body =
      "const db = add('db', { zone: this.spec.zone }); db.replaceOn('spec.forProvider.zone'); db.protect = this.spec.protect"
    const model = await running(pipeline(body), { spec: { zone: 'a', protect: true } })
    await model.edit({ zone: 'b', protect: undefined })
    expect([model.log, model.one('db').spec.forProvider.zone]).toEqual([[], 'a'])
    expect(model.condition('ChangesApplied').message).toContain('is not replaced for spec.forProvider.zone')
    await model.edit({ protect: false })
    expect([verbs(model), model.one('db').spec.forProvider.zone]).toEqual([['create', 'delete', 'gone'], 'b'])
    expectSettled(model)
  })

  test('set half-way through a replacement, it keeps the old object too', async () => {
    const body = `const db = add('db', { zone: this.spec.zone }); db.replaceOn('spec.forProvider.zone')
      db.protect = this.spec.protect; add('app', { link: id(db), size: this.spec.size })`
    const model = await running(pipeline(body), { spec: { zone: 'a' } })
    const old = model.one('db').metadata.name
    await model.edit({ zone: 'b', size: QUOTA + 1 })
    await model.edit({ protect: true, size: 1 })
    await model.edit({ protect: undefined })
    expect(model.all('db').map((object) => model.delete(object))).toEqual([false, false])
    expect(verbs(model)).toEqual([])
    expect(model.condition('ChangesApplied').message).toContain(`${old}, is kept as it is protected. To delete it`)

    await model.edit({ protect: false })
    expect([verbs(model), model.one('db').spec.forProvider.zone]).toEqual([['delete', 'gone'], 'b'])
    expectSettled(model)
  })

  test('it stays protected through a move', async () => {
    const model = await running(pipeline(PROTECTED))
    const before = uids(model)
    await model.edit(pipeline("add('main', { role: 'db' }).movedFrom('db')"))
    await model.edit(pipeline(''))
    expect(uids(model)).toEqual(before)
    expect(model.condition('ChangesApplied').message).toContain('this.resources["main"]')
  })
})

test('the usages step alone upholds it, with what the resource uses', async () => {
  const model = await running([script("add('db', { link: id(add('net')) }).protect = true"), usages()])
  const before = uids(model)
  await model.edit([usages()])
  expect([uids(model), model.refusals]).toEqual([before, []])
  expect(model.condition('ChangesApplied').reason).toBe('Protected')
})

test("a script protects another function's resource, and an earlier script does not take it for dropped", async () => {
  const steps = (size) => [
    script(''),
    foreign({ db: { role: 'db', size } }),
    script('this.resources.db.protect = true'),
    usages(),
  ]
  const model = await running(steps(1))
  await model.edit(steps(2))
  expect([model.one('db').spec.forProvider.size, model.delete(model.one('db'))]).toEqual([2, false])
  expectSettled(model)
})

test.each([
  'db.protect = flag.status.atProvider.on === true',
  'db.protect = flag.status.atProvider.on',
  'db.protect = true; if (!flag.status.atProvider.on) db.protect = false',
  'db.protect = flag.ready',
])('no lost status releases it: %s', async (line) => {
  const model = await running([script(`const flag = add('flag', { on: true }), db = add('db'); ${line}`)])
  const before = uids(model)
  model.wipeStatuses()
  await model.settle()
  expect(uids(model)).toEqual(before)
  expect(model.delete(model.one('db'))).toBe(false)
})

test('a resource is not created before it is known whether to protect it', async () => {
  const model = await running([script('')])
  model.steps = [script("const flag = add('flag', { on: true }); add('db').protect = flag.status.atProvider.on")]
  await model.reconcile()
  expect(model.all('db')).toEqual([])
})

test('marks do not spread with copied annotations', async () => {
  const copy =
    "add('copy').metadata.annotations = { ...this.resources.new.observed.metadata.annotations, 'crossplane.io/external-name': '' }"
  const model = await running([script(PROTECTED)])
  await model.edit([script(`add('new', { role: 'db' }).movedFrom('db'); ${copy}`)])
  expect(JSON.stringify(model.one('copy').metadata)).not.toContain('lifecycle.')
  expect(idOf(model.one('copy'))).not.toBe(idOf(model.one('db')))
})

test('text is no value for it', async () => {
  const model = await running([script(PROTECTED)])
  await model.edit([script("add('db').protect = 'false'")])
  expect(model.last.fatal).toMatch(/:2:\d+: .*protect must be true or false, and not a string/)
})

test('a malformed mark fails the step', async () => {
  const model = await running([script(PROTECTED)])
  model.update(model.one('db'), ['metadata', 'annotations', 'lifecycle.crossweave.fn.crossplane.io/protect'], 'no')
  await model.edit([script('')])
  expect(model.last.fatal).toContain('protect of resource "db" is malformed')
})
