import { isDeepStrictEqual } from 'node:util'
import type { JsonObject } from '@crossweave/proto'
import { updatingApplicator } from './applicator.ts'
import type { Client } from './client.ts'
import { NotAllowedError, NotControllableError } from './errors.ts'
import { getField } from './field-path.ts'
import { allowUpdateIf, CONNECTION_SECRET_TYPE, connectionSecretMustBeControllableBy } from './guards.ts'
import { isObject } from './json.ts'
import { describeObject, type KubeObject, keyOf, metadataOf } from './object.ts'
import { controllerOf, controllerReference } from './ownership.ts'

/** Connection details by key. Text is stored as UTF-8. */
export type ConnectionDetails = ReadonlyMap<string, Uint8Array | string> | Readonly<Record<string, Uint8Array | string>>

/** The Secret that `spec.writeConnectionSecretToRef` names, in the namespace it names, controlled by the owner. */
export function connectionSecretFor(owner: JsonObject, details: ConnectionDetails = {}): KubeObject {
  return secretIn(requiredText(owner, 'spec.writeConnectionSecretToRef.namespace'), owner, details)
}

/** The Secret that `spec.writeConnectionSecretToRef` names, in the owner's own namespace, controlled by the owner. */
export function localConnectionSecretFor(owner: JsonObject, details: ConnectionDetails = {}): KubeObject {
  return secretIn(requiredText(owner, 'metadata.namespace'), owner, details)
}

/** The decoded `data` of a Secret. */
export function connectionDetailsOf(secret: JsonObject): Map<string, Uint8Array> {
  const entries = Object.entries(isObject(secret.data) ? secret.data : {})
  return new Map(entries.map(([key, value]) => [key, Buffer.from(String(value ?? ''), 'base64')]))
}

/**
 * Copies an XR's connection secret to its claim's, and tells whether it wrote. It does nothing if either has no
 * `writeConnectionSecretToRef`, or if the data is there already.
 */
export async function propagateConnectionSecret(
  client: Client,
  { from, to }: { from: JsonObject; to: JsonObject },
): Promise<boolean> {
  if (![from, to].every((owner) => getField(owner, 'spec.writeConnectionSecretToRef'))) return false

  const source = await client.get(keyOf(connectionSecretFor(from)))
  // Otherwise whoever writes an XR could read any Secret by naming it.
  const controller = controllerOf(source)
  if (!controller || controller.uid !== metadataOf(from).uid) {
    throw new NotControllableError(`${describeObject(source)} is not controlled by ${describeObject(from)}`)
  }

  try {
    await updatingApplicator(client).apply(
      localConnectionSecretFor(to, connectionDetailsOf(source)),
      connectionSecretMustBeControllableBy(metadataOf(to).uid ?? ''),
      allowUpdateIf((current, desired) => !isDeepStrictEqual(current.data ?? {}, desired.data)),
    )
    return true
  } catch (error) {
    if (error instanceof NotAllowedError) return false
    throw error
  }
}

function secretIn(namespace: string, owner: JsonObject, details: ConnectionDetails): KubeObject {
  const name = requiredText(owner, 'spec.writeConnectionSecretToRef.name')
  const entries = Symbol.iterator in details ? [...details] : Object.entries(details)
  return {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name, namespace, ownerReferences: [controllerReference(owner)] },
    type: CONNECTION_SECRET_TYPE,
    data: Object.fromEntries(entries.map(([key, value]) => [key, Buffer.from(value).toString('base64')])),
  }
}

function requiredText(owner: JsonObject, path: string): string {
  const text = getField(owner, path)
  if (!text || typeof text !== 'string') throw new TypeError(`${describeObject(owner)} has no ${path}`)
  return text
}
