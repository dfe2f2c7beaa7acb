import { protect, readGraph } from '@crossweave/graph'
import { responseTo } from '@crossweave/proto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Cluster } from './cluster.ts'
import { AWS, edge, handler, mapValues } from './support.ts'

/** From each key to the keys it uses. */
function composition(uses, rest = {}) {
  return {
    resources: mapValues(uses, (used, key) => ({ apiVersion: AWS, kind: 'Thing', spec: { key, id: used.join() } })),
    edges: Object.entries(uses).flatMap(([by, used]) => used.map((of) => edge(by, of, 'spec.id'))),
    ...rest,
  }
}

async function running(uses, options) {
  const cluster = new Cluster(options)
  await cluster.settle(composition(uses), 3)
  return cluster
}

/** What the script step does for `this.usages = true`. */
const scriptStep = (request) => {
  const response = responseTo(request)
  const { edges, draft, ...graph } = readGraph(request.context)
  protect(request, response, { ...graph, edges: edges.filter(({ found }) => !found), draft: Boolean(draft) })
  return response
}

const PAIR = { vpc: [], subnet: ['vpc'] }
const HOSTS = [
  ['required resources', {}],
  ['extra resources', { channel: 'extraResources' }],
  ['a script step alone', { steps: [scriptStep] }],
  ['a script step, then the usages step', { steps: [scriptStep, handler] }],
  ['the usages step twice', { steps: [handler, handler] }],
]

describe.each(HOSTS)('with %s', (_, host) => {
  test('a chain goes link by link, each confirmed gone', async () => {
    const cluster = await running({ ...PAIR, db: ['subnet'], other: [] }, host)
    expect(cluster.keys()).toEqual(['db', 'db_Thing_subnet', 'other', 'subnet', 'subnet_Thing_vpc', 'vpc'])
    await cluster.settle(composition({ other: [] }))
    expect(cluster.log).toEqual(['delete db', 'gone db', 'delete subnet', 'gone subnet', 'delete vpc', 'gone vpc'])
    expect(cluster.keys()).toEqual(['other'])
    expect([cluster.last.results, cluster.last.requirements]).toEqual([undefined, undefined])
  })

  test('a refused deletion is not replayed on a resource that stays', async () => {
    const cluster = await running(PAIR, host)
    expect(cluster.delete('vpc')).toBe(false)
    await cluster.settle(composition({ vpc: [] }))
    expect([cluster.log, cluster.keys()]).toEqual([['delete subnet', 'gone subnet'], ['vpc']])
  })

  test('a dropped source stays, with a warning, for as long as its dependent uses it', async () => {
    const cluster = await running(PAIR, host)
    await cluster.settle(composition({ subnet: ['vpc'] }), 8)
    expect(cluster.log).toEqual([])
    expect(cluster.get('vpc').object.spec).toEqual({ key: 'vpc', id: '' })
    await cluster.settle(composition({ subnet: [] }))
    expect(cluster.keys()).toEqual(['subnet'])
  })

  test('any graph, changed in any way, ends as composed and never deletes what is in use', async () => {
    const keys = ['a', 'b', 'c', 'd', 'e']
    const graphs = fc.record(Object.fromEntries(keys.map((key, i) => [key, fc.subarray(keys.slice(0, i))])))
    const delays = fc.array(fc.nat(2), { minLength: 1 })
    const property = fc.asyncProperty(
      graphs,
      fc.subarray(keys),
      fc.subarray(keys),
      delays,
      async (uses, stay, tried, delay) => {
        let turn = 0
        const cluster = await running(uses, { ...host, linger: () => delay[turn++ % delay.length] })
        for (const key of tried) if (Object.values(uses).flat().includes(key)) cluster.delete(key)
        const next = Object.fromEntries(stay.map((key) => [key, uses[key].filter((of) => stay.includes(of))]))
        await cluster.settle(composition(next), 40)

        const usages = stay.flatMap((by) => next[by].map((of) => `${by}_Thing_${of}`))
        expect(cluster.keys()).toEqual([...stay, ...usages].sort())
        const dropped = keys.filter((key) => !stay.includes(key))
        expect(cluster.log.toSorted()).toEqual(dropped.flatMap((key) => [`delete ${key}`, `gone ${key}`]).sort())
        for (const by of dropped) {
          for (const of of uses[by].filter((key) => dropped.includes(key))) {
            expect(cluster.log.indexOf(`gone ${by}`)).toBeLessThan(cluster.log.indexOf(`delete ${of}`))
          }
        }
      },
    )
    await fc.assert(property, { seed: 7, numRuns: 12 })
  })
})

test('results say what deletion waits for, and warn when waiting will not help', async () => {
  const cluster = await running(PAIR)
  await cluster.reconcile(composition({ subnet: ['vpc'] }))
  expect(cluster.last.results).toMatchObject([
    { severity: 'SEVERITY_WARNING', message: 'No longer composed, but kept while in use: vpc (subnet uses it)' },
  ])
  await cluster.reconcile(composition({}))
  expect(cluster.last.results).toMatchObject([
    { severity: 'SEVERITY_NORMAL', message: 'Waiting to delete: vpc (subnet is being deleted)' },
  ])
})

