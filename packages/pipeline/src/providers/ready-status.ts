import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, type JsonValue, LazyStruct } from '@crossweave/proto'
import {
  AUTOSCALER_CONDITIONS_ANNOTATION,
  getField,
  hasReadinessRule,
  isReady,
  type KubeObject,
  setField,
} from '@crossweave/resource'
import { type Schema, schemaAt } from '@crossweave/schemas'
import { fieldChanges } from '../changes.ts'
import { withConditions } from '../host/conditions.ts'
import { isPaused as hasPauseAnnotation } from '../host/paused.ts'
import { isObject, merge, objectAt, without } from '../json.ts'
import { kindConditions, kindStatus } from './kind-statuses.ts'
import { meansWell } from './plausible.ts'
import { pruned } from './typed.ts'

const AUTOSCALER_CONDITIONS = ['metadata', 'annotations', AUTOSCALER_CONDITIONS_ANNOTATION]

/** The object as its controller leaves it once it is ready. `schema` is that of its kind, if one is at hand. */
export function withReadyStatus(object: KubeObject, schema?: Schema): KubeObject {
  const status = kindStatus(object)
  if (status === undefined) return withReadyCondition(object, schema)
  const ready = asServed({ ...object, status: merge(without(objectAt(object, 'status'), 'conditions'), status) })
  return withStatusPruned(ready, schema)
}

/** The object with the conditions by which its kind says that it is ready, if it has such. */
export function withReadyCondition(object: KubeObject, schema?: Schema): KubeObject {
  if (hasRule(object)) {
    const status = { ...kindConditions(object), ...objectAt(object, 'status') }
    return Object.keys(status).length > 0 ? { ...object, status } : object
  }
  const conditions = schemaAt(schema ?? {}, ['status', 'conditions', 0])
  if (isReadyByExisting(object) || !conditions) return object
  const usual = [
    { type: 'Ready', status: 'True', reason: 'Available' },
    { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' },
  ]
  const [types, reasons] = ['type', 'reason'].map((field) => conditions.properties?.get(field)?.enum?.map(String))
  // A kind that lists its types of condition gets those of them that say that all is well.
  const reported = (types?.filter((type) => type === 'Synced' || meansWell(type)) ?? ['Ready', 'Synced']).map(
    (type) => {
      const { reason = type } = usual.find((each) => each.type === type) ?? {}
      return {
        type,
        status: 'True',
        reason: !reasons || reasons.includes(reason) ? reason : (reasons.find(meansWell) ?? reasons[0]),
      }
    },
  )
  return reported.length > 0 ? withStatusPruned(withConditions(object, reported), schema) : object
}

function withStatusPruned(object: KubeObject, schema: Schema | undefined): KubeObject {
  return { ...object, status: pruned(objectAt(object, 'status'), schemaAt(schema, ['status'])) }
}

/** The object as a provider leaves it after an error. */
export function withError(object: KubeObject, message: string): KubeObject {
  // A rule would find the object ready by the rest of its status.
  const failing = hasRule(object) ? (without(object, 'status') as KubeObject) : object
  return asServed(
    withConditions(failing, [
      { type: 'Ready', status: 'False', reason: 'Unavailable' },
      { type: 'Synced', status: 'False', reason: 'ReconcileError', message },
    ]),
  )
}

/** Whether a provider leaves the object alone. */
export function isPaused(object: KubeObject): boolean {
  return isManaged(object) && hasPauseAnnotation(object)
}

export function asPaused(object: KubeObject): KubeObject {
  const message = 'Reconciliation is paused by the annotation crossplane.io/paused'
  return withConditions(object, [{ type: 'Synced', status: 'False', reason: 'ReconcilePaused', message }])
}

/** A supplied status is about the object as it is now, unless it names a generation. */
export function withDefaultGeneration(object: KubeObject): KubeObject {
  const generation = kindStatus(object)?.observedGeneration
  if (generation === undefined || !isObject(object.status)) return object
  return { ...object, status: { observedGeneration: generation, ...object.status } }
}

/** The object once its controller has acted on what has changed since it was `observed`, and found nothing else to report. */
export function caughtUp(object: KubeObject, observed: KubeObject): KubeObject {
  const isChanged = (object.metadata.generation ?? 1) !== (observed.metadata.generation ?? 1)
  if (!isObject(object.status) || (!isChanged && isReady(LazyStruct.from(object)))) return object
  const update = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(update)
    if (!isObject(value)) return value
    const fields = Object.entries(value).map(([key, field]) => [
      key,
      key === 'observedGeneration' ? (object.metadata.generation ?? field) : update(field),
    ])
    return Object.fromEntries(fields)
  }
  const status = update(object.status) as JsonObject
  // A provider reports what it was asked for under the same name.
  for (const { path, before } of fieldChanges(objectAt(observed, 'status.atProvider'), {})) {
    const [was, is] = [observed, object].map((each) => getField(each, ['spec', 'forProvider', ...path]))
    if (is !== undefined && isDeepStrictEqual(was, before)) setField(status, ['atProvider', ...path], is)
  }
  return withDefaultGeneration({ ...object, status })
}

/** Whether a provider stands behind the object. */
export function isManaged(object: KubeObject): boolean {
  return getField(object, 'spec.forProvider') !== undefined
}

/** The first version of an autoscaler is read by an annotation that mirrors its conditions. */
function asServed(object: KubeObject): KubeObject {
  if (object.apiVersion !== 'autoscaling/v1' || object.kind !== 'HorizontalPodAutoscaler') return object
  const served = structuredClone(object)
  setField(served, AUTOSCALER_CONDITIONS, JSON.stringify(getField(object, 'status.conditions')))
  return served
}

function hasRule({ apiVersion, kind }: KubeObject): boolean {
  return hasReadinessRule(LazyStruct.from({ apiVersion, kind }))
}

/** ProviderConfigs, which have no controller to wait for. */
function isReadyByExisting({ apiVersion, kind, spec }: KubeObject): boolean {
  return isReady(LazyStruct.from({ apiVersion, kind, spec }))
}
