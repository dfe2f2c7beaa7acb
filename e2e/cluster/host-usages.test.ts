import { describe, it } from 'vitest'
import { eventually } from '../support/eventually.ts'
import { CLOUD } from './harness/cloud.ts'
import { cluster, createNamespace, deletionIsRefused, eventsOf, isTrue, kube, USAGE } from './harness/cluster.ts'

// Usages written by hand: the facts about Crossplane on which the choice of a Usage's kind and scope rests.
// `by`, `of` and `at` are the namespaces of the two ends and of the Usage; `ref` is `of.resourceRef.namespace`.
const [A, B] = ['host-a', 'host-b']
const CASES = [
  { title: 'the old Usage protects cluster-scoped from cluster-scoped', type: USAGE.old, protects: true },
  { title: 'a ClusterUsage protects cluster-scoped from cluster-scoped', type: USAGE.cluster, protects: true },
  { title: 'a Usage protects within its namespace', by: A, of: A, at: A, protects: true },
  { title: 'a Usage protects another namespace that it names', by: A, of: B, at: A, ref: B, protects: true },
  { title: 'a Usage protects cluster-scoped with an empty namespace', by: A, at: A, ref: '', protects: true },
  { title: 'a Usage is Ready but does not protect cluster-scoped with no namespace', by: A, at: A, protects: false },
  { title: 'a Usage protects namespaced from cluster-scoped', of: B, at: B, protects: true },
  {
    title: 'a Usage whose `by` is in another namespace is never Ready, yet blocks',
    by: B,
    of: A,
    at: A,
    fails: /cannot get using/,
    protects: true,
  },
  {
    title: 'a ClusterUsage cannot protect what is namespaced',
    of: B,
    type: USAGE.cluster,
    fails: /cannot get used/,
    protects: false,
  },
].map((each, index) => ({ type: USAGE.namespaced, ...each, name: `host-${index}` }))

describe.concurrent('in Crossplane itself', () => {
  it.for(CASES.filter(({ type }) => cluster.v2 || type === USAGE.old).map((each) => [each.title, each]))(
    '%s',
    async ([, row], { expect }) => {
      await Promise.all([A, B].map(createNamespace))
      const create = (kind, namespace) =>
        kube.apply({
          apiVersion: namespace ? CLOUD.Namespaced : CLOUD.Cluster,
          kind,
          metadata: { name: row.name, namespace },
        })
      const [by, of] = [await create('Subnet', row.by), await create('Network', row.of)]
      const end = ({ apiVersion, kind }, namespace?) => ({
        apiVersion,
        kind,
        resourceRef: { name: row.name, namespace },
      })
      const usage = await kube.apply({
        ...row.type,
        metadata: { name: row.name, namespace: row.at },
        spec: { by: end(by), of: end(of, row.ref), replayDeletion: true },
      })

      if (row.fails) {
        await eventually(async () =>
          expect(await eventsOf(usage)).toContainEqual(
            expect.objectContaining({ message: expect.stringMatching(row.fails) }),
          ),
        )
        expect(isTrue(await kube.get(usage), 'Ready')).toBe(false)
        expect(await deletionIsRefused(of)).toBe(row.protects)
        return
      }
      await eventually(async () => expect(isTrue(await kube.get(usage), 'Ready')).toBe(true))
      expect(await deletionIsRefused(of)).toBe(row.protects)

      // With `by` gone the Usage goes, and the refused deletion is replayed.
      await kube.delete(by)
      await eventually(async () => expect([await kube.get(usage), await kube.get(of)]).toEqual([undefined, undefined]))
    },
  )
})
