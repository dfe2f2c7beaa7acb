import { describe, expect, test } from 'vitest'
import { Model } from './model.ts'
import { script } from './steps.ts'
import { expectSettled, PIPELINES, running, verbs } from './support.ts'

const DB = `const password = this.generate('password', { rotateOn: this.spec.epoch, length: this.spec.length, namespace: 'team' })
  add('db', { password }); add('user', { ref: password.secretRef })`
const secretsOf = (model) => model.ofKind('Secret')
const textOf = (secret) => Buffer.from(secret.data.value, 'base64').toString()
const passwordOf = (model) => model.one('db').spec.forProvider.password

describe.each(PIPELINES)('with %s', (_, pipeline) => {
  test('a value is stored first, and stays whatever else changes', async () => {
    const model = new Model(pipeline(DB))
    await model.reconcile()
    expect(model.objects.map(({ kind }) => kind)).toEqual(['Secret'])
    const [secret] = secretsOf(model)
    const value = textOf(secret)
    expect(value).toMatch(/^[A-Za-z0-9]{32}$/)
    await model.edit({ length: 8 })
    model.wipeStatuses()
    await model.settle()
    expect([passwordOf(model), secretsOf(model).map(textOf)]).toEqual([value, [value]])
    expect(model.one('user').spec.forProvider.ref).toEqual({ name: secret.metadata.name, key: 'value' })
    expectSettled(model)
  })

  test('it changes with rotateOn, and the old Secret goes last', async () => {
    const model = await running(pipeline(DB))
    const old = passwordOf(model)
    model.check = () =>
      expect(secretsOf(model).map(({ metadata }) => metadata.name)).toContain(
        model.one('user').spec.forProvider.ref.name,
      )
    await model.edit({ epoch: 2 })
    expect(passwordOf(model)).not.toBe(old)
    expect([verbs(model), secretsOf(model).map(textOf)]).toEqual([['create', 'delete', 'gone'], [passwordOf(model)]])
    expectSettled(model)
  })

  test('when its Secret is lost nothing changes, until that is restored or rotateOn changes', async () => {
    const model = await running(pipeline(DB))
    const [old, [secret]] = [passwordOf(model), structuredClone(secretsOf(model))]
    model.lose(secret)
    await model.edit({})
    expect([model.log, passwordOf(model), model.condition('Ready').status]).toEqual([[], old, 'False'])
    expect(model.condition('ResourcesComposed').message).toContain(
      `lost Secret team/${secret.metadata.name} (restore it, or change rotateOn`,
    )

    const { name, namespace, labels } = secret.metadata
    model.apply(
      { apiVersion: 'v1', kind: 'Secret', metadata: { name, namespace, labels }, data: secret.data },
      'kubectl',
    )
    await model.edit({})
    expect([model.log, passwordOf(model)]).toEqual([[], old])
    expectSettled(model)

    model.lose(secret)
    await model.edit({})
    await model.edit({ epoch: 2 })
    expect(passwordOf(model)).not.toBe(old)
    expect(secretsOf(model).map(textOf)).toEqual([passwordOf(model)])
    expectSettled(model)
  })
})

test('a reconcile that has not seen the Secret cannot hand out a second value', async () => {
  const model = new Model([script(DB)])
  await model.reconcile()
  const value = textOf(secretsOf(model)[0])
  await model.reconcile({ stale: {} })
  await model.settle()
  expect(passwordOf(model)).toBe(value)
})

test('a lost Secret that nothing holds is made again', async () => {
  const model = await running([script("this.generate('spare')")])
  model.lose(secretsOf(model)[0])
  await model.edit({})
  expect(verbs(model)).toEqual(['create'])
})

test('a live field can be given a generated value', async () => {
  const model = await running([script("add('db', { password: 'typed' })")])
  await model.edit([script(DB)])
  expect(secretsOf(model).map(textOf)).toEqual([passwordOf(model)])
})

