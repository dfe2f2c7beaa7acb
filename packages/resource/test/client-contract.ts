import {
  allowUpdateIf,
  connectionDetailsOf,
  connectionSecretFor,
  controllerOf,
  controllerReference,
  ignoreNotFound,
  isConflict,
  keyOf,
  mustBeControllableBy,
  NotAllowedError,
  NotControllableError,
  patchingApplicator,
  propagateConnectionSecret,
  updatingApplicator,
} from '@crossweave/resource'
import { describe, expect, it } from 'vitest'

export const WIDGET = { apiVersion: 'example.org/v1', kind: 'Widget' }

let count = 0
const widget = (spec = {}, metadata = {}) => ({ ...WIDGET, metadata: { name: `w${++count}`, ...metadata }, spec })
const configMap = (namespace, name, labels) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { namespace, name, labels },
})

/** What every client must do. It needs the namespaces `a` and `b`, and `WIDGET` as a cluster-scoped kind. */
export function clientContract(client) {
  describe('a client', () => {
    it('creates once, and reads back', async () => {
      const object = widget({ size: 1 })
      const stored = await client().create(object)
      expect(object.metadata.uid).toBeUndefined()
      expect(stored).toMatchObject({ ...object, metadata: { uid: expect.any(String), generation: 1 } })
      expect(await client().get({ ...keyOf(object), namespace: 'ignored' })).toEqual(stored)
      await expect(client().create(object)).rejects.toMatchObject({ code: 409, reason: 'AlreadyExists' })
    })

    it('says when an object is missing', async () => {
      const object = widget({}, { resourceVersion: '1' })
      const key = keyOf(object)
      for (const call of [
        () => client().get(key),
        () => client().patch(key, {}),
        () => client().update(object),
        () => client().delete(key),
      ]) {
        await expect(call()).rejects.toMatchObject({ code: 404, reason: 'NotFound' })
        expect(await ignoreNotFound(call())).toBeUndefined()
      }
    })

    it('lists by namespace and labels, in order', async () => {
      const labels = { listed: 'yes' }
      for (const object of [
        configMap('b', 'x', labels),
        configMap('a', 'z', labels),
        configMap('a', 'y', labels),
        configMap('a', 'no', { listed: 'no' }),
      ]) {
        await client().create(object)
      }
      const list = async (query) =>
        (await client().list({ apiVersion: 'v1', kind: 'ConfigMap', matchLabels: labels, ...query })).map(
          (each) => keyOf(each).name,
        )
      expect(await list({})).toEqual(['y', 'z', 'x'])
      expect(await list({ namespace: 'b' })).toEqual(['x'])
    })

    it('refuses a stale write, and counts no write that changes nothing', async () => {
      const first = await client().create(widget({ size: 1 }))
      expect((await client().update(first)).metadata.resourceVersion).toBe(first.metadata.resourceVersion)
      expect((await client().patch(keyOf(first), { spec: { size: 2 } })).metadata.generation).toBe(2)
      await expect(client().update(first)).rejects.toSatisfy(isConflict)
      await expect(client().patch(keyOf(first), first)).rejects.toSatisfy(isConflict)
    })

    it('changes only the status through its subresource', async () => {
      const key = keyOf(await client().create(widget({ size: 1 })))
      const patched = await client().patch(key, { spec: { size: 2 }, status: { id: 'x' } }, { subresource: 'status' })
      expect(patched).toMatchObject({ metadata: { generation: 1 }, spec: { size: 1 }, status: { id: 'x' } })
    })

    it('keeps a deleted object until its finalizers go', async () => {
      const key = keyOf(await client().create(widget({}, { finalizers: ['example.org/hold'] })))
      await client().delete(key)
      expect((await client().get(key)).metadata.deletionTimestamp).toMatch(/^\d{4}-.*:\d\dZ$/)
      await client().patch(key, { metadata: { finalizers: null } })
      expect(await ignoreNotFound(client().get(key))).toBeUndefined()
    })
  })

  describe.each([
    ['patching', patchingApplicator, { a: 2, b: 1 }],
    ['updating', updatingApplicator, { a: 2 }],
  ])('the %s applicator', (_, applicator, merged) => {
    const apply = (...args) => applicator(client()).apply(...args)
    const never = allowUpdateIf(() => false)

    it('creates without running options, then writes', async () => {
      const object = widget({ a: 1, b: 1 })
      await apply(object, never)
      expect((await apply({ ...object, spec: { a: 2 } })).spec).toEqual(merged)
    })

    it('creates anew each time from a generateName', async () => {
      const object = { ...WIDGET, metadata: { generateName: 'made-' } }
      const names = [await apply(object, never), await apply(object, never)].map(({ metadata }) => metadata.name)
      expect(names[0]).toMatch(/^made-\w{5}$/)
      expect(names[0]).not.toBe(names[1])
    })

    it('runs options in order on a copy, which they may change', async () => {
      const object = widget({ trail: '' })
      await apply(object)
      const append = (letter) => async (_current, desired) => {
        desired.spec.trail += await letter
      }
      expect((await apply(object, append('a'), append('b'))).spec.trail).toBe('ab')
      expect(object.spec.trail).toBe('')
    })

    it('stops at the first refusal, and writes nothing', async () => {
      const owner = await client().create(widget())
      const object = widget({ a: 1 }, { ownerReferences: [controllerReference(owner)] })
      const stored = await apply(object)
      const changed = { ...object, spec: { a: 2 } }
      await expect(apply(changed, mustBeControllableBy('other'), never)).rejects.toThrow(NotControllableError)
      await expect(apply(changed, mustBeControllableBy(owner.metadata.uid), never)).rejects.toThrow(NotAllowedError)
      expect(await client().get(keyOf(object))).toEqual(stored)
    })

    it('leaves alone an object that replaced the one its options passed', async () => {
      const object = widget({ whose: 'ours' })
      await apply(object)
      const replace = async () => {
        await client().delete(keyOf(object))
        await client().create({ ...object, spec: { whose: 'theirs' } })
      }
      await expect(apply(object, replace)).rejects.toMatchObject({ name: 'ApiError' })
      expect((await client().get(keyOf(object))).spec.whose).toBe('theirs')
    })
  })

  describe("copying a connection secret to an XR's claim", () => {
    const bytes = Buffer.from([0, 255, 10])
    async function bound() {
      const name = `secret${++count}`
      const from = await client().create(widget({ writeConnectionSecretToRef: { name, namespace: 'a' } }))
      const to = widget({ writeConnectionSecretToRef: { name } }, { namespace: 'b', uid: `claim-${name}` })
      const source = connectionSecretFor(from, { key: bytes })
      return { from, to, source, target: { ...keyOf(source), namespace: 'b' } }
    }

    it('copies the bytes, and writes again only when they change', async () => {
      const { source, target, ...owners } = await bound()
      await client().create(source)
      expect(await propagateConnectionSecret(client(), owners)).toBe(true)
      expect(connectionDetailsOf(await client().get(target)).get('key')).toEqual(bytes)
      expect(controllerOf(await client().get(target)).uid).toBe(owners.to.metadata.uid)
      expect(await propagateConnectionSecret(client(), owners)).toBe(false)

      await client().update(connectionSecretFor(owners.from, { other: 'x' }))
      expect(await propagateConnectionSecret(client(), owners)).toBe(true)
      expect((await client().get(target)).data).toEqual({ other: 'eA==' })
    })

    it('does nothing for a claim that wants no secret', async () => {
      const { from, to } = await bound()
      expect(await propagateConnectionSecret(client(), { from, to: { ...to, spec: {} } })).toBe(false)
    })

    it('will not read a Secret that the XR does not control', async () => {
      const { source, target, ...owners } = await bound()
      await client().create({ ...source, metadata: { ...source.metadata, ownerReferences: [] } })
      await expect(propagateConnectionSecret(client(), owners)).rejects.toThrow(NotControllableError)
      expect(await ignoreNotFound(client().get(target))).toBeUndefined()
    })

    it("will not overwrite somebody's own Secret", async () => {
      const { source, target, ...owners } = await bound()
      await client().create(source)
      const theirs = await client().create({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name: target.name, namespace: 'b' },
      })
      await expect(propagateConnectionSecret(client(), owners)).rejects.toThrow(NotControllableError)
      expect(await client().get(target)).toEqual(theirs)
    })
  })
}
