import type { ClusterReader } from '@crossweave/kubernetes'
import { apiGroup, controllerOf, hasLabels, type KubeObject, keyOf } from '@crossweave/resource'
import { kubeObjectOf, required } from '../files/expect.ts'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import { Catalog, namedFor, selectedLabels } from '../host/catalog.ts'
import type { Inputs, Surroundings } from '../host/scene.ts'
import { objectAt, sortedByKey, textAt } from '../json.ts'
import { fromCluster, referencesOf } from '../live/composed.ts'
import { Snapshot } from '../live/snapshot.ts'
import { Sources } from '../live/sources.ts'
import { type Exemption, exemptionOf, nameOf } from '../live/standing.ts'
import { readDefinition, typeComposedBy } from '../live.ts'
import { type Group, groupEqual } from './groups.ts'
import type { Diff } from './model.ts'
import { diffTree } from './tree.ts'
import { gapIn, hasChanges } from './verdict.ts'

/** Enough to keep the script's workers and the API server busy while this process compares. */
const XRS_AT_ONCE = 4

export interface AllInputs extends Omit<Surroundings, 'cluster'>, Pick<Inputs, 'composition' | 'xrd'> {
  cluster?: ClusterReader
  /** The XRs and their resources, in place of the cluster's. */
  observed?: readonly Manifest[]
  onProgress?(text: string): void
}

export type XrResult = {
  /** As `[namespace/]name`. */
  name: string
  /** Its claim, as `namespace/name`. */
  claim?: string
  /** The XR that composes it, by kind and name. */
  parent?: string
} & (
  | { outcome: 'changed' | 'unchanged'; diff: Diff }
  | ({ outcome: 'skipped' } & Exemption)
  | { outcome: 'failed'; message: string }
  /** It is nested in another XR of this Composition, and is in that one's diff. */
  | { outcome: 'nested' }
)

export interface AllDiff {
  composition: string
  kind: string
  /** Sorted by name. */
  xrs: XrResult[]
  /** Of the XRs that change. */
  groups: Group[]
}

/** What a Composition would do to every live XR that uses it. One that fails is reported, and stops no other. */
export async function diffAll({ cluster, observed, onProgress = () => {}, ...inputs }: AllInputs): Promise<AllDiff> {
  const { composition } = inputs
  const [type, name] = [typeComposedBy(composition), required(composition, ['metadata', 'name'], 'text')]
  const xrd = inputs.xrd ?? (cluster && (await readDefinition(cluster, type)))
  onProgress(`listing every ${type.kind}`)
  const isOfKind = ({ value }: Manifest) =>
    value.kind === type.kind && apiGroup(String(value.apiVersion)) === apiGroup(type.apiVersion)
  const listed = observed ? observed.filter(isOfKind) : ((await cluster?.list(type)) ?? []).map(fromCluster)
  if (observed && listed.length === 0)
    throw new InputError(`the observed resources hold no ${type.kind}: with --all, give the XRs among them`)
  const xrs = sortedByKey(
    listed
      .map((manifest) => ({ manifest, xr: kubeObjectOf(manifest) }))
      .filter(({ xr }) => uses(xr, composition, xrd))
      .map((each) => [nameOf(keyOf(each.xr)), each] as const),
  )

  const results = new Map<string, XrResult>()
  for (const [id, { xr }] of xrs) {
    const exemption = exemptionOf(xr, composition.value)
    if (exemption) results.set(id, { ...identify(xr), outcome: 'skipped', ...exemption })
  }
  const pending = () => [...xrs].filter(([id]) => !results.has(id))
  const snapshot = cluster && new Snapshot(cluster)
  const references = observed ? [] : pending().flatMap(([, { xr }]) => referencesOf(xr))
  await snapshot?.load(references, (count) => onProgress(`read ${count} of ${references.length} resources`))
  const [catalog, sources] = [
    new Catalog([...(inputs.included ?? []), composition]),
    new Sources(observed ?? [], snapshot),
  ]

  async function compareOne(manifest: Manifest, xr: KubeObject): Promise<XrResult> {
    try {
      const own = await sources.observedOf(xr)
      if (!own) throw new Error('its resources are not among the observed ones')
      const nested: KubeObject[] = []
      const tree = { catalog, sources, onNested: (child: KubeObject) => nested.push(child) }
      const { diff } = await diffTree({ ...inputs, xr: manifest, xrd, observed: own, cluster: snapshot }, tree)
      const gap = gapIn(diff)
      if (gap) throw new Error(gap)
      for (const child of nested.filter(({ kind }) => kind === type.kind)) {
        const id = nameOf(keyOf(child))
        if (xrs.has(id) && !results.has(id)) results.set(id, { ...identify(child), outcome: 'nested' })
      }
      return { ...identify(xr), outcome: hasChanges(diff) ? 'changed' : 'unchanged', diff }
    } catch (error) {
      return { ...identify(xr), outcome: 'failed', message: error instanceof Error ? error.message : String(error) }
    }
  }

  // A parent goes first, so that its nested XRs are compared with the spec that it would give them.
  for (let left = pending(); left.length > 0; left = pending()) {
    const uids = new Set(left.map(([, { xr }]) => xr.metadata.uid))
    const roots = left.filter(([, { xr }]) => !controllerOf(xr) || !uids.has(controllerOf(xr)?.uid))
    const queue = (roots.length > 0 ? roots : left).values()
    const work = async () => {
      for (const [id, { manifest, xr }] of queue) {
        results.set(id, await compareOne(manifest, xr))
        onProgress(`compared ${results.size} of ${xrs.size} XRs`)
      }
    }
    await Promise.all(Array.from({ length: XRS_AT_ONCE }, work))
  }

  const sorted = [...sortedByKey(results).values()]
  const changed = new Map(
    sorted.flatMap((each) => (each.outcome === 'changed' ? [[each.name, each.diff] as const] : [])),
  )
  return { composition: name, kind: type.kind, xrs: sorted, groups: groupEqual(changed) }
}

/** Crossplane records its choice on an XR. One that has none yet counts if this Composition could be chosen. */
export function uses(xr: KubeObject, composition: Manifest, xrd: Manifest | undefined): boolean {
  const named = namedFor(xr, xrd)
  return named
    ? named.name === textAt(composition.value, 'metadata.name')
    : hasLabels(composition.value, selectedLabels(xr))
}

function identify(xr: KubeObject): Pick<XrResult, 'name' | 'claim' | 'parent'> {
  const [claim, parent] = [nameOf(objectAt(xr, 'spec.claimRef')), controllerOf(xr)]
  return {
    name: nameOf(keyOf(xr)),
    ...(claim && { claim }),
    ...(parent && { parent: `${parent.kind} ${parent.name}` }),
  }
}
