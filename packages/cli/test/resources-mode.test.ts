// What Crossplane v1 does around the patches. With CROSSWEAVE_REAL_FUNCTIONS, its composer must give the same values.

import { isDeepStrictEqual } from 'node:util'
import { render } from '@crossweave/pipeline'
import { getField } from '@crossweave/resource'
import { describe, expect, test } from 'vitest'
import { Random } from '../../stand-ins/test/generate/random.ts'
import { WITHOUT_REAL } from '../../stand-ins/test/real/function.ts'
import {
  compositionOf,
  diffOf,
  emptyCluster,
  inputsOf,
  KEY,
  manifest,
  OpenSimulation,
  ours,
  type Reconcile,
  real,
  summary,
  withSpec,
} from './support/v1-history.ts'

const v1 = real()
const entry = (kind, spec = {}, more = {}) => ({ base: { apiVersion: 'example.org/v1', kind, spec }, ...more })
const copying = (fromFieldPath, toFieldPath, more = {}) => ({ fromFieldPath, toFieldPath, ...more })
const back = (from, to) => copying(from, `status.seen.${to}`, { type: 'ToCompositeFieldPath' })
const REQUIRED = { policy: { fromFieldPath: 'Required' } }
const RENAMING = [entry('Disk', { size: 1 }, { name: 'disk', patches: [copying('spec.name', 'metadata.name')] })]
const objectsOf = (cluster) => Object.values(summary(cluster).objects)
const namesOf = (cluster) => cluster.objects.map(({ metadata }) => metadata.name).sort()

describe.each([['the stand-in', ours], ...(v1 ? [['v1', v1]] : [])] as [string, Reconcile][])('%s', (_, reconcile) => {
  test('keeps a field that is no longer written, removes a null, and replaces a list', async () => {
    const before = { a: 1, b: 2, map: { c: 3 }, list: [{ d: 4, e: 5 }] }
    const first = await reconcile(emptyCluster(), [entry('Disk', before, { name: 'disk' })])
    const after = { b: null, map: {}, list: [{ d: 4, f: null }] }
    const second = await reconcile(first, [entry('Disk', after, { name: 'disk' })])
    expect(objectsOf(second)).toEqual([{ key: 'disk', spec: { a: 1, map: { c: 3 }, list: [{ d: 4 }] } }])
  })

  test("reads a new object's name, uid and labels in the reconcile that makes it", async () => {
    const patches = [
      back('metadata.name', 'name'),
      back('metadata.uid', 'uid'),
      back('metadata.labels[crossplane.io/composite]', 'label'),
    ]
    const cluster = await reconcile(emptyCluster(), [entry('Disk', {}, { name: 'disk', patches })])
    const { name, uid } = cluster.objects[0].metadata
    expect(name).toMatch(/^shop-\w+$/)
    expect(uid).toHaveLength(36)
    expect(summary(cluster).seen).toEqual({ name, uid, label: 'shop' })
  })

  test('makes a second object when a patch changes the name, and none when the patch goes', async () => {
    const first = await reconcile(emptyCluster({ name: 'one' }), RENAMING)
    const second = await reconcile(withSpec(first, { name: 'two' }), RENAMING)
    const third = await reconcile(withSpec(second, {}), RENAMING)
    expect([namesOf(third), summary(third).references]).toEqual([['one', 'two'], ['Disk two']])
  })

  test('finds unnamed entries by their order, and deletes none of them', async () => {
    const first = await reconcile(emptyCluster(), [
      entry('Volume', { of: 'a' }),
      entry('Disk', { of: 'b' }),
      entry('Disk', { of: 'c' }),
    ])
    const second = await reconcile(first, [entry('Volume', { of: 'a' }), entry('Disk', { of: 'c', moved: true })])
    const [volume, disk, last] = summary(first).references
    expect(summary(second).references).toEqual([volume, disk])
    expect(summary(second).objects).toEqual({
      [volume]: { spec: { of: 'a' } },
      [disk]: { spec: { of: 'c', moved: true } },
      [last]: { spec: { of: 'c' } },
    })
    expect((await reconcile(second, [entry('Disk')])).failed).toBe(true)
  })

  test('holds the place of an unnamed entry that waits, and makes a lost object again under its name', async () => {
    const resources = [entry('Disk', {}, { patches: [copying('spec.x', 'spec.x', REQUIRED)] }), entry('Volume')]
    const first = await reconcile(emptyCluster(), resources)
    expect(summary(first).references).toEqual([null, expect.stringMatching(/^Volume /)])
    first.xr.spec.resourceRefs[1].name = 'lost'
    expect(namesOf(await reconcile({ xr: first.xr, objects: [] }, resources))).toEqual(['lost'])
  })

  test('tells objects the names that their entries have been given', async () => {
    const first = await reconcile(emptyCluster(), [entry('Volume'), entry('Disk')])
    const second = await reconcile(first, [entry('Volume', {}, { name: 'v' }), entry('Disk', {}, { name: 'd' })])
    expect(namesOf(second)).toEqual(namesOf(first))
    expect(
      objectsOf(second)
        .map(({ key }) => key)
        .sort(),
    ).toEqual(['d', 'v'])
  })
})

