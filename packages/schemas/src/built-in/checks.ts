// The API server checks its own kinds in Go, and publishes little of that. These are its commonest refusals.
import { checkLabels } from '../metadata.ts'
import type { Schema } from '../schema.ts'
import { checkConfigMap, checkSecret } from './data.ts'
import {
  checkContainerPort,
  checkController,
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
    'autoscaling.v2.HorizontalPodAutoscalerSpec': { required: ['scaleTargetRef', 'maxReplicas'] },
    'batch.v1.CronJob': NEEDS_SPEC,
    'batch.v1.CronJobSpec': { required: ['schedule', 'jobTemplate'] },
    'batch.v1.Job': NEEDS_SPEC,
    'batch.v1.JobSpec': { required: ['template'], check: checkJobSpec },
    'core.v1.ConfigMap': { check: checkConfigMap },
    'core.v1.ConfigMapKeySelector': { required: ['key'] },
    'core.v1.Container': { required: ['name', 'image'] },
    'core.v1.ContainerPort': { required: ['containerPort'], check: checkContainerPort },
    'core.v1.EnvVar': NAMED,
    'core.v1.PersistentVolumeClaimSpec': { required: ['accessModes', 'resources'] },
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
    'networking.v1.HTTPIngressPath': { required: ['pathType', 'backend'] },
    'rbac.v1.ClusterRoleBinding': { required: ['roleRef'] },
    'rbac.v1.PolicyRule': { required: ['verbs'] },
    'rbac.v1.RoleBinding': { required: ['roleRef'] },
    'rbac.v1.RoleRef': { required: ['kind', 'name'] },
    'rbac.v1.Subject': { required: ['kind', 'name'] },
    'storage.v1.StorageClass': { required: ['provisioner'] },
  } satisfies Record<string, Schema>),
)

/** A built-in type's schema, with what the API server asks of it besides. */
export function withServerChecks(schema: Schema, name: string): Schema {
  // A type with no fields, such as RawExtension, holds any document.
  const isOpaque = schema.type === 'object' && !schema.properties?.size
  return { ...schema, name, ...(isOpaque && { type: undefined }), ...ADDITIONS.get(name) }
}
