import { isDeepStrictEqual } from 'node:util'
import { isUsage, type Wait } from '@crossweave/graph'
import { LazyStruct } from '@crossweave/proto'
import { getField, type KubeObject, keyOf, lastApplied } from '@crossweave/resource'
import { type FieldChange, fieldChanges } from '../changes.ts'
import { authored } from '../host/naming.ts'
import { PipelineError } from '../host/pipeline-error.ts'
import type { PipelineEvent } from '../host/run-pipeline.ts'
import type { Inputs } from '../host/scene.ts'
import { asStored, identityOf } from '../host/store.ts'
import { Engine } from '../simulate/engine.ts'

export interface DiffEntry {
  key: string
  kind: string
  name?: string
  usage: boolean
}

/** What a Composition and an XR would do to observed state. Secret values are masked. */
export interface Diff {
  created: (DiffEntry & { fields: FieldChange[] })[]
  /** `unsure`: the object has no `managedFields`, so a field shown as removed may be one that its provider wrote. */
  changed: (DiffEntry & { fields: FieldChange[]; unsure: boolean })[]
  /**
   * `now` is in the next reconcile, and `later` once what must go or come first has. `postponed` is kept for as long as
   * a value is unknown. `abandoned` is left behind unmanaged, because its key now has another kind.
   */
  deleted: (DiffEntry & { when: 'now' | 'later' | 'postponed' | 'abandoned' })[]
  held: (DiffEntry & { waits: Wait[] })[]
  unchanged: DiffEntry[]
  events: PipelineEvent[]
}

const MAX_ROUNDS = 100

export async function diff(inputs: Inputs): Promise<Diff> {
  const engine = new Engine(inputs)
  const live = engine.scene.observed
  engine.providers.reports.clear()
  for (const key of live.keys()) engine.providers.frozen.add(key)
  const reconciled = await engine.reconcile(await engine.observe())
  const { desired, graph, events, fatal } = reconciled
  const mask = engine.maskFor(reconciled, live)
  if (fatal) throw new PipelineError(mask.text(fatal.message), fatal.step)

  const entry = (key: string, object: KubeObject): DiffEntry => {
    return { key, kind: object.kind, name: mask.name(key, object.metadata.name), usage: isUsage(object) }
  }
  const result: Diff = { created: [], changed: [], deleted: [], held: [], unchanged: [], events: [] }
  result.events = events.map((event) => ({ ...event, message: mask.text(event.message) }))
  for (const [key, object] of desired) {
    const before = live.get(key)
    if (!before || identityOf(keyOf(before)) !== identityOf(keyOf(object))) {
      const { apiVersion, kind, ...fields } = authored(object)
      result.created.push({
        ...entry(key, object),
        fields: mask.fields(key, fieldChanges({}, fields).filter(hasContent)),
      })
      if (before) result.deleted.push({ ...entry(key, before), when: 'abandoned' })
      continue
    }
    const fields = mask.fields(key, changesTo(before, object))
    const unsure =
      !before.metadata.managedFields && !!before.metadata.uid && fields.some((field) => !('after' in field))
    if (fields.length > 0) result.changed.push({ ...entry(key, object), fields, unsure })
    else result.unchanged.push(entry(key, object))
  }

  const eventually = await deletedEventually(engine)
  for (const [key, object] of live) {
    const isPostponed = graph.postponed?.includes(key) && engine.latest?.graph.postponed?.includes(key)
    const when = !desired.has(key) ? 'now' : eventually.has(key) ? 'later' : isPostponed ? 'postponed' : undefined
    if (when) result.deleted.push({ ...entry(key, object), when })
  }
  result.unchanged = result.unchanged.filter(({ key }) => !result.deleted.some((each) => each.key === key))
  result.held = (graph.held ?? []).map(({ resource: key, kind = '' }) => {
    return { key, kind, usage: false, waits: (graph.waits ?? []).filter(({ by }) => by === key) }
  })
  return result
}

/** Only what was applied can be removed, and setting a field to the value that it has already changes nothing. */
function changesTo(live: KubeObject, desired: KubeObject): FieldChange[] {
  const stored = asStored(live)
  const applied = authored(asStored(lastApplied(LazyStruct.from(live))))
  return fieldChanges(applied, authored(asStored(desired))).flatMap((change) => {
    if (!live.metadata.managedFields && !('after' in change) && isProviderAnnotation(change)) return []
    const before = change.before ?? getField(stored, change.path)
    if (isDeepStrictEqual(before, change.after ?? undefined) || (before === undefined && !hasContent(change))) return []
    return { ...change, ...(before !== undefined && { before }) }
  })
}

/**
 * One reconcile does not show every deletion: Usages make resources go one wave at a time, and a draft puts deletions
 * off until new resources are up. So this plays on, with the live resources as they are and only new ones simulated.
 */
async function deletedEventually(engine: Engine): Promise<Set<string>> {
  const deleted = new Set<string>()
  try {
    for (let count = 0; count < MAX_ROUNDS; count++) {
      const round = await engine.advance()
      for (const key of round.deleted) deleted.add(key)
      if (round.settled) break
    }
  } catch (error) {
    // A script may reject made-up values. What is known by then still stands.
    if (!(error instanceof PipelineError)) throw error
  }
  return deleted
}

function isProviderAnnotation({ path }: FieldChange): boolean {
  return (
    path[1] === 'annotations' && /^(crossplane\.io\/external-|upjet\.crossplane\.io\/|kubectl\.)/.test(String(path[2]))
  )
}

function hasContent({ path }: FieldChange): boolean {
  return path.length > 2 || (path[1] !== 'labels' && path[1] !== 'annotations')
}
