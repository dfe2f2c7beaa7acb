import { formatFieldPath } from '@crossweave/resource'
import { expect, test } from 'vitest'
import { diff } from '../src/index.ts'
import { composing, inputs, managed, manifests, observed, thing } from './support.ts'

const compare = (live, compose, more = {}) =>
  diff(
    inputs(composing(compose), {
      observed: manifests(...Object.entries(live).map((entry) => observed(...entry))),
      ...more,
    }),
  )
const fieldsOf = ({ fields }) => fields.map(({ path, before, after }) => [formatFieldPath(path), before, after])
const keys = (entries) => entries.map(({ key, when }) => (when ? `${key} ${when}` : key))
const secret = (data) => ({ apiVersion: 'v1', kind: 'Secret', ...data })
const base64 = (text) => Buffer.from(text).toString('base64')

test('created, changed, deleted and unchanged are kept apart', async () => {
  const result = await compare(
    {
      same: thing('', { a: 1 }),
      edited: thing('', { size: 1, old: 'x', zones: ['a', 'b'] }),
      gone: thing(),
      swapped: thing(),
    },
    () => ({
      same: managed('Thing', { a: 1 }),
      edited: managed('Thing', { size: 2, fresh: true, zones: ['a', 'c'] }),
      added: managed('Thing', { a: 1 }),
      swapped: managed('Other'),
    }),
  )
  expect([result.created, result.changed, result.deleted, result.unchanged].map(keys)).toEqual([
    ['added', 'swapped'],
    ['edited'],
    ['swapped abandoned', 'gone now'],
    ['same'],
  ])
  expect(fieldsOf(result.created[0])).toEqual([['spec.forProvider.a', undefined, 1]])
  expect(fieldsOf(result.changed[0])).toEqual([
    ['spec.forProvider.fresh', undefined, true],
    ['spec.forProvider.old', 'x', undefined],
    ['spec.forProvider.size', 1, 2],
    ['spec.forProvider.zones[1]', 'b', 'c'],
  ])
})

test("a provider's own fields are not removals, and are compared only once they are written", async () => {
  const fieldsV1 = { 'f:spec': { 'f:forProvider': { 'f:size': {} } } }
  const managedFields = [{ manager: 'apiextensions.crossplane.io/composed/1f', fieldsV1 }]
  const live = thing('', { size: 1, engine: 'pg', zone: 'a', tier: 'free' })
  const compose = () => ({ a: thing('a', { size: 1, zone: 'a', tier: 'paid' }) })
  const changedWith = async (metadata) =>
    (await compare({}, compose, { observed: manifests(observed('a', live, { uid: '1', ...metadata })) })).changed[0]
  expect(fieldsOf(await changedWith({ managedFields }))).toEqual([['spec.forProvider.tier', 'free', 'paid']])
  expect((await changedWith({})).unsure).toBe(true)
})

test('a deletion that waits for a new resource is foreseen', async () => {
  const result = await compare({ old: thing() }, ({ read }) => ({
    next: thing('next'),
    old: !read('next', 'status.atProvider.id') && thing('old'),
  }))
  expect([result.deleted, result.unchanged].map(keys)).toEqual([['old later'], []])
})

test('no secret value is shown', async () => {
  const required = manifests(secret({ metadata: { name: 'shared' }, data: { key: base64('from/a secret') } }))
  const result = await compare(
    {
      own: secret({ data: { same: base64('kept-1'), rotated: base64('before-1') } }),
      db: thing('', { url: 'pg://before-2@db' }),
    },
    () => ({
      own: secret({ stringData: { same: 'kept-1', rotated: 'after-1' } }),
      db: thing('db', { url: `pg://${encodeURIComponent('from/a secret')}@db` }),
      app: thing('app', {
        adminPassword: 'after-2',
        env: [{ name: 'API_TOKEN', value: 'after-3' }],
        manifest: secret({ stringData: { pin: 'after-4' } }),
        userData: base64('export KEY=from/a secret'),
        region: 'visible',
      }),
    }),
    { required },
  )
  expect(fieldsOf(result.changed[1])).toEqual([['data.rotated', '(secret)', '(secret)']])
  expect(fieldsOf(result.changed[0])).toEqual([['spec.forProvider.url', '(secret)', '(secret)']])
  expect(JSON.stringify(result)).not.toMatch(/before-|after-|a%20secret|ZXhwb3J0/)
  expect(JSON.stringify(result)).toContain('visible')
})
