import type { JsonObject, JsonValue } from '@crossweave/proto'
import { type FieldPath, getField, listAt, objectAt, textAt } from '@crossweave/resource'
import { checkAnnotations, checkLabels, checkName } from '../metadata.ts'
import { DNS_LABEL, DNS_SUBDOMAIN, PORT_NAME } from '../names.ts'
import type { Complaint } from '../schema.ts'

const MAX_PORT = 65535

export function* checkPodTemplate(template: JsonObject): Iterable<Complaint> {
  yield* checkLabels(template, 'metadata', 'labels')
  yield* checkAnnotations(template, 'metadata')
}

export function* checkPodSpec(spec: JsonObject): Iterable<Complaint> {
  yield* checkLabels(spec, 'nodeSelector')
  yield* checkName(spec, ['serviceAccountName'], DNS_SUBDOMAIN)
  yield* checkNamedItems(spec, ['containers', 'initContainers'])
  yield* checkNamedItems(spec, ['volumes'])
}

export function* checkContainerPort(port: JsonObject): Iterable<Complaint> {
  yield* checkName(port, ['name'], PORT_NAME)
  yield* checkPorts(port, 'containerPort', 'hostPort')
}

/** The spec of a Deployment, or of another kind that keeps pods running. */
export function* checkController(spec: JsonObject): Iterable<Complaint> {
  if (Number(spec.replicas) < 0) yield [['replicas'], 'must be at least 0']
  const claims = listAt(spec, ['volumeClaimTemplates']).map((claim) => textAt(claim, ['metadata', 'name']))
  yield* checkMounts(spec, ['template', 'spec'], claims)
  const labels = objectAt(spec, ['template', 'metadata', 'labels'])
  for (const [key, value] of Object.entries(objectAt(spec, ['selector', 'matchLabels']))) {
    if ((getField(labels, [key]) ?? '') === (value ?? '') && Object.hasOwn(labels, key)) continue
    yield [['template', 'metadata', 'labels', key], 'must be as the selector has it']
  }
  const restart = ['template', 'spec', 'restartPolicy']
  if (['Never', 'OnFailure'].includes(textAt(spec, restart) ?? '')) yield [restart, 'must be Always']
}

/** A Job's name becomes a label of its pods. */
export function* checkJob(job: JsonObject): Iterable<Complaint> {
  const isTooLong = (textAt(job, ['metadata', 'name'])?.length ?? 0) > 63 && !getField(job, ['spec', 'manualSelector'])
  if (isTooLong) yield [['metadata', 'name'], 'must have at most 63 characters']
}

export function* checkJobSpec(spec: JsonObject): Iterable<Complaint> {
  yield* checkMounts(spec, ['template', 'spec'])
  const restart = ['template', 'spec', 'restartPolicy']
  if (spec.template && (textAt(spec, restart) || 'Always') === 'Always') yield [restart, 'must be Never or OnFailure']
}

export function* checkServiceSpec(spec: JsonObject): Iterable<Complaint> {
  const ports = listAt(spec, ['ports'])
  const isHeadless = spec.clusterIP === 'None' || getField(spec, ['clusterIPs', 0]) === 'None'
  if (ports.length === 0 && !isHeadless && spec.type !== 'ExternalName') yield [['ports'], 'is required']
  for (const [index, port] of ports.entries()) {
    if (ports.length > 1 && !getField(port, ['name']))
      yield [['ports', index, 'name'], 'is required with several ports']
  }
  yield* checkNamedItems(spec, ['ports'])
  yield* checkLabels(spec, 'selector')
}

export function* checkServicePort(port: JsonObject): Iterable<Complaint> {
  yield* checkPorts(port, 'port', 'targetPort')
  yield* checkName(port, ['targetPort'], PORT_NAME)
}

/** A bare Pod is not checked, as admission may add volumes to it. */
function* checkMounts(object: JsonObject, pod: FieldPath, claims: (string | undefined)[] = []): Iterable<Complaint> {
  const volumes = [...claims, ...listAt(object, [...pod, 'volumes']).map((volume) => textAt(volume, ['name']))]
  for (const list of ['containers', 'initContainers']) {
    for (const [index, container] of listAt(object, [...pod, list]).entries()) {
      for (const [each, mount] of listAt(container, ['volumeMounts']).entries()) {
        const name = textAt(mount, ['name'])
        if (name && !volumes.includes(name))
          yield [[...pod, list, index, 'volumeMounts', each, 'name'], 'must name a volume']
      }
    }
  }
}

/** The items of these lists have DNS labels for names, and no two the same. */
function* checkNamedItems(object: JsonObject, lists: string[]): Iterable<Complaint> {
  const seen = new Set<JsonValue>()
  for (const path of lists.flatMap((list) =>
    listAt(object, [list]).map((_, index): FieldPath => [list, index, 'name']),
  )) {
    yield* checkName(object, path, DNS_LABEL)
    const name = textAt(object, path)
    if (name && seen.has(name)) yield [path, 'must differ from the names before it']
    seen.add(name ?? '')
  }
}

function* checkPorts(object: JsonObject, ...fields: string[]): Iterable<Complaint> {
  for (const field of fields) {
    const port = object[field]
    if (typeof port === 'number' && (port < 0 || port > MAX_PORT)) yield [[field], `must be from 1 to ${MAX_PORT}`]
  }
}
