import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { crossweave } from '../../packages/cli/test/support/cli.ts'
import { eventually } from '../support/eventually.ts'
import { CLOUD } from './harness/cloud.ts'
import { cluster, kube } from './harness/cluster.ts'
import { PLATFORM, SCOPES } from './harness/platform.ts'

const NAME = 'resources-mode'
const LIMIT_MS = 200_000
const NETWORK = { apiVersion: CLOUD.Cluster, kind: 'Network' }
const XR = { apiVersion: PLATFORM, kind: SCOPES.legacy.kind, metadata: { name: NAME } }

const entry = (forProvider, metadata = {}, patches = []) => ({
  base: { ...NETWORK, metadata, spec: { forProvider } },
  patches,
})
const naming = (fmt) => [
  { fromFieldPath: 'metadata.name', toFieldPath: 'metadata.name', transforms: [{ type: 'string', string: { fmt } }] },
]
const compositionOf = (resources) => ({
  apiVersion: 'apiextensions.crossplane.io/v1',
  kind: 'Composition',
  metadata: { name: NAME },
  spec: { compositeTypeRef: { apiVersion: XR.apiVersion, kind: XR.kind }, mode: 'Resources', resources },
})

async function diff(composition) {
  const file = join(cluster.folder, `${NAME}.json`)
  writeFileSync(file, JSON.stringify(composition))
  const { stdout, stderr } = await crossweave(['diff', NAME, file, '--kube-context', 'admin', '--json'])
  if (!stdout) throw new Error(stderr)
  return JSON.parse(stdout)
}

async function networks() {
  const all = await kube.list(NETWORK, `crossplane.io/composite=${NAME}`)
  // The provider fills the tier in.
  return Object.fromEntries(all.map(({ metadata, spec }) => [metadata.name, { ...spec.forProvider, tier: undefined }]))
}

test.skipIf(cluster.v2)('diff foretells what v1 does with unnamed entries, a merge patch and a new name', async () => {
  const fields = { kept: 1, removed: 2, list: [{ a: 1, b: 2 }] }
  const first = compositionOf([entry(fields, null), entry({}, {}, naming('%s-old')), entry({}, {}, naming('%s-last'))])
  await kube.apply(first)
  await kube.apply({ ...XR, spec: { compositionRef: { name: NAME } } })
  await eventually(async () => expect(Object.keys(await networks())).toHaveLength(3), LIMIT_MS)
  expect(await diff(first)).toMatchObject({ created: [], changed: [], deleted: [] })

  const second = compositionOf([entry({ removed: null, list: [{ a: 1 }] }), entry({}, {}, naming('%s-new'))])
  const { created, changed, deleted } = await diff(second)
  expect(created).toMatchObject([{ key: 'resource-1', name: `${NAME}-new` }])
  expect(changed).toMatchObject([
    { key: 'resource-0', fields: [{ path: 'spec.forProvider.list[0].b' }, { path: 'spec.forProvider.removed' }] },
  ])
  expect(deleted).toMatchObject([
    { name: `${NAME}-old`, when: 'abandoned' },
    { name: `${NAME}-last`, when: 'abandoned' },
  ])

  const path = `/apis/apiextensions.crossplane.io/v1/compositions/${NAME}`
  await kube.send('PUT', path, { ...(await kube.send('GET', path)), spec: second.spec })
  const foretold = {
    [changed[0].name]: { kept: 1, list: [{ a: 1 }] },
    [`${NAME}-old`]: {},
    [`${NAME}-new`]: {},
    [`${NAME}-last`]: {},
  }
  await eventually(async () => expect(await networks()).toEqual(foretold), LIMIT_MS)
  expect(await diff(second)).toMatchObject({ created: [], changed: [], deleted: [] })
})
