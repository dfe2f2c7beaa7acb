import type { JsonObject } from '@crossweave/proto'
import type { Client } from './client.ts'
import { ignoreNotFound } from './errors.ts'
import { type KubeObject, keyOf, metadataOf } from './object.ts'

/** Runs before an existing object is written. It may change `desired`, or throw to stop the write. */
export type ApplyOption = (current: KubeObject, desired: KubeObject) => void | Promise<void>

export interface Applicator {
  /**
   * Creates the object if it does not exist or has only a `generateName`, and then runs no option. Otherwise runs the
   * options in order and writes it. Returns the object as stored, and leaves the argument alone.
   */
  apply(object: JsonObject, ...options: ApplyOption[]): Promise<KubeObject>
}

/** Writes with a JSON merge patch: fields that the desired object leaves out stay, and `null` removes one. */
export function patchingApplicator(client: Client): Applicator {
  return applicator(client, (current, desired) => {
    // The uid keeps the patch off an object that has replaced the one the options passed.
    if (current.metadata.uid) desired.metadata.uid ??= current.metadata.uid
    return client.patch(keyOf(current), desired)
  })
}

/** Replaces the whole object, at the resource version that the options saw. */
export function updatingApplicator(client: Client): Applicator {
  return applicator(client, (current, desired) => {
    desired.metadata.resourceVersion = current.metadata.resourceVersion
    return client.update(desired)
  })
}

function applicator(
  client: Client,
  write: (current: KubeObject, desired: KubeObject) => Promise<KubeObject>,
): Applicator {
  return {
    async apply(object, ...options) {
      const { name, generateName } = metadataOf(object)
      const current = !name && generateName ? undefined : await ignoreNotFound(client.get(keyOf(object)))
      if (!current) return client.create(object)
      const desired = structuredClone(object) as KubeObject
      for (const option of options) await option(current, desired)
      return write(current, desired)
    },
  }
}
