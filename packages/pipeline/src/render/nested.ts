import { type KubeObject, keyOf } from '@crossweave/resource'
import { annotatedKey } from '../host/association.ts'
import { claimAfter } from '../host/claim.ts'
import { connectionOf, published } from '../host/connection.ts'
import { createHost } from '../host/create-host.ts'
import { MACHINERY } from '../host/machinery.ts'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { type Lineage, Nesting } from '../host/nesting.ts'
import { isPaused, PAUSED } from '../host/paused.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import { type Observed, type Reconciled, reconcile } from '../host/reconcile.ts'
import type { Host } from '../host/run-step.ts'
import { type Inputs, type Scene, setScene } from '../host/scene.ts'
import { identityOf, Store } from '../host/store.ts'
import { merge, objectAt, without } from '../json.ts'
import { patchedByComposer } from '../simulate/server-side-apply.ts'

/** One XR's reconcile, with what it composes. A nested XR among that has the status that its own reconcile gave it. */
interface Level {
  path: string
  reconciled: Reconciled
  resources: KubeObject[]
}

interface Run {
  host: Host
  store: Store
  nesting: Nesting
  context: Inputs['context']
  warnings: Set<string>
  /** What each nested XR that exists reports, by identity. */
  reports: Map<string, Observed>
}

/** Reconciles an XR, and then each XR that it composes, as it is now desired. A fatal result is thrown. */
export async function reconcileAll(inputs: Inputs, scene: Scene) {
  const store = new Store([scene.xr, ...scene.observed.values(), ...scene.others])
  const host = createHost(inputs, store)
  const run: Run = {
    host,
    store,
    nesting: new Nesting(inputs),
    context: inputs.context,
    warnings: new Set(),
    reports: new Map(),
  }
  if (isPaused(scene.xr)) run.warnings.add(`the XR is paused: ${PAUSED.message}`)
  const [top, ...below] = await levels(run, scene, { path: '', composition: inputs.composition, xr: scene.xr })
  return { ...top, below, warnings: [...run.warnings] }
}

async function levels(run: Run, scene: Scene, lineage: Lineage): Promise<[Level, ...Level[]]> {
  const reconciled = await reconcileOnce(run, scene, lineage)
  const level: Level = { path: lineage.path, reconciled, resources: [] }
  const below: Level[] = []
  const apply = reconciled.isPatch ? patchedByComposer : appliedTo
  for (const [key, desired] of reconciled.desired) {
    const live = scene.observed.get(key)
    const isLive = live && identityOf(keyOf(live)) === identityOf(keyOf(desired))
    const child = await enter(run, key, isLive ? apply(live, desired) : desired, scene, lineage)
    const nested = child && (await levels(run, child.scene, child.lineage))
    // Output has no other way to tell the key of an unnamed entry.
    const shown =
      annotatedKey(desired) === key
        ? desired
        : (merge(desired, { metadata: { annotations: { [KEY_ANNOTATION]: key } } }) as KubeObject)
    level.resources.push(nested ? { ...shown, status: statusOf(child.scene, nested[0].reconciled) } : shown)
    below.push(...(nested ?? []))
  }
  return [level, ...below]
}

async function reconcileOnce(run: Run, scene: Scene, lineage: Lineage): Promise<Reconciled> {
  const observed = new Map<string, Observed>()
  for (const [key, resource] of scene.observed) observed.set(key, await report(run, key, resource, scene, lineage))
  try {
    const reconciled = await reconcile(run.host, { ...scene, context: run.context }, scene.xr, observed)
    if (reconciled.fatal) throw reconciled.fatal
    return reconciled
  } catch (error) {
    if (!lineage.path || !(error instanceof PipelineError)) throw error
    throw new PipelineError(`in ${lineage.path}: ${error.message}`, error.step)
  }
}

/** A resource as its XR observes it. A nested XR reports what its Composition makes of the resources that it has. */
async function report(run: Run, key: string, resource: KubeObject, parent: Scene, above: Lineage): Promise<Observed> {
  const known = run.reports.get(identityOf(keyOf(resource)))
  if (known) return known
  const given = { resource, connectionDetails: await connectionOf(resource, run.host.reader) }
  const child = await enter(run, key, resource, parent, above)
  if (!child || child.scene.observed.size === 0) return given
  const { scene, lineage } = child
  const reconciled = await reconcileOnce(run, scene, lineage)
  const publishes =
    scene.legacy &&
    [scene.xr, scene.claim ?? scene.xr].every((each) => objectAt(each, 'spec.writeConnectionSecretToRef').name)
  const spec = scene.claim ? resource.spec : reconciled.xr.spec
  const reported = {
    resource: { ...resource, ...(spec && { spec }), status: statusOf(scene, reconciled) },
    connectionDetails: new Map([...given.connectionDetails, ...(publishes ? published(reconciled, scene) : [])]),
  }
  run.reports.set(identityOf(keyOf(resource)), reported)
  return reported
}

async function enter(
  { nesting, store, warnings }: Run,
  key: string,
  object: KubeObject,
  parent: Scene,
  above: Lineage,
) {
  const path = above.path ? `${above.path}/${key}` : key
  const nested = nesting.resolve(object, path, parent)
  if (!nested) return undefined
  if (isPaused(object)) return void warnings.add(`${path} is paused: ${PAUSED.message}`)
  if ('problem' in nested) return void warnings.add(`${path} has no Composition: ${nested.problem}`)
  if (nested.warning) warnings.add(`${path}: ${nested.warning}`)
  const { uid } = store.peek(keyOf(object))?.metadata ?? {}
  const observed = uid ? await nesting.existing(merge(object, { metadata: { uid } }) as KubeObject, store) : []
  if (!observed) return undefined
  const scene = setScene({ ...nested.inputs, observed }, { asApplied: true })
  const lineage = { path, composition: nested.inputs.composition, xr: scene.xr, parent: above }
  nesting.checkEnds(lineage)
  return { scene, lineage }
}

/** The parent decides the spec, but for the fields that Crossplane keeps there. */
function appliedTo(live: KubeObject, desired: KubeObject): KubeObject {
  const own = Object.entries(objectAt(live, 'spec')).filter(([field]) => [...MACHINERY, 'resourceRef'].includes(field))
  return merge({ ...live, spec: Object.fromEntries(own) }, without(desired, 'status')) as KubeObject
}

function statusOf({ claim }: Scene, { xr }: Reconciled) {
  return objectAt(claim ? claimAfter(claim, xr) : xr, 'status')
}
