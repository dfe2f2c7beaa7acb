import type { Schema } from '../schema.ts'

const NAME = ['name']
const CONTAINER = {
  env: NAME,
  ports: ['containerPort', 'protocol'],
  volumeDevices: ['devicePath'],
  volumeMounts: ['mountPath'],
}
const POLICY = { matchConditions: NAME }

const LIST_KEYS = new Map(
  Object.entries<Record<string, string[]>>({
    'admissionregistration.v1.MutatingWebhook': POLICY,
    'admissionregistration.v1.MutatingWebhookConfiguration': { webhooks: NAME },
    'admissionregistration.v1.ValidatingAdmissionPolicySpec': { ...POLICY, variables: NAME },
    'admissionregistration.v1.ValidatingWebhook': POLICY,
    'admissionregistration.v1.ValidatingWebhookConfiguration': { webhooks: NAME },
    'apiextensions.v1.JSONSchemaProps': { 'x-kubernetes-validations': ['rule'] },
    'core.v1.ComponentStatus': { conditions: ['type'] },
    'core.v1.Container': CONTAINER,
    'core.v1.EphemeralContainer': CONTAINER,
    'core.v1.PodSpec': {
      containers: NAME,
      ephemeralContainers: NAME,
      hostAliases: ['ip'],
      imagePullSecrets: NAME,
      initContainers: NAME,
      resourceClaims: NAME,
      schedulingGates: NAME,
      topologySpreadConstraints: ['topologyKey', 'whenUnsatisfiable'],
      volumes: NAME,
    },
    'core.v1.ResourceRequirements': { claims: NAME },
    'core.v1.ServiceAccount': { secrets: NAME },
    'core.v1.ServiceSpec': { ports: ['port', 'protocol'] },
    'storage.v1.CSINodeSpec': { drivers: NAME },
  }),
)

/** The only key that has a default. */
export const KEY_DEFAULTS: Record<string, string> = { protocol: 'TCP' }

/** The fields of a built-in type, with the keys by which server-side apply tells the items of its lists apart. */
export function withListKeys({ properties }: Schema, name: string): Schema['properties'] {
  const lists = LIST_KEYS.get(name)
  if (!lists || !properties) return properties
  return new Map([...properties].map(([field, each]) => [field, { ...each, appliedBy: lists[field] }]))
}
