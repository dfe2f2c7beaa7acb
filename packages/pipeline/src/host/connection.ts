import {
  type Client,
  type ConnectionDetails,
  connectionDetailsOf,
  connectionSecretFor,
  connectionSecretMustBeControllableBy,
  ignoreNotFound,
  type KubeObject,
  localConnectionSecretFor,
  type ObjectKey,
  patchingApplicator,
  type Reader,
} from '@crossweave/resource'
import { textAt } from '../json.ts'

export type Connection = ReadonlyMap<string, Uint8Array>

/** The Secret that `spec.writeConnectionSecretToRef` names. It is the only way connection details reach a function. */
export function connectionSecretKey(owner: KubeObject): ObjectKey | undefined {
  const name = textAt(owner, 'spec.writeConnectionSecretToRef.name')
  const namespace = owner.metadata.namespace ?? textAt(owner, 'spec.writeConnectionSecretToRef.namespace')
  return name && namespace ? { apiVersion: 'v1', kind: 'Secret', name, namespace } : undefined
}

export async function connectionOf(owner: KubeObject, reader: Reader): Promise<Connection> {
  const key = connectionSecretKey(owner)
  const secret = key && (await ignoreNotFound(reader.get(key)))
  return secret ? connectionDetailsOf(secret) : new Map()
}

/** Adds details to an object's connection Secret, if it names one. */
export async function publishConnection(client: Client, owner: KubeObject, details: ConnectionDetails): Promise<void> {
  if (!connectionSecretKey(owner)) return
  const secret = (owner.metadata.namespace ? localConnectionSecretFor : connectionSecretFor)(owner, details)
  await patchingApplicator(client).apply(secret, connectionSecretMustBeControllableBy(owner.metadata.uid ?? ''))
}

/** The details that an XR publishes: of those that its steps gave, the ones that its XRD lists, if it lists any. */
export function published(
  { connectionDetails }: { connectionDetails: Connection },
  { connectionKeys }: { connectionKeys: readonly string[] },
): Connection {
  return new Map([...connectionDetails].filter(([key]) => connectionKeys.length === 0 || connectionKeys.includes(key)))
}

export function connectionText(details: Connection): Record<string, string> {
  return Object.fromEntries([...details].map(([name, bytes]) => [name, Buffer.from(bytes).toString()]))
}
