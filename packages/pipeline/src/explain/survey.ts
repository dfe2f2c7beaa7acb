import { isUsage } from '@crossweave/graph'
import type { ClusterReader } from '@crossweave/kubernetes'
import { LazyStruct } from '@crossweave/proto'
import { ApiError, compare, isReady, type KubeObject, keyOf, type ObjectKey } from '@crossweave/resource'
import { KEY_ANNOTATION } from '../host/naming.ts'
import { textAt } from '../json.ts'
import { Keys } from '../keys.ts'
import { belongsTo, boundTo, ifReadable, referencesOf } from '../live/composed.ts'
import { usagesOf } from '../simulate/usages.ts'
import type { Kinds } from './find.ts'
import type { Cause, Reason, State } from './model.ts'

const MAX_EVENTS = 3

/** An object with all that is below it, as far as it could be read. */
export interface Node {
  at: ObjectKey
  /** The script's key. */
  key?: string
  path: string[]
  state: State
  object?: KubeObject
  role?: 'composite' | 'claim'
  note?: string
  children: Node[]
  /** Keys that are not created yet, with what each waits for. */
  held: Map<string, string>
}

/** Reads a cluster for one explanation, and gathers its causes. */
export class Survey {
  readonly causes: Cause[] = []
  /** All that was read, by uid. */
  readonly nodes = new Map<string, Node>()
  #usages: Promise<(KubeObject[] | undefined)[]> | undefined

  constructor(
    readonly cluster: ClusterReader,
    readonly kinds: Kinds,
  ) {}

  blame(node: Node, reason: Reason, summary: string, more: Partial<Cause> = {}): void {
    this.causes.push({ reason, object: node.at, path: node.path, summary, holdsUp: [], blocking: true, ...more })
  }

  async load(object: KubeObject, path: string[], key?: string): Promise<Node> {
    const state = object.metadata.deletionTimestamp
      ? 'Deleting'
      : isReady(LazyStruct.from(object))
        ? 'Ready'
        : 'NotReady'
    const node: Node = {
      at: keyOf(object),
      key,
      path,
      state,
      object,
      role: this.kinds.roleOf(object),
      children: [],
      held: new Map(),
    }
    const uid = object.metadata.uid ?? ''
    // References that someone has edited may lead in a circle.
    if (this.nodes.has(uid)) return node
    this.nodes.set(uid, node)
    const claimed = boundTo(object)
    if (node.role === 'composite') {
      const found = await Promise.all(referencesOf(object).map((at) => this.read(at)))
      node.children = await this.loadAll(
        found.filter((each) => !each.object || belongsTo(each.object, object)),
        path,
      )
    } else if (node.role === 'claim' && claimed) {
      const bound = await this.read(claimed)
      node.children = [bound.object ? await this.load(bound.object, path) : { ...bound, path }]
    }
    return node
  }

  /** The resources of one XR, sorted by key. */
  async loadAll(found: readonly (Pick<Node, 'object'> & Partial<Node>)[], path: string[]): Promise<Node[]> {
    const under = (object: KubeObject) => object.metadata.annotations?.[KEY_ANNOTATION]
    const keys = new Keys(
      found.flatMap(({ object }) => (object && under(object) ? [[under(object) as string, object] as const] : [])),
    )
    const nodes = found.map((each) => {
      if (!each.object) return { ...(each as Node), path }
      const key = under(each.object) && keys.nameOf(under(each.object) as string)
      return this.load(each.object, key ? [...path, key] : path, key)
    })
    return (await Promise.all(nodes)).sort((a, b) => compare(a.key ?? a.at.name, b.key ?? b.at.name))
  }

  /** One object, without what is below it. */
  async read(at: ObjectKey): Promise<Node> {
    const node = { at, path: [], children: [], held: new Map() }
    try {
      return { ...node, state: 'NotReady', object: await this.cluster.get(at) }
    } catch (error) {
      if (error instanceof ApiError && error.reason === 'NotFound') return { ...node, state: 'Gone' }
      // A kind may have been removed, or its provider's conversion webhook may be down.
      if (error instanceof ApiError && error.code !== 401) return { ...node, state: 'Unreadable', note: error.message }
      throw error
    }
  }

  /** Of anyone's Usages that may be listed, and of the XR's own. */
  async usagesOf(object: KubeObject): Promise<KubeObject[]> {
    const listed = (await this.#listUsages()).flatMap((list) => list ?? [])
    const all = [...listed, ...[...this.nodes.values()].flatMap((node) => node.object ?? [])]
    return [...new Map(usagesOf(object, all).map((usage) => [usage.metadata.uid, usage])).values()]
  }

  async mayListUsages(): Promise<boolean> {
    return !(await this.#listUsages()).includes(undefined)
  }

  #listUsages(): Promise<(KubeObject[] | undefined)[]> {
    const types = this.kinds.all.filter(isUsage)
    this.#usages ??= Promise.all(
      types.map(({ apiVersion, kind }) => ifReadable(this.cluster.list({ apiVersion, kind }))),
    )
    return this.#usages
  }

  /** The messages of an object's latest warnings. Crossplane says some things nowhere else. */
  async warningsOn({ metadata }: KubeObject): Promise<string | undefined> {
    const matchFields = { 'involvedObject.uid': metadata.uid ?? '', type: 'Warning' }
    const query = { apiVersion: 'v1', kind: 'Event', namespace: metadata.namespace ?? 'default', matchFields }
    const timeOf = (event: KubeObject) => textAt(event, 'lastTimestamp') ?? textAt(event, 'eventTime') ?? ''
    const events = (await ifReadable(this.cluster.list(query)))?.sort((a, b) => compare(timeOf(b), timeOf(a))) ?? []
    return [...new Set(events.map(({ message }) => String(message)))].slice(0, MAX_EVENTS).join('\n') || undefined
  }
}
