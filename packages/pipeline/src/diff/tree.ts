import { type KubeObject, keyOf, metadataOf } from '@crossweave/resource'
import { kubeObjectOf } from '../files/expect.ts'
import { manifestOf } from '../files/manifest.ts'
import { type Catalog, describeRivals } from '../host/catalog.ts'
import type { StatusCondition } from '../host/conditions.ts'
import { isXr } from '../host/machinery.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { Inputs } from '../host/scene.ts'
import { identityOf } from '../host/store.ts'
import { sortedByKey } from '../json.ts'
import { Keys } from '../keys.ts'
import { boundTo, referencesOf } from '../live/composed.ts'
import type { Sources } from '../live/sources.ts'
import { describeObject, exemptionOf } from '../live/standing.ts'
import { changesTo } from './fields.ts'
import { appliedChild, handedDown, NOTHING_HANDED, type Report, reportOf, together, withReports } from './flow.ts'
import type { Diff } from './model.ts'
import { deletionOf } from './nested-deletion.ts'
import { type Handed, Preview } from './preview.ts'
import { changesComposite } from './verdict.ts'
import { warning } from './warnings.ts'

const MAX_DEPTH = 64
/** How often a change may pass up from nested XRs and down again. */
const MAX_EXCHANGES = 10

export interface Tree {
  catalog: Catalog
  sources: Sources
  /** Told of each live nested XR that is compared. */
  onNested?(xr: KubeObject): void
}

export interface Outcome {
  diff: Diff
  preview: Preview
  /** The XR's Ready condition once new resources are up. */
  eventually: StatusCondition | undefined
}

/** A nested XR that was compared, or the reason why it was not. */
type Child = { outcome?: Outcome; notes: string[]; missing?: string[] }

/** Each level would otherwise put its key before the message. */
class TooDeepError extends PipelineError {}

/** Compares an XR and its nested XRs. */
export async function diffTree(inputs: Inputs, tree: Tree, handed = NOTHING_HANDED, depth = 0): Promise<Outcome> {
  const { preview, children, dropped, isSettled } = await exchange(inputs, tree, handed, depth)
  const { diff, eventually } = await preview.finish(dropped)
  if (!isSettled) diff.events.push(warning('Unsettled', 'the XR and its nested XRs keep changing each other'))

  const keys = new Keys(preview.live, preview.reconciled.desired)
  const nested = new Map<string, Diff>()
  for (const [under, { outcome, notes, missing }] of children) {
    if (missing) diff.missing = [...(diff.missing ?? []), ...missing]
    diff.notes.push(...notes)
    if (outcome) nested.set(keys.nameOf(under), outcome.diff)
  }
  const going = new Set(diff.deleted.filter(({ when }) => when !== 'abandoned').map(({ key }) => key))
  const changingLater = new Set(diff.changed.filter(({ later }) => later?.some(isInSpec)).map(({ key }) => key))
  for (const [under, object] of preview.live) {
    const key = keys.nameOf(under)
    if (going.has(key) && isXr(object)) nested.set(key, await deletionOf(object, tree.sources))
    if (changingLater.has(key) && isXr(object)) {
      diff.notes.push(
        ...skipped(object, key, 'its spec changes in a later reconcile, to values that are not known yet').notes,
      )
    }
  }
  return { diff: { ...diff, children: Object.fromEntries(sortedByKey(nested)) }, preview, eventually }
}

function isInSpec(path: string): boolean {
  return path.startsWith('spec')
}

/**
 * Reconciles an XR again for as long as what its nested XRs would report changes: first as they are in their next
 * reconcile, and then as they end up.
 */
