import { type Graph, readGraph } from '@crossweave/graph'
import { type JsonObject, lazy, Ready } from '@crossweave/proto'
import { compare, type KubeObject, keyOf, metadataOf, setField } from '@crossweave/resource'
import { objectAt, sortedByKey } from '../json.ts'
import { Composer } from './composer.ts'
import {
  conditionsOf,
  hostCondition,
  readyCondition,
  syncedCondition,
  withConditions,
  withFailure,
  withFunctionConditions,
} from './conditions.ts'
import { type Connection, connectionOf } from './connection.ts'
import { machineryPath } from './machinery.ts'
import { checkIdentity, withHostMetadata } from './naming.ts'
import type { PipelineError } from './pipeline-error.ts'
import { type Call, type PipelineEvent, type PipelineState, runPipeline } from './run-pipeline.ts'
import type { Host } from './run-step.ts'
import type { Scene } from './scene.ts'
import { withReportedGraphs } from './stand-in-report.ts'
import type { Step } from './steps.ts'
import { encoded } from './store.ts'

/** A live composed resource with its connection details. */
export interface Observed {
  resource: KubeObject
  connectionDetails: Connection
}

/** What one reconcile decides. Nothing has been applied yet. */
export interface Reconciled {
  /** The XR with its new status, conditions and resource references. */
  xr: KubeObject
  /** What to apply, by key, sorted. */
  desired: Map<string, KubeObject>
  /** Resources mode: each is applied as a JSON merge patch, which removes only what it sets to null. */
  isPatch?: boolean
  /** Resources mode: the keys of live resources that are no longer desired, and are not deleted either. */
  surplus?: string[]
  /** The keys that no step marked ready. */
  unready: string[]
  connectionDetails: Connection
  events: PipelineEvent[]
  context: JsonObject
  graph: Graph
  /** The state before the first step, and after each. */
  states: PipelineState[]
  /** Each step's last call, in the order of the steps. */
  calls: Map<Step, Call>
  /** All connection details that the steps were given or gave. */
  connections: Connection[]
  /** The steps that did not run their real functions. */
  standIns: { step: string; function: string }[]
  /** With this, nothing is to be applied or deleted. */
  fatal?: PipelineError
}

const REASON = 'ComposeResources'

/** One reconcile of an XR, up to the point where Crossplane starts to write. */
export async function reconcile(
  host: Host,
  { steps, legacy, context: seed }: Pick<Scene, 'steps' | 'legacy'> & { context?: JsonObject },
  before: KubeObject,
  observed: ReadonlyMap<string, Observed>,
): Promise<Reconciled> {
  const responsive = hostCondition(before, { type: 'Responsive', status: 'True', reason: 'WatchCircuitClosed' })
  const live = new Map([...observed].map(([key, { resource }]) => [key, resource]))
  const composer = Composer.for(steps, before, live)
  const withReferences = (object: KubeObject, resources: ReadonlyMap<string, KubeObject>) => {
    const copy = structuredClone(object)
    const references = composer?.references(resources) ?? sortedReferences(object, [...resources.values()])
    setField(copy, [...machineryPath(legacy), 'resourceRefs'], references)
    return copy
  }
  const xr = withConditions(live.size > 0 ? withReferences(before, live) : before, [responsive])
  const composite = { resource: xr, connectionDetails: await connectionOf(xr, host.reader) }
  // Encoded once, for every call of every step.
  const resources = new Map([...observed].map(([key, each]) => [key, { ...each, resource: encoded(each.resource) }]))
  const start = { observed: { composite, resources }, context: seed, defaultReason: REASON }
  const prepared = composer ? steps.map((step) => composer.prepare(step)) : steps
  const outcome = await runPipeline(host, prepared, start)
  const { desired: state, context, conditions, events, fatal, states, calls, reports } = outcome
  const connections = [composite, ...observed.values(), state.composite].flatMap(
    (each) => each?.connectionDetails ?? [],
  )
  const graph = withReportedGraphs(readGraph(context), reports, state.resources)
  const standIns = reports.map((report) => ({ step: report.step, function: report.function }))
  const common = { events, context, graph, states, calls, connections, standIns }
  if (fatal) {
    const failed = withFailure(xr, fatal, conditions, legacy)
    return { ...common, xr: failed, desired: new Map(), unready: [], connectionDetails: new Map(), fatal }
  }

  const desired = new Map<string, KubeObject>()
  for (const [key, { resource }] of sortedByKey(state.resources)) {
    const written = lazy(resource).toJSON()
    const object =
      composer?.body(key, written, reports.at(-1)?.skipped) ?? withHostMetadata(key, written, xr, live.get(key))
    checkIdentity(key, host.lenient ? { ...object, metadata: { name: 'any' } } : object)
    desired.set(key, object)
    const { namespace } = metadataOf(written)
    if (namespace && namespace !== object.metadata.namespace && !observed.has(key)) {
      const message = `cannot create composed resource "${key}" in namespace "${namespace}", using XR namespace "${object.metadata.namespace}" instead`
      events.push({ type: 'Warning', reason: 'NamespaceOverridden', message })
    }
  }

  events.push(...(composer?.warnings(desired) ?? []))

  const unready = [...desired.keys()].filter((key) => state.resources.get(key)?.ready !== Ready.TRUE)
  const override = state.composite?.ready ? state.composite.ready === Ready.TRUE : undefined
  // The status is applied whole, but conditions that the XR already has win over those written into it.
  const { claimConditionTypes } = objectAt(xr, 'status')
  const status = {
    ...(claimConditionTypes && { claimConditionTypes }),
    ...lazy(state.composite?.resource).structAt('status')?.toJSON(),
  }
  // Only Resources mode can write more of the XR than its status, or apply some resources and fail on others.
  const { composite: patched, unsynced } = reports.at(-1) ?? {}
  const referring = withReferences({ ...xr, ...patched }, desired)
  const updated = withConditions({ ...referring, status }, conditionsOf(xr))
  const after = withConditions(withFunctionConditions(updated, conditions, legacy), [
    hostCondition(xr, syncedCondition(unsynced)),
    hostCondition(xr, readyCondition(unready, override)),
  ])
  const connectionDetails = state.composite?.connectionDetails ?? new Map()
  const asV1 = composer && { isPatch: true, surplus: composer.surplus(desired) }
  return { ...common, ...asV1, xr: after, desired, unready, connectionDetails }
}

function sortedReferences(xr: KubeObject, resources: readonly KubeObject[]): JsonObject[] {
  const order = ({ apiVersion, kind, metadata }: KubeObject) =>
    apiVersion + kind + metadata.name + (metadata.namespace ?? '')
  return resources
    .toSorted((a, b) => compare(order(a), order(b)))
    .map(keyOf)
    .map(({ namespace, ...reference }) => ({ ...reference, ...(namespace && !xr.metadata.namespace && { namespace }) }))
}
