import {
  addControllerReference,
  allowUpdateIf,
  CONNECTION_SECRET_TYPE,
  connectionSecretFor,
  connectionSecretMustBeControllableBy,
  controllersMustMatch,
  externalTags,
  localConnectionSecretFor,
  mustBeControllableBy,
  NotAllowedError,
  NotControllableError,
} from '@crossweave/resource'
import { describe, expect, it } from 'vitest'

const xr = { apiVersion: 'example.org/v1', kind: 'App' }
const secret = (uid?, type?, controller = true) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  type,
  metadata: { name: 's', namespace: 'a', ownerReferences: uid ? [{ ...xr, name: 'shop', uid, controller }] : [] },
})

describe('guards', () => {
  const controllable = mustBeControllableBy('us')
  const connection = connectionSecretMustBeControllableBy('us')

  it.each([
    ['an object with no controller', controllable, secret()],
    ['an object that others only own', controllable, secret('them', 'Opaque', false)],
    ['our own object', controllable, secret('us')],
    ['a connection secret with no controller', connection, secret(undefined, CONNECTION_SECRET_TYPE)],
    ['an opaque Secret of ours', connection, secret('us', 'Opaque')],
    ['equal controllers', controllersMustMatch(), secret('us'), secret('us')],
    ['an allowed update', allowUpdateIf((a, b) => a.type !== b.type), secret('us', 'a'), secret('us', 'b')],
  ])('pass %s', (_, guard, current, desired?) => {
    expect(() => guard(current, desired)).not.toThrow()
  })

  it.each([
    ["another's object", NotControllableError, controllable, secret('them')],
    ["another's connection secret", NotControllableError, connection, secret('them', CONNECTION_SECRET_TYPE)],
    ['an opaque Secret with no controller', NotControllableError, connection, secret()],
    ['what is no Secret', TypeError, connection, { ...secret('us'), kind: 'ConfigMap' }],
    ['different controllers', NotControllableError, controllersMustMatch(), secret('us'), secret('them')],
    ['two objects with no controller', NotControllableError, controllersMustMatch(), secret(), secret()],
    ['a vetoed update', NotAllowedError, allowUpdateIf(() => false), secret(), secret()],
  ])('refuse %s', (_, error, guard, current, desired?) => {
    expect(() => guard(current, desired)).toThrow(error)
  })

  it('name the object and who has it', () => {
    expect(() => controllable(secret('them'))).toThrow(
      'Secret "a/s" is controlled by App "shop" (UID them), not by UID us',
    )
  })
})

describe('an owner', () => {
  const writeConnectionSecretToRef = { name: 'db', namespace: 'elsewhere' }
  const owner = { ...xr, metadata: { name: 'shop', namespace: 'own', uid: 'us' }, spec: { writeConnectionSecretToRef } }
  const reference = { ...xr, name: 'shop', uid: 'us', controller: true, blockOwnerDeletion: true }

  it('becomes the controller once, unless there is another', () => {
    const object = secret('us', 'Opaque', false)
    addControllerReference(object, owner)
    expect(object.metadata.ownerReferences).toEqual([reference])
    expect(() => addControllerReference(secret('them'), owner)).toThrow(NotControllableError)
  })

  it('has a connection secret in the namespace it names, or in its own', () => {
    expect(connectionSecretFor(owner, { user: 'é', key: new Uint8Array([255]) })).toEqual({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { ...writeConnectionSecretToRef, ownerReferences: [reference] },
      type: CONNECTION_SECRET_TYPE,
      data: { user: 'w6k=', key: '/w==' },
    })
    expect(localConnectionSecretFor(owner).metadata.namespace).toBe('own')
    expect(() => localConnectionSecretFor({ ...owner, spec: {} })).toThrow(
      'App "own/shop" has no spec.writeConnectionSecretToRef.name',
    )
  })
})

describe('externalTags', () => {
  const base = { 'crossplane-kind': 'app.example.org', 'crossplane-name': 'shop' }
  it.each([
    [{}, {}],
    [{ providerRef: { name: 'old' } }, { 'crossplane-providerconfig': 'old' }],
    [
      { providerRef: { name: 'old' }, providerConfigRef: { name: 'new', kind: 'ClusterProviderConfig' } },
      { 'crossplane-providerconfig': 'new', 'crossplane-providerconfig-kind': 'ClusterProviderConfig' },
    ],
  ])('tags the spec %j', (spec, tags) => {
    expect(externalTags({ ...xr, metadata: { name: 'shop' }, spec })).toEqual({ ...base, ...tags })
  })

  it('tags the namespace, and a core kind without a group', () => {
    expect(externalTags(secret())).toEqual({
      'crossplane-kind': 'secret',
      'crossplane-name': 's',
      'crossplane-namespace': 'a',
    })
  })
})
