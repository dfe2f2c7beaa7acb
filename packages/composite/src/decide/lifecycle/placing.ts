import { type Change, type Graph, type Instance, type Kept, type Marks, type Place, withMarks } from '@crossweave/graph'
import { type DesiredResource, Ready, type WritableStruct } from '@crossweave/proto'
import { lastApplied } from '@crossweave/resource'
import type { KeyView } from '../../lifecycle/key-view.ts'
import type { Deciding } from '../deciding.ts'

/** Desired state as it is put under Crossplane's keys. */
export class Placing {
  readonly resources = new Map<string, DesiredResource>()
  readonly changes: Change[] = []
  /** For each of the script's keys, Crossplane's key of the object that gets what is written to it. */
  readonly targets = new Map<string, string>()
  readonly view: KeyView

  constructor(
    readonly deciding: Deciding,
    /** With the script's keys. */
    readonly graph: Graph,
  ) {
    this.view = deciding.view
  }

  instancesOf(key: string): readonly Instance[] {
    return this.view.instances().get(key) ?? []
  }

  put(place: Place, entry: DesiredResource, marks: Marks): void {
    this.resources.set(place.under, {
      ...entry,
      resource: withMarks(entry.resource as WritableStruct, { ...marks, place: this.#recorded(place) }),
    })
  }

  /** Desires a live object as it was last applied. Unless `ready` says otherwise, it does not count against the XR. */
  keep(
    instance: Instance,
    kept: Kept,
    { ready = Ready.TRUE, awaits }: { ready?: Ready; awaits?: string[] } = {},
  ): void {
    const { written, late, former, holds } = instance.marks
    this.put(
      instance,
      { resource: lastApplied(instance.object), ready },
      { written, late, former, holds, kept, awaits },
    )
  }

  say(instance: Pick<Place, 'under'>, reason: Change['reason'], message: string): void {
    this.changes.push({ resource: instance.under, reason, message })
  }

  /** One of Crossplane's keys that no other object has. */
  freeKey(key: string, serial = 1): string {
    const { actual, aside } = this.view
    const isTaken = (under: string) =>
      actual.observed.resources.has(under) ||
      aside.has(under) ||
      this.resources.has(under) ||
      (under !== key && this.deciding.response.desired.resources.has(under))
    let number = serial
    const candidate = () => (number === 1 ? key : `${key}~${number}`)
    while (isTaken(candidate())) number++
    return candidate()
  }

  /** Whether the move of an object to this key may be written to it. */
  isMoveCertain(key: string): boolean {
    const { draft, evaluation } = this.deciding
    const { lifecycle, guessed = [] } = evaluation.resources.get(key) ?? {}
    return !draft.isFrozen && guessed.length === 0 && (lifecycle?.isCertain ?? true)
  }

  #recorded(place: Place): Place | undefined {
    const { under, serial, pending } = place
    const [old] =
      [...this.view.findings.moves].find(([from, to]) => to === place.key && from === place.was?.at(-1)) ?? []
    const unmoved = old === undefined || this.isMoveCertain(place.key) ? undefined : this.view.unmoved().get(old)?.[0]
    const { key, was } = unmoved ?? place
    return key === under && serial === 1 && !was?.length ? undefined : { key, under, serial, pending, was }
  }
}
