import type { ClusterReader, KindInfo } from '@crossweave/kubernetes'
import { ApiError, apiGroup, controllerOf, ignoreNotFound, type KubeObject, keyOf } from '@crossweave/resource'
import { InputError } from '../files/input-error.ts'
import { isBoundTo } from '../host/claim.ts'
import { isXr } from '../host/machinery.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL, COMPOSITE_LABEL } from '../host/naming.ts'
import { boundTo, ifReadable } from '../live/composed.ts'
import { describeObject, nameOf } from '../live/standing.ts'

const NAME = /^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$/

export interface Wanted {
  /** As kubectl takes it: a kind, a plural or a short name, with its group after a dot or without. */
  kind?: string
  namespace?: string
  name: string
}

/** The kinds of a cluster, each in its preferred version. */
export class Kinds {
  private constructor(readonly all: readonly KindInfo[]) {}

  static async of(cluster: ClusterReader): Promise<Kinds> {
    const served = (await cluster.kinds()).toReversed()
    return new Kinds([...new Map(served.map((info) => [`${info.kind}.${apiGroup(info.apiVersion)}`, info])).values()])
  }

  get custom(): KindInfo[] {
    return this.all.filter(
      ({ apiVersion }) => /\./.test(apiGroup(apiVersion)) && !/\.k8s\.io$/.test(apiGroup(apiVersion)),
    )
  }

  named(text: string): KindInfo[] {
    const [, name = '', group] = /^([^.]*)(?:\.(.+))?$/.exec(text.toLowerCase()) ?? []
    return this.all.filter(
      ({ apiVersion, kind, plural, shortNames = [] }) =>
        [kind.toLowerCase(), plural, ...shortNames].includes(name) &&
        (group ?? apiGroup(apiVersion)) === apiGroup(apiVersion),
    )
  }

  /** Crossplane puts the kinds of XRs and claims in categories. Without those, an object's fields tell. */
  roleOf(object: KubeObject): 'composite' | 'claim' | undefined {
    const categories = this.named(`${object.kind}.${apiGroup(object.apiVersion)}`)[0]?.categories ?? []
    if (categories.includes('composite')) return 'composite'
    if (categories.includes('claim') || boundTo(object)) return 'claim'
    return isXr(object) ? 'composite' : undefined
  }
}

/** What `[kind/][namespace/]name` may mean. With two parts, the first may be a namespace or a kind. */
export function readingsOf(text: string, namespace: string | undefined, kinds: Kinds): Wanted[] {
  const parts = text.split('/')
  const [name = '', second, third] = parts.toReversed()
  const readings: Wanted[] = []
  if (second === undefined) readings.push({ name, namespace })
  else if (third !== undefined) readings.push({ kind: third, namespace: second, name })
  else {
    const mayBeNamespace = !namespace && NAME.test(second)
    if (!mayBeNamespace || kinds.named(second).length > 0) readings.push({ kind: second, namespace, name })
    if (mayBeNamespace) readings.push({ namespace: second, name })
  }
  if (parts.length > 3 || readings.some((each) => !NAME.test(each.name) || !NAME.test(each.namespace ?? 'default'))) {
    throw new InputError(`"${text}" is neither a file nor a [kind/][namespace/]name`)
  }
  const unknown = readings.find(({ kind }) => kind !== undefined && kinds.named(kind).length === 0)
  if (unknown) throw new InputError(`the cluster serves no kind "${unknown.kind}"`)
  return readings
}

/** The one XR or claim that is meant, if it exists. */
export async function findSubject(
  cluster: ClusterReader,
  kinds: Kinds,
  readings: readonly Wanted[],
): Promise<KubeObject | undefined> {
  const refusals: ApiError[] = []
  const read = async ({ apiVersion, kind }: KindInfo, { kind: named, namespace = cluster.namespace, name }: Wanted) => {
    try {
      const object = await ignoreNotFound(cluster.get({ apiVersion, kind, name, namespace }))
      return object && (named || kinds.roleOf(object)) ? [object] : []
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 403)) throw error
      if (named || isCategorised(kinds.named(kind)[0])) refusals.push(error)
      return []
    }
  }
  const search = async (among: readonly KindInfo[]) => {
    const candidates = ({ kind, namespace }: Wanted) =>
      kind ? kinds.named(kind) : among.filter(({ namespaced }) => namespaced || !namespace)
    const found = await Promise.all(readings.flatMap((wanted) => candidates(wanted).map((info) => read(info, wanted))))
    return [...new Map(found.flat().map((object) => [object.metadata.uid, object])).values()]
  }
  const likely = await search(kinds.custom.filter(isCategorised))
  const found = likely.length > 0 ? likely : await search(kinds.custom.filter(({ categories }) => !categories))
  // A claim leads to its XR, and a parent to a nested XR of the same name.
  const isReached = (xr: KubeObject) =>
    found.some((other) => isBoundTo(xr, other) || controllerOf(xr)?.uid === other.metadata.uid)
  const distinct = found.filter((object) => !isReached(object))
  if (distinct.length > 1) {
    const names = distinct.map(
      (object) => `${object.kind.toLowerCase()}.${apiGroup(object.apiVersion)}/${nameOf(keyOf(object))}`,
    )
    throw new InputError(`several objects have that name; give one of ${names.sort().join(', ')}`)
  }
  if (distinct.length === 0 && refusals[0])
    throw new InputError(`found none of that name among what you may read: ${refusals[0].message}`)
  return distinct[0]
}

/** What an XR or a claim that is gone has left behind. Deleted in the background, it does not wait for its resources. */
export async function findLeftovers(
  cluster: ClusterReader,
  kinds: Kinds,
  readings: readonly Wanted[],
): Promise<KubeObject[]> {
  const { name, namespace } = readings.at(-1) as Wanted
  if (name.length > 63) return []
  const home = namespace ?? cluster.namespace
  const labelled = async (matchLabels: Record<string, string>) => {
    const lists = kinds.custom.map(({ apiVersion, kind }) =>
      ifReadable(cluster.list({ apiVersion, kind, matchLabels })).catch(() => []),
    )
    return (await Promise.all(lists)).flatMap((list) => list ?? [])
  }
  const ofXr = (await labelled({ [COMPOSITE_LABEL]: name })).filter(
    ({ metadata }) => !namespace || metadata.namespace === namespace,
  )
  const all = ofXr.length > 0 ? ofXr : await labelled({ [CLAIM_NAME_LABEL]: name, [CLAIM_NAMESPACE_LABEL]: home })
  const uids = new Set(all.map(({ metadata }) => metadata.uid))
  const tops = all.filter((object) => !uids.has(controllerOf(object)?.uid))
  // The label names no kind or namespace, so it may be that of another XR, which is alive.
  const isOrphan = async (object: KubeObject) => {
    const owner = controllerOf(object)
    if (!owner) return true
    const live = await ifReadable(cluster.get({ ...owner, namespace: object.metadata.namespace ?? home }))
    return live?.metadata.uid !== owner.uid
  }
  const orphans = await Promise.all(tops.map(isOrphan))
  return tops.filter((_, index) => orphans[index])
}

export function describeWanted({ kind, ...name }: Wanted): string {
  return describeObject({ kind: kind ?? 'XR or claim', ...name })
}

function isCategorised(info: KindInfo | undefined): boolean {
  return info?.categories?.some((category) => category === 'composite' || category === 'claim') ?? false
}
