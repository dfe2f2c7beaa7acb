import { describe, it } from 'vitest'
import { createApp, scriptStep, usagesStep } from './harness/app.ts'
import { CLOUD } from './harness/cloud.ts'
import { cluster, createNamespace, deletionIsRefused, kube, USAGE } from './harness/cluster.ts'
import { usagesIn } from './harness/stack.ts'

// Each end is in the XR's namespace A, in another namespace B, or in the cluster scope.
const ANYWHERE = [
  { by: 'cluster', of: 'cluster', usage: USAGE.cluster },
  { by: 'A', of: 'A', at: 'A' },
  { by: 'A', of: 'B', at: 'A' },
  { by: 'A', of: 'cluster', at: 'A' },
  { by: 'cluster', of: 'B', at: 'B' },
]
const ROWS = {
  namespaced: [
    { by: 'A', of: 'A', at: 'A' },
    { by: 'A', of: 'A', at: 'A', inScript: true },
    { by: 'A', of: 'B', at: 'A', required: true },
    { by: 'A', of: 'cluster', at: 'A', required: true },
  ],
  'cluster-scoped': ANYWHERE,
  legacy: cluster.v2
    ? [{ ...ANYWHERE[0], usage: cluster.advertises ? USAGE.cluster : USAGE.old }, ...ANYWHERE.slice(1)]
    : [{ ...ANYWHERE[0], usage: USAGE.old }],
}

const place = (where) => (where === 'cluster' ? 'cluster-scoped' : `in ${where}`)
const titleOf = ({ by, of, required, inScript }) =>
  `what is ${required ? 'required and ' : ''}${place(of)} from a dependent ${place(by)}${inScript ? ', with no usages step' : ''}`

describe.concurrent.each(cluster.scopes)('the webhook, for a %s XR,', (scope) => {
  it.for(ROWS[scope].map((row, index) => [titleOf(row), row, `scope${index}`]))(
    'protects %s',
    async ([, row, test], { expect }) => {
      const namespaces = { A: `${test}-${scope}`, B: await createNamespace(`${test}-${scope}-b`) }
      const end = (where) => ({
        apiVersion: where === 'cluster' ? CLOUD.Cluster : CLOUD.Namespaced,
        namespace: namespaces[where],
      })
      const [by, of] = [end(row.by), { ...end(row.of), name: row.required ? namespaces.A : undefined }]
      const { apiVersion, ...metadata } = of
      const required = row.required && (await kube.apply({ apiVersion, kind: 'Network', metadata, spec: {} }))

      const pipeline = [scriptStep('pair.ts'), ...(row.inScript ? [] : [usagesStep])]
      const { xr, journal } = await createApp(test, scope, { pipeline, parameters: { by, of, inScript: row.inScript } })
      await journal.untilReady()
      const usages = usagesIn(journal.live()).map(({ apiVersion, kind, metadata }) => ({
        apiVersion,
        kind,
        namespace: metadata.namespace,
      }))
      expect(usages).toEqual([{ ...(row.usage ?? USAGE.namespaced), namespace: namespaces[row.at] }])
      expect(await deletionIsRefused(required || journal.live().network)).toBe(true)

      await kube.delete(xr)
      await journal.until(() => expect(journal.live()).toEqual({}))
      if (!required) expect(journal.deletedOutOfOrder([['subnet', 'network']])).toEqual([])
    },
  )
})
