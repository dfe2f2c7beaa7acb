import { describe, expect, test } from 'vitest'
import { AWS, created, edge, mapValues, object, run } from './support.ts'

const REFUSED = { annotations: { 'usage.crossplane.io/deletion-attempt-with-policy': 'Background' } }
const replays = ({ usages }) => Object.values(usages).map(({ spec }) => spec.replayDeletion)

describe('replayDeletion', () => {
  const live = { vpc: object('VPC', 'vpc'), subnet: object('Subnet', 'subnet') }
  const graph = { edges: [edge('subnet', 'vpc')] }
  const draft = [{ of: { resource: 'vpc' }, from: 'status.x' }]

  test('goes off as soon as a composed resource shows a refusal, so that the step can be taken out', async () => {
    const first = await run({ observed: live, graph })
    expect(replays(first)).toEqual([true])
    const observed = { ...live, ...created(first.usages), vpc: object('VPC', 'vpc', { metadata: REFUSED }) }
    expect(replays(await run({ observed, graph }))).toEqual([false])
    expect(replays(await run({ observed, graph: { draft } }))).toEqual([false])
  })

  test('is off for a required resource, and a stored Usage goes only once it is seen to be', async () => {
    const graph = { edges: [edge('subnet', { apiVersion: AWS, kind: 'VPC', name: 'theirs' })] }
    const made = await run({ observed: live, graph, input: { replayDeletion: true } })
    expect(replays(made)).toEqual([false])

    const stored = mapValues(created(made.usages), (each) => ({
      ...each,
      spec: { ...each.spec, replayDeletion: true },
    }))
    for (const next of [graph, { edges: [] }, { draft }]) {
      expect((await run({ observed: { ...live, ...stored }, graph: next })).usages).toEqual(made.usages)
    }
    expect((await run({ observed: { ...live, ...created(made.usages) } })).keys).toEqual([])
  })
})

describe('a nested XR', () => {
  const child = (spec, metadata = {}) => object('Cluster', 'child', { apiVersion: 'example.org/v1', spec, metadata })
  const modern = { crossplane: { resourceRefs: [] } }

  async function finalizersOf(observed, { written = undefined, edges = [edge('child', 'vpc')], ...rest } = {}) {
    const desired = { vpc: object('VPC', 'vpc'), child: child({}, { finalizers: written }) }
    const { response } = await run({ observed: { ...desired, child: observed }, desired, graph: { edges }, ...rest })
    return response.desired.resources.child.resource.metadata.finalizers
  }

  test.each([modern, { resourceRefs: [] }])('that uses something is deleted in the foreground: %j', async (spec) => {
    expect(await finalizersOf(child(spec))).toEqual(['foregroundDeletion'])
  })

  test("keeps its author's finalizers", async () => {
    expect(await finalizersOf(child(modern), { written: ['a.io/b'] })).toEqual(['a.io/b', 'foregroundDeletion'])
    expect(await finalizersOf(child(modern), { written: ['foregroundDeletion'] })).toEqual(['foregroundDeletion'])
  })

  test('is left alone if it has no Usage or is no XR', async () => {
    expect(await finalizersOf(child(modern), { edges: [edge('vpc', 'child')] })).toBeUndefined()
    expect(await finalizersOf(child(modern), { input: { exclude: [{ by: 'child' }] } })).toBeUndefined()
    expect(await finalizersOf(child({ forProvider: {} }))).toBeUndefined()
  })

  test('is found beside a new one of its kind, which has none of its fields yet', async () => {
    const fresh = { apiVersion: 'example.org/v1', kind: 'Cluster', metadata: { name: 'fresh' }, spec: {} }
    const { response } = await run({
      observed: { vpc: object('VPC', 'vpc'), a: fresh, child: child(modern) },
      graph: { edges: [edge('a', 'vpc'), edge('child', 'vpc')] },
    })
    expect(response.desired.resources.child.resource.metadata.finalizers).toEqual(['foregroundDeletion'])
  })

  test('neither gains nor loses the finalizer while it is being deleted', async () => {
    const deleting = (finalizers) => child(modern, { deletionTimestamp: '2024-01-01T00:00:00Z', finalizers })
    expect(await finalizersOf(deleting(['a.io/b']))).toBeUndefined()
    expect(await finalizersOf(deleting(['foregroundDeletion']))).toEqual(['foregroundDeletion'])
  })
})
