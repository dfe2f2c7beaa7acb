import type { ComposedTarget } from '@crossweave/graph'
import { Ready, type Resource } from '@crossweave/proto'
import { isReady, parseFieldPath } from '@crossweave/resource'
import { expose, Label, labelOf, marked, type Path, plant, raw, type Tracked } from '@crossweave/tracking'
import { type Pass, RESOURCE_TREE, type Setting } from '../pass.ts'
import { carry } from './carry.ts'
import { Observed } from './observed.ts'
import { ResourceHost } from './resource-host.ts'
import type { Subject } from './subject.ts'

/** An order that was asked for with `addDependency`. */
export interface Dependency {
  /** Absent when it is a required object that was not found. */
  subject: Subject | undefined
  /** Unknown while the dependent must wait. Asked at the end, as the script may set `ready` later. */
  condition(): unknown
}

/** What a pass knows of one key in `resources`. */
export class Composed implements Subject {
  readonly target: ComposedTarget
  readonly live: Resource | undefined
  /** What an earlier step desired, unless the script has removed or replaced it. */
  earlier: Resource | undefined
  heldEarlier: boolean
  /** The script started it afresh or removed it, so what earlier steps said of it no longer holds. */
  replaced = false
  /** What decided that the script composes it. */
  control = Label.NONE
  /** Where its key came from. */
  keyLabel = Label.NONE
  /** The guesses that skipped a branch which would have composed it. */
  perhaps = Label.NONE
  externalNameWasRead = false
  /** Its fields are the XR's output, so they make no edges. */
  isOutput = false
  dependencies: Dependency[] | undefined
  /** `ready`, and the switches that override the composite's. */
  settings: Partial<Record<Setting | 'ready', unknown>> | undefined
  #desired: Record<string, unknown> | undefined
  #observed: Observed | undefined
  #proxy: object | undefined
  #observedReady: boolean | undefined

  constructor(
    readonly pass: Pass,
    readonly key: string,
  ) {
    this.target = { resource: key }
    this.live = pass.request.observed.resources.get(key)
    this.earlier = pass.request.desired.resources.get(key)
    this.heldEarlier = pass.isHeldEarlier(key)
  }

  get proxy(): object {
    this.#proxy ??= expose(this.pass.t, new ResourceHost(this))
    return this.#proxy
  }

  get observed(): Observed {
    this.#observed ??= new Observed(this.pass, this, this.live)
    return this.#observed
  }

  /** The object that the script writes into. */
  get desired(): Record<string, unknown> {
    this.#desired ??= this.#open()
    return this.#desired
  }

  get isOpen(): boolean {
    return this.#desired !== undefined
  }

  /** Whether some step composes it, be it held or not. Reading creates nothing. */
  get isComposed(): boolean {
    if (this.earlier !== undefined || this.heldEarlier) return true
    const desired = this.#desired
    if (desired === undefined) return false
    if (desired.kind !== undefined) return true
    return Object.keys(desired).some(
      (name) => name !== 'metadata' || Object.keys(raw(desired.metadata) ?? {}).length > 0,
    )
  }

  get observedReady(): boolean {
    this.#observedReady ??= this.live !== undefined && isReady(this.live.resource)
    return this.#observedReady
  }

  /** Whether the script has looked through the list of conditions itself. */
  get conditionsWereRead(): boolean {
    return this.#observed?.root.child('status').child('conditions').wasRead === true
  }

  isSettled(path: Path): boolean {
    if (this.live === undefined) return !this.isComposed && !this.perhaps.waiting && !this.pass.perhapsAny.waiting
    return this.observedReady && (path[0] !== 'connection' || this.live.connectionDetails.size > 0)
  }

  setting(name: Setting): boolean {
    return Boolean(raw(this.settings?.[name]) ?? this.pass.setting(name))
  }

  /** What the script or an earlier step said of its readiness, if either did. */
  get statedReady(): unknown {
    const stated = this.settings?.ready
    if (raw(stated) != null || labelOf(stated).waiting) return stated
    return this.earlier?.ready && !(this.settings && 'ready' in this.settings)
      ? this.earlier.ready === Ready.TRUE
      : undefined
  }

  /** Its readiness as the script reads it. */
  readReady(): unknown {
    const stated = this.statedReady
    const ready = stated === undefined ? (this.setting('autoReady') ? this.observedReady : undefined) : stated
    return this.provisional(marked(ready, this.observed.readiness.label()) as Tracked, Boolean(raw(ready)))
  }

  /** A script that finds a resource unready may compose less for that, so the pass is then a draft. */
  provisional(value: Tracked, isReady: boolean): Tracked {
    if (!isReady && !value.label.waiting) this.pass.t.provisional.add(value)
    return value
  }

  /** Forgets all that was written to it, here or by earlier steps. */
  reset(): void {
    this.earlier = this.dependencies = undefined
    this.heldEarlier = false
    this.replaced = true
    this.control = this.perhaps = Label.NONE
    // The script may hold on to the old object, which must not be written to any more.
    this.#desired = undefined
  }

  #open(): Record<string, unknown> {
    const { t, earlier } = this.pass
    const held = this.heldEarlier ? earlier.held?.find(({ resource }) => resource === this.key) : undefined
    const desired = plant(
      t,
      this.earlier?.resource.toJSON() ?? (held && { apiVersion: held.apiVersion, kind: held.kind }),
      RESOURCE_TREE,
    )
    // What the earlier step wrote to it is not known here, until it stops holding it.
    if (held) t.reshape(desired, this.observed.root.at(['metadata', 'name']).label('waiting', true))
    if (this.earlier === undefined) return desired
    for (const { by, of, fields } of earlier.edges) {
      if (by !== this.key) continue
      for (const { to, from } of fields) carry(this.pass, desired, parseFieldPath(to), [{ of, from }])
    }
    // What that step kept from observed state already holds this step's changes.
    for (const { path, reads } of earlier.carried ?? []) {
      if (path[0] === 'resources' && path[1] === this.key) carry(this.pass, desired, path.slice(2), reads)
    }
    if (earlier.postponed?.includes(this.key))
      carry(
        this.pass,
        desired,
        [],
        (earlier.draft ?? []).map((read) => ({ ...read, unknown: true })),
      )
    return desired
  }
}
