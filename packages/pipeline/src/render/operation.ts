import { type JsonObject, lazy } from '@crossweave/proto'
import { compare, keyOf, setField } from '@crossweave/resource'
import { kubeObjectOf, required } from '../files/expect.ts'
import type { Manifest } from '../files/manifest.ts'
import { withConditions } from '../host/conditions.ts'
import { createHost } from '../host/create-host.ts'
import { checkIdentity } from '../host/naming.ts'
import { runPipeline } from '../host/run-pipeline.ts'
import type { Surroundings } from '../host/scene.ts'
import { readSteps } from '../host/steps.ts'
import { Store } from '../host/store.ts'
import { objectAt, objectsAt, sortedByKey } from '../json.ts'
import { describeRun, type Rendered, withFixedTimes } from './composite.ts'

export interface OperationInputs extends Surroundings {
  /** An Operation, or a CronOperation or WatchOperation, whose template is run. */
  operation: Manifest
  /** The object whose change set off a WatchOperation. */
  watched?: Manifest
}

const REASON = 'RunPipelineStep'
const WATCHED = 'ops.crossplane.io/watched-resource'
const SUCCEEDED = [
  { type: 'Succeeded', status: 'True', reason: 'PipelineSuccess' },
  { type: 'ValidPipeline', status: 'True', reason: 'ValidPipeline' },
  { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' },
]

export function isOperation({ value }: Manifest): boolean {
  return (
    String(value.apiVersion).startsWith('ops.crossplane.io/') && /^(Cron|Watch)?Operation$/.test(String(value.kind))
  )
}

/** Runs an Operation's pipeline. A fatal result is thrown as a `PipelineError`. */
export async function renderOperation(inputs: OperationInputs): Promise<Rendered> {
  const { operation } = inputs
  const root = operation.value.kind === 'Operation' ? [] : ['spec', 'operationTemplate']
  const name = required(operation, ['metadata', 'name'], 'text')
  const steps = readSteps(operation, [...root, 'spec', 'pipeline'])
  const spec = structuredClone(objectAt(operation.value, [...root, 'spec']))
  const objects = (inputs.required ?? []).map(kubeObjectOf)
  if (inputs.watched) {
    const watched = kubeObjectOf(inputs.watched)
    const { name: matchName, ...type } = keyOf(watched)
    objects.push(watched)
    for (const step of steps) step.resources.set(WATCHED, { ...type, matchName })
    for (const step of objectsAt(spec, 'pipeline')) {
      const path = 'requirements.requiredResources'
      setField(step, path, [...objectsAt(step, path), { requirementName: WATCHED, ...type, name: matchName }])
    }
  }

  const host = createHost(inputs, new Store(objects))
  const outcome = await runPipeline(host, steps, { context: inputs.context, defaultReason: REASON })
  if (outcome.fatal) throw outcome.fatal

  const resources = [...sortedByKey(outcome.desired.resources)].map(([key, { resource }]) => {
    const object = lazy(resource).toJSON()
    checkIdentity(key, object)
    return withFixedTimes(object)
  })
  const references = resources.map(keyOf).map((key): [string, JsonObject] => {
    return [key.apiVersion + key.kind + (key.namespace ?? '') + key.name, { ...key }]
  })
  const appliedResourceRefs = [...new Map(references)].sort(([a], [b]) => compare(a, b)).map(([, key]) => key)
  const pipeline = [...outcome.outputs].map(([step, output]) => ({ step, output }))
  const status = { ...(resources.length > 0 && { appliedResourceRefs }), ...(pipeline.length > 0 && { pipeline }) }
  const metadata = { ...objectAt(operation.value, [...root, 'metadata']), name, resourceVersion: '999' }
  const subject = withConditions(
    { apiVersion: String(operation.value.apiVersion), kind: 'Operation', metadata, spec, status },
    SUCCEEDED,
  )
  // Unlike an XR, an Operation does not keep a result's own reason.
  const events = outcome.events.map((event) => ({ ...event, reason: REASON }))
  return { subject, fullSubject: subject, resources, ...describeRun(events, outcome.context) }
}
