import type { JsonObject } from '@crossweave/proto'
import { type KubeObject, keyOf } from '@crossweave/resource'
import { InputError } from '../files/input-error.ts'
import { merge, objectAt, objectsAt, textAt, without } from '../json.ts'
import { type Entries, goesByOrder, orderedReferences, referenceList } from './association.ts'
import { KEY_ANNOTATION, withHostMetadata } from './naming.ts'
import { entriesOf } from './resources-mode.ts'
import type { PipelineEvent } from './run-pipeline.ts'
import type { Step } from './steps.ts'
import { identityOf } from './store.ts'

type Objects = ReadonlyMap<string, KubeObject>

/** What Crossplane v1 does around the patches in one reconcile in Resources mode, where it differs from a pipeline's. */
export class Composer {
  readonly #isByOrder: boolean

  /** Nothing, for a pipeline. */
  static for(steps: readonly Step[], xr: KubeObject, live: Objects): Composer | undefined {
    const entries = entriesOf(steps)
    return entries && new Composer(entries, xr, live)
  }

  private constructor(
    private readonly entries: Entries,
    private readonly xr: KubeObject,
    private readonly live: Objects,
  ) {
    this.#isByOrder = goesByOrder(entries, [...live.values()])
  }

  /** A step with what this XR has recorded in earlier reconciles. */
  prepare(step: Step): Step {
    const more = step.standIn === 'Resources mode' ? this.#absent() : this.#pinnedEnvironment(step)
    return more ? { ...step, input: { ...step.input, ...more } } : step
  }

  /** The body of the write. Its name is the patches' to decide, and an unnamed entry's key is written nowhere. */
  body(key: string, written: JsonObject, skipped: readonly string[] = []): KubeObject {
    const untouched = skipped.includes(key) ? this.live.get(key)?.metadata : undefined
    if (untouched) {
      const { labels, annotations, ownerReferences } = untouched
      const kept = {
        ...(labels && { labels }),
        ...(annotations && { annotations }),
        ...(ownerReferences && { ownerReferences }),
      }
      return merge(written, { metadata: kept }) as KubeObject
    }
    const object = withHostMetadata(key, written, this.xr)
    if (!this.entries.areUnnamed) return object
    const annotations = without(objectAt(object, 'metadata.annotations'), KEY_ANNOTATION)
    const metadata = {
      ...without(object.metadata, 'annotations'),
      ...(Object.keys(annotations).length > 0 && { annotations }),
    }
    return { ...object, metadata } as KubeObject
  }

  references(objects: Objects): JsonObject[] {
    return orderedReferences(this.entries, objects, this.#isByOrder ? referenceList(this.xr) : [])
  }

  /** The live objects that are not desired, and not deleted either: going by order, v1 deletes nothing. */
  surplus(desired: Objects): string[] {
    return this.#isByOrder ? [...this.live.keys()].filter((key) => !desired.has(key)) : []
  }

  /** Crossplane leaves these behind without a word. */
  warnings(desired: Objects): PipelineEvent[] {
    const surplus = this.surplus(desired)
    return [...this.live].flatMap(([key, object]) => {
      const next = desired.get(key)
      const isRenamed = next && identityOf(keyOf(next)) !== identityOf(keyOf(object))
      if (!isRenamed && !surplus.includes(key)) return []
      const cause = isRenamed
        ? 'a patch gives it another name, so a second one is made'
        : 'no entry is in its place in the list'
      const message = `the live ${object.kind} of "${key}" is left behind with nothing managing it: ${cause}`
      return { type: 'Warning', reason: 'LeftBehind', message }
    })
  }

  /** Going by order, a reference names an entry's object even if there is none. */
  #absent(): JsonObject | undefined {
    const references = this.#isByOrder ? referenceList(this.xr) : []
    const absent = this.entries.list.flatMap(({ key }, index) => {
      const { apiVersion = '', kind, name = '', namespace = '' } = references[index] ?? {}
      return kind && !this.live.has(key) ? [[key, { apiVersion, kind, metadata: { name, namespace } }]] : []
    })
    return absent.length > 0 ? { absent: Object.fromEntries(absent) } : undefined
  }

  /** An XR keeps the EnvironmentConfigs that were once selected for it, unless the policy says otherwise. */
  #pinnedEnvironment({ input, source }: Step): JsonObject | undefined {
    const pinned = objectsAt(this.xr, 'spec.environmentConfigRefs')
    if (pinned.length === 0 || textAt(source.manifest.value, 'spec.environment.policy.resolve') === 'Always')
      return undefined
    const environmentConfigs = pinned.map(({ name = '' }) => ({ type: 'Reference', ref: { name } }))
    return { spec: { ...objectAt(input, 'spec'), environmentConfigs } }
  }
}

/** Refuses a change of Composition after which a simulation's objects would not have the keys that it knows them by. */
export function refuseNewKeys(before: readonly Step[], after: readonly Step[]): void {
  const [was, is] = [before, after].map(entriesOf)
  if (!after[0] || !(was?.areUnnamed || is?.areUnnamed)) return
  if (is && was?.list.every(({ key }, index) => key === (is.list[index]?.key ?? key))) return
  const reason = is
    ? 'the stand-in for Resources mode does not support a change to or from unnamed entries that gives the objects of a running simulation other keys; diff shows what it does'
    : `Crossplane runs no pipeline for an XR whose resources lack the annotation ${KEY_ANNOTATION}: name the entries in Resources mode first`
  throw new InputError(reason, after[0].source.manifest.placeOf(['spec']))
}
