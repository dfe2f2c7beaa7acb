import { Ready, responseTo, Status } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import { describe, expect, test } from 'vitest'
import { diff, hasChanges } from '../src/review.ts'
import { composing, inputs, manifests, observed, thing, usage } from './support.ts'

const READY = { type: 'Ready', status: 'True', reason: 'Available' }
const up = (object) => ({ ...object, status: { conditions: [READY] } })
const base64 = (text) => Buffer.from(text).toString('base64')

/** A step that writes only to the XR. */
const writing =
  ({ status = {}, conditions = [], connection = {}, ready = Ready.UNSPECIFIED } = {}) =>
  (request) => {
    const connectionDetails = new Map(Object.entries(connection).map(([key, text]) => [key, Buffer.from(text)]))
    const response = responseTo(request)
    response.desired.composite = { resource: { status }, connectionDetails, ready }
    return { ...response, conditions }
  }

function compare(steps, { status = {}, metadata = {}, ...more } = {}) {
  const given = inputs(steps, more)
  const xr = given.xr.value
  xr.status = { ...status, conditions: [READY, ...(status.conditions ?? [])] }
  Object.assign(xr.metadata, metadata)
  return diff(given)
}
const listed = (fields) => fields.map(({ path, before, after }) => [formatFieldPath(path), before, after])

describe("the XR's status", () => {
  test('is compared field by field, without what Crossplane keeps there', async () => {
    const status = { same: 1, old: 'x', net: { id: 'a' }, connectionDetails: { lastPublishedTime: 'then' } }
    const { composite } = await compare(writing({ status: { same: 1, net: { id: 'b' }, fresh: [1] } }), { status })
    expect(listed(composite.status)).toEqual([
      ['status.fresh', undefined, [1]],
      ['status.net.id', 'a', 'b'],
      ['status.old', 'x', undefined],
    ])
  })

  test('loses only what the pipeline wrote', async () => {
    const owning = (manager, field) => ({
      manager,
      subresource: 'status',
      fieldsV1: { 'f:status': { [`f:${field}`]: {} } },
    })
    const managedFields = [owning('apiextensions.crossplane.io/composite', 'ours'), owning('auditor', 'theirs')]
    const { composite } = await compare(writing(), { status: { ours: 1, theirs: 2 }, metadata: { managedFields } })
    expect(listed(composite.status)).toEqual([['status.ours', 1, undefined]])
  })

  test('is not compared where the XR has none', async () => {
    const result = await diff(inputs(writing({ status: { id: 'a' } })))
    expect([result.composite, hasChanges(result)]).toEqual([undefined, false])
  })
})

describe('a condition', () => {
  const live = (type, more = {}) => ({ type, status: 'True', reason: 'Fine', ...more })
  const returned = (type, more = {}) => ({ type, status: Status.TRUE, reason: 'Fine', ...more })

  test('is new, changed, no longer set, or the same', async () => {
    const conditions = [returned('Same'), returned('Flips', { status: Status.FALSE }), returned('New')]
    const status = { conditions: [live('Same', { lastTransitionTime: 'then' }), live('Flips'), live('Dropped')] }
    const { composite } = await compare(writing({ conditions }), { status })
    expect(composite.conditions.map(({ type, before, after }) => [type, before?.status, after?.status])).toEqual([
      ['Flips', 'True', 'False'],
      ['Dropped', 'True', undefined],
      ['New', undefined, 'True'],
    ])
  })

  test('that a step sets only at times is not lost', async () => {
    const step = { input: { hooks: [{ type: 'Provisioned' }] } }
    expect(hasChanges(await compare(writing(), { status: { conditions: [live('Provisioned')] }, step }))).toBe(false)
  })
})

describe('readiness', () => {
  test('is lost for a while to a new resource', async () => {
    const { composite } = await compare(composing(() => ({ fresh: thing('fresh') })))
    expect(composite.ready).toMatchObject({ before: true, after: false, eventually: true })
  })

  test('is lost for good to a step that says so', async () => {
    const { composite } = await compare(writing({ ready: Ready.FALSE }))
    expect(composite.ready).toEqual({
      before: true,
      after: false,
      eventually: false,
      reason: 'a step sets the XR to not ready',
    })
  })
})

