import { HELD_KEY } from '@crossweave/graph'
import type { JsonObject } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, metadataOf, setField } from '@crossweave/resource'
import { conditionsOf, withConditions } from '../host/conditions.ts'
import { connectionText } from '../host/connection.ts'
import { machineryPath } from '../host/machinery.ts'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { HELD_ANNOTATION, RENDER_API_VERSION } from '../host/observed.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import { type Inputs, setScene } from '../host/scene.ts'
import { merge, objectAt, sortedByKey, textAt, without } from '../json.ts'
import { warningsFor } from '../schemas/warnings.ts'
import { reconcileAll } from './nested.ts'

/** The documents that `crossplane render` prints. */
export interface Rendered {
  /** The XR or the Operation, with its status and little else. */
  subject: JsonObject
  /** The same, with its own metadata and spec. */
  fullSubject: JsonObject
  /** Sorted by key. Those of nested XRs follow, an XR at a time. */
  resources: JsonObject[]
  /** The held resources, with text in place of each unknown, if the script function was asked for them. */
  held: JsonObject[]
  results: JsonObject[]
  context: JsonObject
  /** The XR's connection details, as text. An Operation has none. */
  connection?: JsonObject
  /** What would go wrong on a cluster, though it does not stop a render. */
  warnings?: string[]
}

/** Reconciles an XR or a claim's XR once, and so each XR below it. A fatal result is thrown as a `PipelineError`. */
export async function render(inputs: Inputs): Promise<Rendered> {
  const scene = setScene(inputs, { asApplied: false })
  const { reconciled, resources, below, warnings } = await reconcileAll(inputs, scene)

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
  const own = describeRun(events, reconciled.context)
  const nested = below.map(({ path, reconciled: { events, context } }) =>
    describeRun(
      events.map((event) => ({ ...event, step: event.step && `${path}/${event.step}` })),
      context,
    ),
  )
  return {
    subject,
    fullSubject: merge(scene.given, subject),
    resources: [...resources, ...below.flatMap((each) => each.resources)].map(withFixedTimes),
    connection: {
      apiVersion: RENDER_API_VERSION,
      kind: 'Connection',
      values: connectionText(reconciled.connectionDetails),
    },
    held: [own, ...nested].flatMap(({ held }) => held),
    results: [own, ...nested].flatMap(({ results }) => results),
    context: own.context,
    warnings: [...warningsFor(inputs), ...warnings],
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