test('diff shows what a merge patch changes, and what is left behind', async () => {
  const live = await ours(emptyCluster(), [entry('Disk', { a: 1, b: 2, list: [{ c: 3, d: 4 }] }), entry('Volume')])
  const { changed, deleted, events } = await diffOf(live, [entry('Disk', { b: null, none: null, list: [{ c: 3 }] })])
  expect(changed).toMatchObject([
    {
      key: 'resource-0',
      unsure: false,
      fields: [
        { path: ['spec', 'b'], before: 2 },
        { path: ['spec', 'list', 0, 'd'], before: 4 },
      ],
    },
  ])
  expect(deleted).toMatchObject([{ key: 'resource-1', when: 'abandoned' }])
  expect(events).toMatchObject([{ reason: 'LeftBehind' }])

  const renamed = await diffOf(withSpec(await ours(emptyCluster({ name: 'one' }), RENAMING), { name: 'two' }), RENAMING)
  expect(renamed).toMatchObject({ created: [{ name: 'two' }], deleted: [{ name: 'one', when: 'abandoned' }] })
})

test('a namespace that is patched into a cluster-scoped object does not make another of it', async () => {
  const live = await ours(emptyCluster({ name: 'one' }), RENAMING)
  const patches = [...RENAMING[0].patches, copying('metadata.name', 'metadata.namespace')]
  expect(await diffOf(live, [{ ...RENAMING[0], patches }])).toMatchObject({ created: [], changed: [], deleted: [] })
})

test('render prints the keys of unnamed entries, and takes its own output', async () => {
  const resources = [entry('Volume'), entry('Disk')]
  const first = await render(inputsOf(emptyCluster(), resources))
  expect(first.resources.map(({ metadata }) => metadata.annotations[KEY])).toEqual(['resource-0', 'resource-1'])
  const objects = [first.subject, ...first.resources]
  expect((await render(inputsOf({ ...emptyCluster(), objects }, resources))).resources).toEqual(first.resources)
})

test('an XR keeps the EnvironmentConfigs that it refers to, unless they are always resolved', async () => {
  const config = (name) =>
    manifest({
      apiVersion: 'apiextensions.crossplane.io/v1beta1',
      kind: 'EnvironmentConfig',
      metadata: { name },
      data: { name },
    })
  const patches = [copying('name', 'spec.from', { type: 'FromEnvironmentFieldPath' })]
  const sourceUnder = async (policy) => {
    const { resources } = await render({
      ...inputsOf(emptyCluster({ environmentConfigRefs: [{ name: 'old' }] }), []),
      composition: compositionOf([entry('Disk', {}, { patches })], {
        environment: { environmentConfigs: [{ ref: { name: 'new' } }], policy },
      }),
      required: [config('old'), config('new')],
    })
    return getField(resources[0], 'spec.from')
  }
  expect([await sourceUnder({}), await sourceUnder({ resolve: 'Always' })]).toEqual(['old', 'new'])
})

