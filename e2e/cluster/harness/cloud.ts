import { openCrd } from '../../support/kube.ts'
import type { Provision } from './provider.ts'

/** The made-up cloud of the tests has each kind twice, as real providers do: in a namespace, and cluster-scoped. */
export const CLOUD = { Namespaced: 'cloud.m.example.org/v1', Cluster: 'cloud.example.org/v1' }

const KINDS = ['Network', 'Subnet', 'Database']
export const CLOUD_TYPES = Object.values(CLOUD).flatMap((apiVersion) => KINDS.map((kind) => ({ apiVersion, kind })))
export const CLOUD_CRDS = CLOUD_TYPES.map((type) =>
  openCrd(type, type.apiVersion === CLOUD.Cluster ? 'Cluster' : 'Namespaced'),
)

export const QUOTA = 100
/** Not valid UTF-8, so that a detour through text would show. */
export const PASSWORD = Buffer.from([0x70, 0x00, 0xff, 0xfe, 0x0a])

/** An id is made from the uid: it survives the loss of a status, and differs when the object is recreated. */
export const idOf = ({ kind, metadata }) => `${kind.toLowerCase()}-${metadata.uid.slice(0, 8)}`

export const provisionCloud: Provision = async (object) => {
  const condition = (type, status, reason, message?) => ({
    type,
    status,
    reason,
    message,
    observedGeneration: object.metadata.generation,
    lastTransitionTime: object.metadata.creationTimestamp,
  })
  const size = object.spec?.forProvider?.size
  if (size > QUOTA) {
    const message = `create failed: api error QuotaExceeded: ${size} GiB is over the quota of ${QUOTA} GiB, request id: 5f3a`
    return {
      status: {
        conditions: [condition('Synced', 'False', 'ReconcileError', message), condition('Ready', 'False', 'Creating')],
      },
    }
  }
  return {
    patch: {
      metadata: { annotations: { 'crossplane.io/external-name': idOf(object) } },
      spec: { forProvider: { tier: 'late-initialised' } },
    },
    status: {
      atProvider: { id: idOf(object), state: 'available' },
      conditions: [condition('Synced', 'True', 'ReconcileSuccess'), condition('Ready', 'True', 'Available')],
    },
    connection: object.spec?.writeConnectionSecretToRef && { password: PASSWORD, host: `${idOf(object)}.example.org` },
  }
}
