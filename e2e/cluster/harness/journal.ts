import { isDeepStrictEqual } from 'node:util'
import { controllerOf } from '@crossweave/resource'
import { onTestFinished } from 'vitest'
import { eventually } from '../../support/eventually.ts'
import { conditionOf, isTrue, kube } from './cluster.ts'

export const keyOf = (object) => object.metadata.annotations?.['crossplane.io/composition-resource-name']
export const isUsage = (object) => /^(Cluster)?Usage$/.test(object.kind)

/** Crossplane polls some things only once a minute, and the machine may be busy. */
const PATIENCE_MS = 300_000

const changes = []
const watches = new Map()
const note = ({ type, object }) => changes.push({ type, object, revision: Number(object.metadata.resourceVersion) })

/** Records every change to objects of these kinds from now on. */
export async function record(types: { apiVersion: string; kind: string }[]): Promise<void> {
  for (const type of types) {
    const id = `${type.apiVersion} ${type.kind}`
    if (!watches.has(id)) watches.set(id, kube.watch(type, note))
    await watches.get(id)
  }
}

/** Records a kind only while a test runs, because a watch does not survive a change to the kind's CRD. */
export async function recordDuringTest(type: { apiVersion: string; kind: string }): Promise<void> {
  const finished = new AbortController()
  onTestFinished(() => finished.abort())
  await kube.watch(type, note, finished.signal)
}

const MOMENTS = {
  created: () => true,
  reported: ({ object }) => Object.keys(object.status ?? {}).length > 0,
  ready: ({ object }) => isTrue(object, 'Ready'),
  terminating: ({ type, object }) => type === 'DELETED' || object.metadata.deletionTimestamp,
  gone: ({ type }) => type === 'DELETED',
}

/** What happened to one XR and its resources. Time is etcd's revision, which orders the changes to all kinds. */
export class Journal {
  readonly #uid: string

  constructor(xr) {
    this.#uid = xr.metadata.uid
  }

  changes(since = 0) {
    const isOurs = (object) => object.metadata.uid === this.#uid || controllerOf(object)?.uid === this.#uid
    // The garbage collector takes the XR off the owners of a Usage that has another.
    const uids = new Set(changes.filter(({ object }) => isOurs(object)).map(({ object }) => object.metadata.uid))
    return changes
      .filter(({ object, revision }) => revision > since && uids.has(object.metadata.uid))
      .sort((a, b) => a.revision - b.revision)
  }

  now(): number {
    return this.changes().at(-1)?.revision ?? 0
  }

  /** Each state that the XR has been in. */
  xrStates(since = 0) {
    return this.changes(since).flatMap(({ object }) => (object.metadata.uid === this.#uid ? [object] : []))
  }

  /** What the XR controls that exists, Usages included. */
  objects() {
    const last = new Map(this.changes().map((change) => [change.object.metadata.uid, change]))
    const objects = [...last.values()].filter(({ type }) => type !== 'DELETED').map(({ object }) => object)
    return objects.filter(({ metadata }) => metadata.uid !== this.#uid)
  }

  /** The same, by key. */
  live() {
    return Object.fromEntries(this.objects().map((each) => [keyOf(each), each]))
  }

  /** When a resource, or the XR, first reached a moment. Throws if it has not. */
  when(key: string | undefined, moment: keyof typeof MOMENTS, since = 0): number {
    const change = this.changes(since).find((each) => keyOf(each.object) === key && MOMENTS[moment](each))
    if (!change) throw new Error(`${key ?? 'the XR'} was never ${moment}`)
    return change.revision
  }

  /** Waits for a check to pass. A failure also shows the XR's conditions, which usually say why. */
  async until<T>(check: () => T | Promise<T>): Promise<T> {
    return eventually(check, PATIENCE_MS).catch((error) => {
      error.message += `\nThe XR's conditions: ${JSON.stringify(this.xrStates().at(-1)?.status?.conditions, null, 1)}`
      throw error
    })
  }

  /** Waits until the XR is Ready and Synced. */
  async untilReady() {
    return this.until(() => {
      const xr = this.xrStates().at(-1)
      if (!isTrue(xr, 'Ready') || !isTrue(xr, 'Synced')) throw new Error('the XR is not Ready')
      return xr
    })
  }

  /** The errors that the XR has shown as not Synced. */
  failedReconciles(since = 0): string[] {
    const conditions = this.xrStates(since).map((xr) => conditionOf(xr, 'Synced'))
    // Crossplane applies the conditions that it has cached along with the status, which can bring an earlier failure back.
    const earlier = this.xrStates()
      .slice(0, -conditions.length)
      .map((xr) => conditionOf(xr, 'Synced'))
    const isNew = (synced) => !earlier.some((other) => isDeepStrictEqual(other, synced))
    return conditions.flatMap((synced) => (synced?.status === 'False' && isNew(synced) ? [synced.message] : []))
  }

  /** The edges, as `[by, of]`, whose used end began to go before its dependent was gone. */
  deletedOutOfOrder(edges: string[][]): string[][] {
    return edges.filter(([by, of]) => this.when(of, 'terminating') < this.when(by, 'gone'))
  }
}

/** Stands for the XR where a resource's key is expected. */
export const XR = undefined

/** Who uses whom, by key, according to the Usages among these resources. */
export function usedPairs(resources): string[] {
  const keyAt = ({ kind, resourceRef: { name } }) =>
    Object.keys(resources).find((key) => resources[key].kind === kind && resources[key].metadata.name === name) ??
    `${kind} ${name}`
  return Object.values(resources)
    .filter(isUsage)
    .map(({ spec }) => `${keyAt(spec.by)} uses ${keyAt(spec.of)}`)
    .sort()
}
