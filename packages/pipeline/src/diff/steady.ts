import { isOutstanding } from '@crossweave/graph'
import { ApiError, type KubeObject, keyOf } from '@crossweave/resource'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Reconciled } from '../host/reconcile.ts'
import { identityOf } from '../host/store.ts'
import { objectAt } from '../json.ts'
import { conditionOf } from '../live/standing.ts'
import { Admission } from '../schemas/admission.ts'
import { haveSameConditions, statusChanges, writtenStatus } from './composite.ts'
import { applied, differs } from './fields.ts'
import { emptyFuture, type Future } from './future.ts'
import type { Stage } from './stage.ts'

/**
 * The future of the usual change, which needs no simulation: nothing comes or goes, and once the first reconcile is
 * applied, the second asks for the same. Live resources stay as they are, so every later one would too.
 * Gives nothing for any other change.
 */
export async function steadyFuture(stage: Stage, first: Reconciled): Promise<Future | undefined> {
  const { xr, observed: live } = stage.scene
  if (first.desired.size !== live.size || !isAtRest(first)) return undefined
  const changed = new Map<string, KubeObject>()
  for (const [under, desired] of first.desired) {
    const object = live.get(under)
    if (!object || identityOf(keyOf(object)) !== identityOf(keyOf(desired))) return undefined
    if (!differs(object, desired, first.isPatch)) continue
    // The API server may refuse the first, and another resource may read the second as its connection details.
    if (object.immutable || object.kind === 'Secret') return undefined
    changed.set(under, applied(object, desired, first.isPatch))
  }
  const isPublished = ([key, bytes]: [string, Uint8Array]) =>
    Buffer.from(bytes).equals(first.connections[0]?.get(key) ?? Buffer.alloc(0))
  if (stage.scene.legacy && ![...first.connectionDetails].every(isPublished)) return undefined

  const future = { ...emptyFuture(), changed: new Set<string>(), ready: conditionOf(first.xr, 'Ready') }
  const hasSameStatus = statusChanges(xr, writtenStatus(first, stage.inputs)).length === 0
  if (!(await isAdmitted(stage, first, changed, hasSameStatus))) return undefined
  if (changed.size === 0 && hasSameStatus && haveSameConditions(xr, first.xr)) return future
  const second = await stage.reconcile(first.xr, changed)
  const outcome = ({ desired, xr }: Reconciled) => JSON.stringify([[...desired], objectAt(xr, 'status')])
  return !second.fatal && isAtRest(second) && outcome(first) === outcome(second) ? future : undefined
}

/** What has not changed may be refused too, by an edited XRD or CRD. A simulation says what a refusal leads to. */
async function isAdmitted(
  { inputs, scene }: Stage,
  first: Reconciled,
  changed: ReadonlyMap<string, KubeObject>,
  hasSameStatus: boolean,
): Promise<boolean> {
  const admission = new Admission(inputs, () => [])
  try {
    await admission.admitAll(
      new Map([...first.desired].filter(([under, object]) => changed.has(under) || admission.isDefinedHere(object))),
      scene.xr,
      scene.observed,
    )
    for (const [under, object] of changed) await admission.admit(under, object, { live: scene.observed.get(under) })
    if (!hasSameStatus || admission.isDefinedHere(first.xr)) admission.admitStatus(first.xr)
    return true
  } catch (error) {
    if (error instanceof PipelineError || (error instanceof ApiError && error.code === 422)) return false
    throw error
  }
}

function isAtRest({ graph: { held, postponed, changes } }: Reconciled): boolean {
  return !held?.length && !postponed?.length && !changes?.some(isOutstanding)
}