test('the root of a diamond waits for its slowest side', async () => {
  const cluster = await running({ root: [], left: ['root'], right: ['root'], top: ['left', 'right'] })
  cluster.get('right').linger = Infinity
  await cluster.settle(composition({}))
  expect(cluster.keys()).toEqual(['right', 'right_Thing_root', 'root'])
  cluster.get('right').linger = 0
  await cluster.settle(composition({}))
  expect(cluster.keys()).toEqual([])
})

test('a drop can be taken back half way', async () => {
  const cluster = await running(PAIR)
  while (!cluster.get('subnet_Thing_vpc').linger) await cluster.reconcile(composition({}))
  await cluster.settle(composition(PAIR))
  expect(cluster.keys()).toEqual(['subnet', 'subnet_Thing_vpc', 'vpc'])
  expect(cluster.log).not.toContain('delete vpc')
  expect(cluster.get('vpc').object.metadata.annotations).toEqual({})
})

test('a draft drops no Usage and nothing that one protects', async () => {
  const cluster = await running(PAIR)
  await cluster.settle(composition({ subnet: [] }, { draft: [{ of: { resource: 'vpc' }, from: 'status.x' }] }), 8)
  expect(cluster.keys()).toEqual(['subnet', 'subnet_Thing_vpc', 'vpc'])
  expect(cluster.last.desired.composite.ready).toBe('READY_FALSE')
})

describe.each([false, true])('recreation, with random names: %s', (randomNames) => {
  const usages = (cluster) =>
    cluster
      .keys()
      .filter((key) => key.includes('_'))
      .map((key) => cluster.get(key).object.spec)
  const nameOf = (cluster, key) => ({ resourceRef: { name: cluster.get(key).object.metadata.name } })

  test('a dependent deleted by hand comes back, and its source is never unprotected', async () => {
    const cluster = await running(PAIR, { randomNames })
    const [before] = cluster.usagesOf(cluster.refs.get('vpc'))
    cluster.delete('subnet')
    await cluster.settle(composition(PAIR), 8)
    expect(cluster.usagesOf(cluster.refs.get('vpc'))[0]).toBe(before)
    expect(usages(cluster)).toMatchObject([{ by: nameOf(cluster, 'subnet') }])
  })

  test('a source that vanished is held, comes back, and has one Usage', async () => {
    const cluster = await running(PAIR, { randomNames })
    cluster.objects.delete(cluster.refs.get('vpc'))
    await cluster.settle(composition({ subnet: ['vpc'] }, { held: [{ resource: 'vpc' }] }), 5)
    expect(usages(cluster)).toHaveLength(1)
    await cluster.settle(composition(PAIR), 8)
    expect(usages(cluster)).toMatchObject([{ of: nameOf(cluster, 'vpc') }])
  })
})

test('a source stays until the field that held its value has a new one', async () => {
  const cluster = await running(PAIR)
  const switching = composition({ subnet: ['next'] }, { held: [{ resource: 'next' }] })
  await cluster.settle(switching, 8)
  expect(cluster.log).toEqual([])
  await cluster.settle(composition({ next: [], subnet: ['next'] }))
  expect(cluster.keys()).toEqual(['next', 'subnet', 'subnet_Thing_next'])
})

test('a broken source can be dropped, but not from under an unready dependent', async () => {
  const cluster = await running(PAIR)
  const { status } = cluster.get('subnet').object
  for (const key of ['vpc', 'subnet'])
    cluster.get(key).object.status = { conditions: [{ type: 'Ready', status: 'False' }] }
  await cluster.settle(composition({ subnet: [] }), 8)
  expect(cluster.log).toEqual([])
  cluster.get('subnet').object.status = status
  await cluster.settle(composition({ subnet: [] }))
  expect(cluster.keys()).toEqual(['subnet'])
})

test('an exclusion removes a Usage whatever state its ends are in', async () => {
  const cluster = await running(PAIR)
  cluster.get('subnet').object.status = {}
  await cluster.settle(composition(PAIR, { input: { exclude: [{ of: 'vpc' }] } }), 8)
  expect(cluster.keys()).toEqual(['subnet', 'vpc'])
})

test('a script step leaves alone what a later step composes and protects', async () => {
  let later = composition({ x: [], y: ['x'], z: [] })
  const seen = new Set()
  const compose = (request) => {
    const response = responseTo(request)
    for (const key of response.desired.resources.keys()) seen.add(key)
    for (const [key, resource] of Object.entries(later.resources)) response.desired.resources.set(key, { resource })
    return response
  }
  const first = composition(PAIR, { input: { rules: [{ sequence: ['x', 'y'] }] } })
  // The script reads a resource that only the later step composes.
  first.edges.push(edge('vpc', 'z'))
  const cluster = new Cluster({ steps: [scriptStep, compose, handler] })
  await cluster.settle(first, 5)
  expect(cluster.keys()).toEqual(['subnet', 'subnet_Thing_vpc', 'vpc', 'vpc_Thing_z', 'x', 'y', 'y_Thing_x', 'z'])
  expect([...seen].sort()).toEqual(['subnet', 'subnet_Thing_vpc', 'vpc'])
  later = composition({ z: [] })
  await cluster.settle(first)
  expect(cluster.log).toEqual(['delete y', 'gone y', 'delete x', 'gone x'])
})
