import { ignoreNotFound, keyOf, MemoryClient } from '@crossweave/resource'
import { expect, it } from 'vitest'
import { clientContract, WIDGET } from './client-contract.ts'

const shared = new MemoryClient()
clientContract(() => shared)

it('keeps the uid and status of the objects it starts with, and hands out copies', async () => {
  const seed = { ...WIDGET, metadata: { name: 'a', uid: 'given' }, status: { id: 'x' } }
  const client = new MemoryClient([seed])
  ;(await client.get(keyOf(seed))).status.id = 'changed'
  expect(client.objects()).toMatchObject([seed])
})

it('is repeatable with a clock and uids of our own', async () => {
  const client = new MemoryClient([], { now: () => new Date(0), uid: ({ name }) => `uid-${name}` })
  const { metadata } = await client.create({ ...WIDGET, metadata: { name: 'a' } })
  expect(metadata).toMatchObject({ uid: 'uid-a', creationTimestamp: '1970-01-01T00:00:00Z' })
})

it('tells groups apart, but not versions', async () => {
  const client = new MemoryClient([{ ...WIDGET, metadata: { name: 'a' } }])
  expect(await client.list({ ...WIDGET, apiVersion: 'example.org/v2' })).toHaveLength(1)
  expect(await client.list({ ...WIDGET, apiVersion: 'other.org/v1' })).toEqual([])
})

it('patches __proto__ as a key like any other', async () => {
  const client = new MemoryClient([{ ...WIDGET, metadata: { name: 'a' } }])
  const { spec } = await client.patch({ ...WIDGET, name: 'a' }, JSON.parse('{"spec":{"__proto__":{"x":1}}}'))
  expect(JSON.stringify(spec)).toBe('{"__proto__":{"x":1}}')
  expect({}.x).toBeUndefined()
})

it('names what an object lacks, and ignores no other error as not-found', async () => {
  await expect(ignoreNotFound(shared.create({ ...WIDGET }))).rejects.toThrow('the Widget has no metadata.name')
  await expect(shared.create({ kind: 'Widget' })).rejects.toThrow('the Widget has no apiVersion')
})