test.each([
  ['namespaced', "this.connectionSecret.name = 'out'"],
  ['legacy', ''],
])('the connection details of a %s XR hold it too', async (scope, line) => {
  const model = await running(
    [script(`${line}; this.connection.password = this.generate('password', { namespace: 'team' })`)],
    { scope },
  )
  const before = structuredClone(model.published)
  model.lose(secretsOf(model).find(({ immutable }) => immutable))
  await model.edit({})
  expect([model.log, model.published]).toEqual([[], before])
})

test('a protected resource keeps its Secret when both leave the script', async () => {
  const model = await running([script("add('db', { ref: this.generate('password').secretRef }).protect = true")])
  await model.edit([script('')])
  expect(model.log).toEqual([])
  await model.edit([script('this.resources.db.protect = false')])
  expect(model.objects).toEqual([])
})

test('a call that is skipped on a guess keeps its Secret, and an unknown rotateOn rotates nothing', async () => {
  const body = `const p = add('flag', { on: true }).status.atProvider
    if (p.on) add('db', { password: this.generate('one') })
    add('user', { password: this.generate('two', { rotateOn: p.on ?? false }) })`
  const model = await running([script(body)])
  model.wipeStatuses()
  await model.reconcile()
  expect(model.condition('ResourcesComposed').message).not.toContain('Frozen')
  await model.settle()
  expect(model.log).toEqual([])
})

test('it is withheld from events, conditions, errors and the graph', async () => {
  const body = `${DB}; this.events.info('Told', 'it is ' + password); this.conditions.Told('Told', Base64.encode(password), true)
    this.resources.db.replaceOn('spec.forProvider.password'); if (this.spec.fail) throw new Error(password)`
  const model = await running([script(body)])
  const { results, conditions, context } = model.last
  await model.edit({ fail: true })
  const told = JSON.stringify([
    results,
    conditions,
    context,
    model.last.fatal,
    model.objects.map(({ metadata }) => metadata),
  ])
  expect(told).toContain('withheld')
  expect(told).not.toContain(passwordOf(model))
  expect(told).not.toContain(secretsOf(model)[0].data.value)
})

test('it has the length and the characters asked for, and secretRef follows it about', async () => {
  const body = `const [{ pin }] = [{ pin: this.generate('pin', { length: 400, characters: '0é😀', namespace: 'vault' }) }]
    add('db', { password: pin, ref: pin.secretRef, same: pin === this.generate('pin'), type: typeof pin })`
  const model = await running([script(body)], { scope: 'cluster' })
  const { password, ...rest } = model.one('db').spec.forProvider
  expect([[...password].length, [...new Set(password)].sort()]).toEqual([400, ['0', 'é', '😀']])
  expect(rest).toMatchObject({
    ref: { name: secretsOf(model)[0].metadata.name, namespace: 'vault', key: 'value' },
    same: true,
    type: 'string',
  })
})

test.each([
  ["'a b'", 'takes a name'],
  ['undefined', 'takes a name'],
  ["'a', { length: 0 }", 'from 1 to 4096, and not 0'],
  ["'a', { length: '8' }", 'and not a string'],
  ["'a', { characters: 'aa' }", 'at least two different'],
  ["'a', { lenght: 8 }", 'There is no option "lenght"'],
  ["'a', { namespace: 'other' }", 'cannot store a Secret in other'],
  ["'a', { rotateOn: new Set() }", 'must be JSON data'],
  ["'a'); this.generate('a', { length: 9 }", 'with other options'],
  ["'a'", 'needs the option namespace', 'cluster'],
])('generate(%s) is an error with its line', async (args, message, scope = 'namespaced') => {
  const model = new Model([script(`this.generate(${args})`)], { scope })
  await model.reconcile()
  expect(model.last.fatal).toMatch(/:2:\d+: /)
  expect(model.last.fatal).toContain(message)
})

test('a value keeps its Secret under another name', async () => {
  const model = await running([script(DB)])
  const value = passwordOf(model)
  const move = "this.resources['generated~admin'].movedFrom('generated~password')"
  await model.edit([script(`${DB.replace("'password'", "'admin'")}; ${move}`)])
  expect([model.log, passwordOf(model)]).toEqual([[], value])
  expectSettled(model)
})
