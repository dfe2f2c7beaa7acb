import { load } from '@crossweave/cli/testing'
import { isUsage } from '@crossweave/graph'
import { describe, expect, test } from 'vitest'

const TYPE = { apiVersion: 'example.org/v1', kind: 'App' }
const UNREADY = { conditions: [{ type: 'Ready', status: 'False' }] }
const USAGES_STEP = { step: 'protect', functionRef: { name: 'crossweave-usages' } }

/** In `body`, `add(key, forProvider)` composes a resource and gives its status. */
function script(step, body) {
  const composite = `export default class extends BaseComposite {
    compose() {
      const add = (key, forProvider = {}) => {
        const resource = this.resources[key]('test.m.example.org/v1', 'Thing')
        resource.spec.forProvider = { key, ...forProvider }
        return resource.status.atProvider
      }
      ${body}
    }
  }`
  const input = { apiVersion: 'crossweave.fn.crossplane.io/v1alpha1', kind: 'Composite', composite }
  return { step, functionRef: { name: 'crossweave-script' }, input }
}

async function ready(pipeline, spec = {}, rest = {}) {
  const run = await load({
    xr: { ...TYPE, metadata: { name: 'app', namespace: 'team' }, spec },
    composition: {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'Composition',
      metadata: { name: 'app' },
      spec: { compositeTypeRef: TYPE, mode: 'Pipeline', pipeline },
    },
    ...rest,
  })
  await run.runToReady()
  return run
}

const dependents = (run) =>
  Object.entries(run.resources)
    .flatMap(([key, object]) => (isUsage(object) ? key.split('_')[0] : []))
    .sort()

/** The resources deleted so far, one list a round, without Usages. No deletion may have been refused. */
function deletions(run) {
  expect(run.rounds.flatMap(({ refused }) => refused)).toEqual([])
  return run.rounds.map(({ deleted }) => deleted.filter((key) => !key.includes('_'))).filter((keys) => keys.length > 0)
}

describe.each([
  ['this.usages', 'this.usages = true', []],
  ['the usages step', '', [USAGES_STEP]],
  ['both', 'this.usages = true', [USAGES_STEP]],
])('with %s', (_, setting, after) => {
  const one = (body) => [script('compose', `${setting};${body}`), ...after]

  test('a chain has one Usage a link, and is dropped in order', async () => {
    const run = await ready(one("if (!this.spec.off) add('c', { id: add('b', { id: add('a').id }).id })"))
    expect([dependents(run), run.events]).toEqual([['b', 'c'], []])
    run.setSpec({ off: true })
    await run.runToReady()
    expect([deletions(run), run.resources]).toEqual([[['c'], ['b'], ['a']], {}])
  })

  test.each([
    ['storage.k8s.io/v1', 'StorageClass', {}, []],
    ['acme.example.net/v1', 'Widget', { spec: { size: 1 } }, []],
    ['acme.example.net/v1', 'Network', { spec: { forProvider: {} } }, ['a', 'b']],
    ['acme.example.net/v1', 'XNetwork', { spec: { crossplane: {} } }, ['a', 'b']],
    ['apiextensions.crossplane.io/v1beta1', 'EnvironmentConfig', {}, []],
    ['v1', 'ConfigMap', {}, ['a']],
  ])('two readers of a required %s %s', async (apiVersion, kind, rest, expected) => {
    const body = `const [source] = this.requireds.source('${apiVersion}', '${kind}', { name: 'shared' })
      for (const key of ['a', 'b']) add(key, { zone: source?.data.zone })`
    const required = [{ apiVersion, kind, metadata: { name: 'shared' }, data: { zone: 'north' }, ...rest }]
    const run = await ready(one(body), {}, { required })
    expect([dependents(run), run.events, await run.checkStatusLoss()]).toEqual([expected, [], []])
  })

  test('a nested XR keeps its finalizer through a loss of status', async () => {
    const body = `const child = this.resources.child('example.org/v1', 'Child')
      child.spec = { crossplane: { compositionRef: { name: 'child' } }, id: add('a').id }`
    const run = await ready(one(body))
    expect(run.resources.child.metadata.finalizers).toEqual(['foregroundDeletion'])
    expect([run.deletionOrder(), await run.checkStatusLoss()]).toEqual([[['child'], ['a']], []])
  })

  test('two scripts behave as one', async () => {
    const run = await ready([
      script('first', `${setting};if (!this.spec.off) add('b', { id: add('a').id })`),
      script(
        'second',
        `${setting};if (!this.spec.off) add('d', { id: add('c', { id: this.resources.b.status.atProvider.id }).id })`,
      ),
      ...after,
    ])
    expect([dependents(run), run.events]).toEqual([['b', 'c', 'd'], []])
    run.setSpec({ off: true })
    await run.runToReady()
    expect([deletions(run), run.resources]).toEqual([[['d'], ['c'], ['b'], ['a']], {}])
  })

  test('a replaced source goes only once its dependent has the new value', async () => {
    const run = await ready(one("add('app', { id: add(this.spec.source).id })"), { source: 'old' })
    run.setStatus('next', {})
    run.setSpec({ source: 'next' })
    await run.settle()
    expect(deletions(run)).toEqual([])
    run.recover('next')
    await run.runToReady()
    expect([deletions(run), dependents(run)]).toEqual([[['old']], ['app']])
  })

  test('a draft keeps the Usage of a resource behind a branch', async () => {
    const run = await ready(one("const db = add('db'); if (db.id) add('replica', { id: db.id })"))
    const before = Object.keys(run.resources)
    expect(dependents(run)).toEqual(['replica'])
    run.setStatus('db', UNREADY)
    await run.settle()
    expect([Object.keys(run.resources), run.ready]).toEqual([before, false])
  })

  test('a broken source that a script still branches on is kept, with a warning, and no deletion is refused', async () => {
    const run = await ready(
      one(
        "if (!this.spec.off) add('db'); const { id } = this.resources.db.status.atProvider; if (id) add('replica', { id })",
      ),
    )
    run.setStatus('db', UNREADY)
    run.setSpec({ off: true })
    await run.settle()
    expect(deletions(run)).toEqual([])
    expect(run.events).toContainEqual(expect.objectContaining({ reason: 'StillInUse' }))
  })

  test('a required resource stays protected while its replacement is not found', async () => {
    const required = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'ids', namespace: 'shared' },
      data: { a: '1' },
    }
    const lookup = "this.requireds.ids('v1', 'ConfigMap', { namespace: 'shared', name: this.spec.name })[0]"
    const run = await ready(one(`add('app', { id: ${lookup}.data.a })`), { name: 'ids' }, { required })
    expect(run.resources.app_ConfigMap_shared_ids.spec.of.resourceRef).toEqual({ name: 'ids', namespace: 'shared' })
    run.setSpec({ name: 'absent' })
    await run.settle()
    expect(Object.keys(run.resources).sort()).toEqual(['app', 'app_ConfigMap_shared_ids'])
  })

  test('a resource can opt out', async () => {
    const run = await ready(
      one("const { id } = add('a'); add('b', { id }); add('c', { id }); this.resources.c.usages = false"),
    )
    expect(dependents(run)).toEqual(['b'])
  })
})

