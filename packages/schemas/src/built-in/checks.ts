// The API server checks its own kinds in Go, and publishes little of that. These are its commonest refusals.

import type { JsonObject } from '@crossweave/proto'
import { getField, listAt, textAt } from '@crossweave/resource'
import { checkLabels } from '../metadata.ts'
import type { Complaint, Schema } from '../schema.ts'
import { checkConfigMap, checkSecret } from './data.ts'
import { withListKeys } from './list-keys.ts'
import {
  checkContainerPort,
  checkController,
  checkJob,
  checkJobSpec,
  checkPodSpec,
  checkPodTemplate,
  checkServicePort,
  checkServiceSpec,
} from './workloads.ts'

const CONTROLLER = { required: ['selector', 'template'], check: checkController }
const NEEDS_SPEC = { required: ['spec'] }
const NAMED = { required: ['name'] }

const ADDITIONS = new Map<string, Schema>(
  Object.entries({
    'api.resource.Quantity': { type: 'quantity' },
    'apps.v1.DaemonSet': NEEDS_SPEC,
    'apps.v1.DaemonSetSpec': CONTROLLER,
    'apps.v1.Deployment': NEEDS_SPEC,
    'apps.v1.DeploymentSpec': CONTROLLER,
    'apps.v1.ReplicaSetSpec': CONTROLLER,
    'apps.v1.StatefulSet': NEEDS_SPEC,
    'apps.v1.StatefulSetSpec': CONTROLLER,
    'autoscaling.v2.CrossVersionObjectReference': { required: ['kind', 'name'] },
    'autoscaling.v2.HorizontalPodAutoscalerSpec': { required: ['scaleTargetRef', 'maxReplicas'] },
    'batch.v1.CronJob': NEEDS_SPEC,
    'batch.v1.CronJobSpec': { required: ['schedule', 'jobTemplate'] },
    'batch.v1.Job': { ...NEEDS_SPEC, check: checkJob },
    'batch.v1.JobSpec': { required: ['template'], check: checkJobSpec },
    'core.v1.ConfigMap': { check: checkConfigMap },
    'core.v1.ConfigMapKeySelector': { required: ['key'] },
    'core.v1.Container': { required: ['name', 'image'] },
    'core.v1.ContainerPort': { required: ['containerPort'], check: checkContainerPort },
    'core.v1.EnvVar': NAMED,
    'core.v1.PersistentVolumeClaim': NEEDS_SPEC,
    'core.v1.PersistentVolumeClaimSpec': { required: ['accessModes'], check: checkClaimSpec },
    'core.v1.Pod': NEEDS_SPEC,
    'core.v1.PodSpec': { required: ['containers'], check: checkPodSpec },
    'core.v1.PodTemplateSpec': { ...NEEDS_SPEC, check: checkPodTemplate },
    'core.v1.Secret': { check: checkSecret },
    'core.v1.SecretKeySelector': { required: ['key'] },
    'core.v1.Service': NEEDS_SPEC,
    'core.v1.ServicePort': { required: ['port'], check: checkServicePort },
    'core.v1.ServiceSpec': { check: checkServiceSpec },
    'core.v1.Volume': NAMED,
    'core.v1.VolumeMount': { required: ['name', 'mountPath'] },
    'meta.v1.LabelSelector': { check: (selector) => checkLabels(selector, 'matchLabels') },
    'networking.v1.HTTPIngressPath': { required: ['pathType', 'backend'], check: checkIngressPath },
    'networking.v1.HTTPIngressRuleValue': { required: ['paths'] },
    'networking.v1.IngressServiceBackend': NAMED,
    'rbac.v1.ClusterRoleBinding': { required: ['roleRef'] },
    'rbac.v1.PolicyRule': { required: ['verbs'], check: checkPolicyRule },
    'rbac.v1.RoleBinding': { required: ['roleRef'] },
    'rbac.v1.RoleRef': { required: ['kind', 'name'] },
    'rbac.v1.Subject': { required: ['kind', 'name'], check: checkSubject },
    'storage.v1.StorageClass': { required: ['provisioner'] },
  } satisfies Record<string, Schema>),
)

/** A built-in type's schema, with what the API server asks of it besides. */
export function withServerChecks(schema: Schema, name: string): Schema {
  // A type with no fields, such as RawExtension, holds any document.
  const isOpaque = schema.type === 'object' && !schema.properties?.size
  const properties = withListKeys(schema, name)
  return { ...schema, name, properties, ...(isOpaque && { type: undefined }), ...ADDITIONS.get(name) }
}

function* checkClaimSpec(spec: JsonObject): Iterable<Complaint> {
  const storage = ['resources', 'requests', 'storage']
  if (getField(spec, storage) === undefined) yield [storage, 'is required']
}

function* checkIngressPath({ path, pathType }: JsonObject): Iterable<Complaint> {
  const isNeeded = Boolean(path) || pathType === 'Exact' || pathType === 'Prefix'
  if (isNeeded && !String(path).startsWith('/')) yield [['path'], 'must start with "/"']
}

function* checkPolicyRule(rule: JsonObject): Iterable<Complaint> {
  if (listAt(rule, ['nonResourceURLs']).length > 0) return
  for (const field of ['apiGroups', 'resources']) if (listAt(rule, [field]).length === 0) yield [[field], 'is required']
}

function* checkSubject(subject: JsonObject): Iterable<Complaint> {
  const kinds = ['ServiceAccount', 'User', 'Group']
  if (!kinds.includes(textAt(subject, ['kind']) || 'User')) yield [['kind'], `must be one of ${kinds.join(', ')}`]
}