async function exchange(inputs: Inputs, tree: Tree, handed: Handed, depth: number) {
  // A nested XR that gets the same spec again need not be compared again.
  const known = new Map<string, Child>()
  const childrenOf = async (parent: Preview) => {
    const children = new Map<string, Child>()
    for (const [under, desired] of parent.reconciled.desired) {
      const id = tree.catalog.composes(desired) ? JSON.stringify(desired) : undefined
      const child = (id && known.get(id)) || (await diffChild(inputs, tree, parent, under, depth))
      if (id && child) known.set(id, child)
      if (child) children.set(under, child)
    }
    return children
  }

  let preview = await Preview.of(inputs, handed)
  let children = await childrenOf(preview)
  // A real parent sees each state in turn, and what it drops for a moment is deleted all the same.
  const dropped = new Set<string>()
  let lastSaid = saidIn([])
  let count = 0
  for (const isAtEnd of [false, true]) {
    for (; count < MAX_EXCHANGES; count++) {
      const reports = await reportsOf(preview, children, isAtEnd)
      if (saidIn(reports) === lastSaid) break
      lastSaid = saidIn(reports)
      for (const under of preview.live.keys()) if (!preview.reconciled.desired.has(under)) dropped.add(under)
      preview = await Preview.of(withReports(inputs, reports), together(handed, ...reports.map((each) => each.handed)))
      children = await childrenOf(preview)
    }
  }
  return { preview, children, dropped, isSettled: count < MAX_EXCHANGES }
}

function saidIn(reports: readonly Report[]): string {
  return JSON.stringify(reports.map(({ status, secret }) => [status, secret]))
}

/** Of the live nested XRs that would report something else than they do. */
async function reportsOf(parent: Preview, children: Map<string, Child>, isAtEnd: boolean): Promise<Report[]> {
  const reports: Report[] = []
  for (const [under, { outcome }] of children) {
    const live = parent.live.get(under)
    if (!live || !outcome || !changesComposite(outcome.diff)) continue
    reports.push(await reportOf(under, live, outcome.preview, isAtEnd ? outcome.eventually : undefined))
  }
  return reports
}

async function diffChild(
  inputs: Inputs,
  tree: Tree,
  parent: Preview,
  under: string,
  depth: number,
): Promise<Child | undefined> {
  const desired = parent.reconciled.desired.get(under) as KubeObject
  if (!tree.catalog.composes(desired)) {
    const live = parent.live.get(under)
    const isChanged = live?.spec && changesTo(live, desired, parent.reconciled.isPatch).length > 0 && isXr(live)
    return isChanged ? skipped(desired, under, 'give its Composition with --include') : undefined
  }
  // As it was given, and not as the parent has come to see it.
  const given = inputs.observed?.find(
    ({ value }) => metadataOf(value).name && identityOf(keyOf(value)) === identityOf(keyOf(desired)),
  )
  const live = given && kubeObjectOf(given)
  const xr = appliedChild(live, desired, parent.reconciled.isPatch)
  const selection = tree.catalog.select(xr)
  if (!selection || 'problem' in selection) return skipped(xr, under, selection?.problem ?? 'it has no Composition')
  const exemption = exemptionOf(xr, selection.composition.value)
  if (exemption) return skipped(xr, under, exemption.message)
  const observed = live ? await tree.sources.observedOf(live) : []
  if (!observed) {
    const bound = boundTo(live ?? xr)
    const missing = (bound ? [bound] : referencesOf(live ?? xr)).map(describeObject)
    return { ...skipped(xr, under, 'add its resources to the observed ones'), missing }
  }
  const name = describeObject(keyOf(xr))
  if (depth === MAX_DEPTH)
    throw new TooDeepError(`XRs nest more than ${MAX_DEPTH} deep: ${xr.kind} may compose itself without end`)

  if (live) tree.onNested?.(live)
  const xrd = tree.catalog.definitionOf(xr) ?? (await tree.sources.definitionOf(xr))
  const legacy =
    !xr.metadata.namespace &&
    !Object.hasOwn(Object(parent.xr.spec), 'crossplane') &&
    !Object.hasOwn(Object(xr.spec), 'crossplane')
  const childInputs = { ...inputs, xr: manifestOf(xr, name), composition: selection.composition, xrd, observed, legacy }
  try {
    const outcome = await diffTree(childInputs, tree, await handedDown(parent, under), depth + 1)
    return { outcome, notes: selection.rivals.length > 0 ? [`for ${name}, ${describeRivals(selection)}`] : [] }
  } catch (error) {
    if (!(error instanceof PipelineError) || error instanceof TooDeepError) throw error
    throw new PipelineError(`in the nested XR ${under}: ${error.message}`, error.step)
  }
}

function skipped(xr: KubeObject, key: string, reason: string): Child {
  return {
    notes: [`what follows in the nested ${xr.kind} "${key}" is not shown: ${reason}`],
  }
}