describe("a resource's own setting holds across steps", () => {
  const COMPOSE = "const { id } = add('a'); add('b', { id }); add('c', { id })"
  const [ON, OFF] = ['this.usages = true', 'this.resources.c.usages = false']
  const pipelineOf = (bodies) => bodies.map((body, i) => (body === USAGES_STEP ? body : script(`step-${i}`, body)))

  test.each([
    ['a later script protects', [`${COMPOSE}; ${OFF}`, ON], ['b']],
    ['the usages step protects', [`${COMPOSE}; ${OFF}`, '', USAGES_STEP], ['b']],
    ['a step lies between', [`${COMPOSE}; ${OFF}`, '', ON, USAGES_STEP], ['b']],
    ['it is set before the resource is composed', [OFF, '', `${COMPOSE}; ${ON}`], ['b']],
    ['it is any false value', [`${COMPOSE}; this.resources.c.usages = 0`, USAGES_STEP], ['b']],
    ['an earlier script protects', [`${COMPOSE}; ${ON}`, OFF], ['b']],
    ['steps on both sides protect', [`${COMPOSE}; ${ON}`, OFF, USAGES_STEP], ['b']],
    ['a later script turns it on again', [`${COMPOSE}; ${OFF}`, 'this.resources.c.usages = true'], ['c']],
    [
      'a later script unsets it',
      [`${COMPOSE}; ${OFF}`, 'this.resources.c.usages = undefined', USAGES_STEP],
      ['b', 'c'],
    ],
    ['a later script reads it', [`${COMPOSE}; ${OFF}`, 'this.usages = this.resources.c.usages === false'], ['b']],
  ])('when %s', async (_, bodies, expected) => {
    expect(dependents(await ready(pipelineOf(bodies)))).toEqual(expected)
  })

  test('a live Usage goes when a later script turns the setting off', async () => {
    const run = await ready(pipelineOf([`${COMPOSE}; ${ON}`, `if (this.spec.off) ${OFF}`]))
    expect(dependents(run)).toEqual(['b', 'c'])
    run.setSpec({ off: true })
    await run.runToReady()
    expect([dependents(run), deletions(run)]).toEqual([['b'], []])
  })
})
