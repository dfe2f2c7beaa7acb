import { HELD_KEY } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, metadataOf, setField } from '@crossweave/resource'
import { conditionsOf, withConditions } from '../host/conditions.ts'
import { connectionOf, connectionText } from '../host/connection.ts'
import { createHost } from '../host/create-host.ts'
import { machineryPath } from '../host/machinery.ts'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { HELD_ANNOTATION, RENDER_API_VERSION } from '../host/observed.ts'
import { type Observed, reconcile } from '../host/reconcile.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import { type Inputs, setScene } from '../host/scene.ts'
import { createStore } from '../host/store.ts'
import { merge, objectAt, sortedByKey, textAt, without } from '../json.ts'

/** The documents that `crossplane render` prints. */
export interface Rendered {
  /** The XR or the Operation, with its status and little else. */
  subject: JsonObject
  /** The same, with its own metadata and spec. */
  fullSubject: JsonObject
  /** Sorted by key. */
  resources: JsonObject[]
  /** The held resources, with text in place of each unknown, if the script function was asked for them. */
  held: JsonObject[]
  results: JsonObject[]
  context: JsonObject
  /** The XR's connection details, as text. An Operation has none. */
  connection?: JsonObject
}

/** Reconciles an XR once. A fatal result is thrown as a `PipelineError`. */
export async function render(inputs: Inputs): Promise<Rendered> {
  const scene = setScene(inputs, { asApplied: false })
  const host = createHost(inputs, createStore([scene.xr, ...scene.observed.values(), ...scene.others]))
  const observed = new Map<string, Observed>()
  for (const [key, resource] of scene.observed) {
    observed.set(key, { resource, connectionDetails: await connectionOf(resource, host.reader) })
  }
  const reconciled = await reconcile(host, { ...scene, context: inputs.context }, scene.xr, observed)
  if (reconciled.fatal) throw reconciled.fatal

  const { apiVersion, kind, ...metadata } = keyOf(reconciled.xr)
  const subject = { apiVersion, kind, metadata, status: objectAt(reconciled.xr, 'status') }
  const references = [...machineryPath(scene.legacy), 'resourceRefs']
  setField(subject, references, getField(reconciled.xr, references) ?? [])

  const selection = [...machineryPath(scene.legacy), 'compositionRef', 'name']
  const selected = `Successfully selected composition: ${textAt(scene.xr, selection)}`
  const events = [
    ...(textAt(scene.given, selection) === textAt(scene.xr, selection) ? [] : [normal('SelectComposition', selected)]),
    ...reconciled.events,
    ...reconciled.unready.map((key) => normal('ComposeResources', `Composed resource "${key}" is not yet ready`)),
  ]
  return {
    subject,
    fullSubject: merge(scene.given, subject),
    resources: [...reconciled.desired.values()].map(withFixedTimes),
    connection: {
      apiVersion: RENDER_API_VERSION,
      kind: 'Connection',
      values: connectionText(reconciled.connectionDetails),
    },
    ...describeRun(events, reconciled.context),
  }
}

export function describeRun(events: readonly PipelineEvent[], context: JsonObject) {
  const results = events.map(({ type, reason, message, step }) => ({
    apiVersion: RENDER_API_VERSION,
    kind: 'Result',
    severity: type,
    reason,
    message: step === undefined ? message : `Pipeline step "${step}": ${message}`,
  }))
  const held = [...sortedByKey(Object.entries(objectAt(context, [HELD_KEY]))).keys()].map((key) => {
    const object = objectAt(context, [HELD_KEY, key])
    const annotations = { [KEY_ANNOTATION]: key, [HELD_ANNOTATION]: 'true' }
    return { ...object, metadata: merge(metadataOf(object), { annotations }) }
  })
  const fields = without(context, HELD_KEY)
  return { results, held, context: { apiVersion: RENDER_API_VERSION, kind: 'Context', fields } }
}

export function withFixedTimes(object: KubeObject): KubeObject {
  return conditionsOf(object).length > 0 ? withConditions(object, []) : object
}

function normal(reason: string, message: string): PipelineEvent {
  return { type: 'Normal', reason, message }
}