test('connection details are compared as the XRD filters them, and never shown', async () => {
  const [xrd, secret] = manifests(
    {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'CompositeResourceDefinition',
      spec: {
        group: 'example.org',
        names: { kind: 'App' },
        versions: [{ name: 'v1', served: true }],
        connectionSecretKeys: ['same', 'pw', 'lost', 'new'],
      },
    },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'out', namespace: 'system' },
      data: { same: base64('s-1'), pw: base64('old-1'), lost: base64('old-2') },
    },
  )
  const result = await compare(writing({ connection: { same: 's-1', pw: 'new-1', new: 'new-2', filtered: 'new-3' } }), {
    xrd,
    observed: [secret],
    spec: { writeConnectionSecretToRef: { name: 'out', namespace: 'system' } },
  })
  expect(listed(result.composite.connection)).toEqual([
    ['lost', '(secret)', undefined],
    ['new', undefined, '(secret)'],
    ['pw', '(secret)', '(secret)'],
  ])
  expect(JSON.stringify(result)).not.toMatch(/old-|new-/)
})

describe('a Usage', () => {
  const live = (more = {}) =>
    manifests(...Object.entries({ a: up(thing('a')), b: up(thing('b')), ...more }).map((entry) => observed(...entry)))
  const both = { a: thing('a'), b: thing('b') }

  test('is listed with its ends, also if it comes later', async () => {
    const steps = composing(({ live }) => ({
      ...both,
      c: thing('c'),
      now: usage('a', 'b'),
      soon: live.c && usage('c', 'b'),
    }))
    const { created } = await diff(inputs(steps, { observed: live() }))
    expect(created.filter(({ usage }) => usage).map(({ by, of, later }) => [by, of, later])).toEqual([
      ['a', 'b', undefined],
      ['c', 'b', true],
    ])
  })

  test('that goes while both its ends stay is pointed out', async () => {
    const observedWith = live({ u: up(usage('a', 'b')) })
    const deletedBy = async (resources) =>
      (
        await diff(
          inputs(
            composing(() => resources),
            { observed: observedWith },
          ),
        )
      ).deleted
    expect(await deletedBy(both)).toMatchObject([{ key: 'u', by: 'a', of: 'b', unprotects: true }])
    expect((await deletedBy({ b: both.b })).some(({ unprotects }) => unprotects)).toBe(false)
  })
})

test.each([
  ['a quantity', 'v1', 'ResourceQuota', (value) => ({ spec: { hard: { cpu: value } } }), 0],
  ['text in a built-in kind', 'v1', 'ConfigMap', (value) => ({ data: { cpu: value } }), 1],
  ["a custom kind's field", 'example.org/v1', 'Quota', (value) => ({ spec: { hard: { cpu: value } } }), 1],
])('0.5 and 500m are compared as %s', async (_, apiVersion, kind, fields, changes) => {
  const changesTo = async (value) => {
    const live = manifests(observed('q', { apiVersion, kind, ...fields('500m') }))
    return (
      await diff(
        inputs(
          composing(() => ({ q: { apiVersion, kind, ...fields(value) } })),
          { observed: live },
        ),
      )
    ).changed.length
  }
  expect([await changesTo('0.5'), await changesTo('0.6')]).toEqual([changes, 1])
})

test('what a changed field leads to in the next reconcile is foreseen', async () => {
  const steps = composing(({ live }) => ({
    a: thing('a', { size: 2 }),
    b: live.a.spec.forProvider.size === 1 && thing('b'),
  }))
  const live = manifests(observed('a', up(thing('a', { size: 1 }))), observed('b', up(thing('b'))))
  expect((await diff(inputs(steps, { observed: live }))).deleted).toMatchObject([{ key: 'b', when: 'later' }])
})

test('an object that Crossplane has only patched, as in Resources mode, loses no field', async () => {
  const managedFields = [{ manager: 'crossplane', operation: 'Update', fieldsV1: { 'f:spec': {} } }]
  const live = manifests(observed('a', up(thing('a', { size: 1, lateInitialised: true })), { managedFields }))
  const { changed } = await diff(
    inputs(
      composing(() => ({ a: thing('a', { size: 2 }) })),
      { observed: live },
    ),
  )
  expect(listed(changed[0].fields)).toEqual([['spec.forProvider.size', 1, 2]])
})

test('a paused XR is compared, with a warning', async () => {
  const { events } = await compare(writing(), { metadata: { annotations: { 'crossplane.io/paused': 'true' } } })
  expect(events).toMatchObject([{ type: 'Warning', message: expect.stringContaining('as it is paused') }])
})