test('what cannot be told is refused by name', async () => {
  const unnamed = await ours(emptyCluster(), [entry('Disk'), entry('Volume')])
  await expect(diffOf(unnamed, [entry('Disk'), entry('Volume', {}, { name: 'v' })])).rejects.toThrow(
    'either every resource has a name',
  )
  await expect(diffOf({ ...unnamed, xr: emptyCluster().xr }, [entry('Disk')])).rejects.toThrow(
    "a place in the XR's spec.resourceRefs",
  )
  const pipeline = compositionOf([], { mode: 'Pipeline', pipeline: [{ step: 's', functionRef: { name: 'f' } }] })
  await expect(render({ ...inputsOf(unnamed, []), composition: pipeline })).rejects.toThrow(
    'name the entries in Resources mode first',
  )
  const simulation = new OpenSimulation(inputsOf(emptyCluster(), [entry('Disk')]))
  await simulation.advance()
  expect(() => simulation.useComposition(pipeline)).toThrow('name the entries in Resources mode first')
  expect(() => simulation.useComposition(compositionOf(RENAMING))).toThrow(
    'does not support a change to or from unnamed entries',
  )

  const failing = [{ ...RENAMING[0], patches: [...RENAMING[0].patches, copying('spec.x', 'spec.x', REQUIRED)] }]
  const renamed = withSpec(await ours(emptyCluster({ name: 'one' }), RENAMING), { name: 'two' })
  await expect(diffOf(renamed, failing)).rejects.toThrow('does not support a patch that renames "disk" while')
  const half = structuredClone(unnamed)
  half.objects[0].metadata.annotations = { [KEY]: 'gone' }
  await expect(diffOf(half, RENAMING)).rejects.toThrow('does not support dropping "gone"')
})

test('seeded histories leave what they leave under v1, and diff foretells it', { timeout: 600_000 }, async ({
  skip,
}) => {
  if (!v1) return skip(WITHOUT_REAL)
  let compared = 0
  for (let seed = 0; seed < Number(process.env.CROSSWEAVE_SEEDS ?? 200); seed++) {
    const random = new Random(seed)
    let [cluster, isNamed] = [emptyCluster(), random.chance(0.5)]
    for (let edit = 0; edit < 4; edit++) {
      isNamed = random.chance(0.2) ? !isNamed : isNamed
      const resources = someEntries(random, isNamed, edit)
      cluster = withSpec(
        cluster,
        random.some(['x', 'name'], 0.8, () => random.pick('p', 'q')),
      )
      // Generated names begin with this, and v1's would never meet an old one.
      cluster.xr.metadata.labels['crossplane.io/composite'] = `shop${edit}`
      const after = await v1(cluster, resources)
      const actual = await ours(cluster, resources).catch(
        (error) => expect(error.message).toMatch(/does not support/) && undefined,
      )
      if (!actual) break
      const [was, is, at] = [summary(cluster), summary(after), `seed ${seed}, edit ${edit}`]
      expect(summary(actual), at).toEqual(is)
      compared++
      if (after.failed) continue
      const { changed, deleted } = await diffOf(cluster, resources)
      const listed = (entries) => entries.map(({ kind, name }) => `${kind} ${name}`).sort()
      const managed = was.references.filter(Boolean).sort()
      const kept = managed.filter((id) => is.references.includes(id))
      expect(listed(changed), at).toEqual(
        kept.filter((id) => !isDeepStrictEqual(was.objects[id].spec, is.objects[id].spec)),
      )
      expect(listed(deleted.filter(({ when }) => when === 'now')), at).toEqual(managed.filter((id) => !is.objects[id]))
      expect(listed(deleted), at).toEqual(managed.filter((id) => !kept.includes(id)))
      cluster = after
    }
  }
  console.info(`${compared} reconciles alike`)
  expect(compared).toBeGreaterThan(0)
})

function someEntries(random: Random, isNamed: boolean, edit: number) {
  const keys = ['a', 'b', 'c'].filter((key) => key === 'c' || random.chance(0.7))
  return (random.chance(0.2) ? keys.reverse() : keys).map((key) => {
    const named = { transforms: [{ type: 'string', string: { fmt: `%s-${key}${edit}` } }] }
    const patches = [
      copying('spec.x', 'spec.x', random.chance(0.3) ? REQUIRED : {}),
      ...(random.chance(0.25) ? [copying('spec.name', 'metadata.name', named)] : []),
      back('metadata.name', key),
      back('metadata.uid', `${key}Uid`),
      back('spec.one', `${key}One`),
    ]
    const value = () => random.pick(1, 2, null, { a: 1 }, { b: 2 }, { a: null }, [{ a: 1, b: 2 }], [{ a: 1 }])
    const spec = random.some(['one', 'two'], 0.6, value)
    return entry(random.chance(0.05) ? 'Volume' : 'Disk', spec, { patches, ...(isNamed && { name: key }) })
  })
}
