import type { ComposedTarget } from '@crossweave/graph'
import { Ready, type Resource } from '@crossweave/proto'
import { awaitsStatus, isReady, parseFieldPath } from '@crossweave/resource'
import { expose, Label, labelOf, marked, type Path, plant, raw } from '@crossweave/tracking'
import type { Pass, Setting } from '../pass.ts'
import { carry } from './carry.ts'
import { secretRefOf } from './generate.ts'
import type { LifecycleCalls } from './lifecycle.ts'
import { Observed } from './observed.ts'
import { unreadyLabel } from './readiness.ts'
import { ResourceHost } from './resource-host.ts'
import { hideSecretsIn } from './secrets.ts'
import type { Subject } from './subject.ts'
import { RESOURCE_TREE } from './trees.ts'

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
  /** What kept code from running that names this key, and would have composed it. */
  skippedBy = Label.NONE
  /** When the script first came to it, counted in keys. */
  firstUse: number | undefined
  externalNameWasRead = false
  /** Its fields are the XR's output, so they make no edges. */
  isOutput = false
  dependencies: Dependency[] | undefined
  /** `ready`, `protect`, and the switches that override the composite's. */
  settings: Partial<Record<Setting | 'ready' | 'protect', unknown>> | undefined
  lifecycle: LifecycleCalls | undefined
  #desired: Record<string, unknown> | undefined
  #observed: Observed | undefined
  #proxy: object | undefined
  #observedReady: boolean | undefined
  #isSilent: boolean | undefined

  constructor(
    readonly pass: Pass,
    readonly key: string,
  ) {
    this.target = { resource: key }
    this.live = pass.request.observed.resources.get(key)
    this.earlier = pass.request.desired.resources.get(key)
    this.heldEarlier = pass.heldEarlier().has(key)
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
    const live = this.live?.resource
    this.#observedReady ??= live !== undefined && (isReady(live) || isReady(live, this.pass.kindSchemas.need(live)))
    return this.#observedReady
  }

  /** It is ready because it exists, as a CronJob is, and its status is still to come or was lost. */
  get isSilent(): boolean {
    const live = this.live?.resource
    this.#isSilent ??= live !== undefined && this.observedReady && awaitsStatus(live, this.pass.kindSchemas.need(live))
    return this.#isSilent
  }

  get exists(): boolean {
    return this.live !== undefined || this.isComposed
  }

  get isNew(): boolean {
    return this.live === undefined
  }

  get mayUnsettle(): boolean {
    return this.isNew
  }

  /** While it is composed: what could yet have it not be. */
  get presence(): Label {
    const { pass, key } = this
    if (this.replaced || (this.earlier === undefined && !this.heldEarlier)) return this.control.doubts()
    const isKept = this.heldEarlier || pass.earlier.postponed?.includes(key)
    return this.control
      .doubts()
      .join(
        isKept ? pass.earlierGuesses().join(pass.earlierUnsteady()) : (pass.earlierResources().get(key) ?? Label.NONE),
      )
  }

  /** While it is not composed: what could yet have it composed. */
  get perhaps(): Label {
    const { newKeys, earlierGuesses, earlierUnsteady } = this.pass
    return newKeys
      .filter(({ pattern }) => pattern.matches(this.key))
      .reduce(
        (all, { label }) => all.join(label.hardened()),
        this.skippedBy.join(earlierGuesses()).join(earlierUnsteady()),
      )
  }

  isSettled(path: Path): boolean {
    if (this.live === undefined) return !this.isComposed && !this.perhaps.unsure
    if (path[0] === 'status' && this.isSilent) return false
    return this.observedReady && (path[0] !== 'connection' || this.live.connectionDetails.size > 0)
  }

  memberOfText(text: string, key: string): unknown {
    return key === 'secretRef' ? secretRefOf(this, text) : undefined
  }

  /** What the script or an earlier step said of its readiness, if either did. */
  get statedReady(): unknown {
    const stated = this.settings?.ready
    if (raw(stated) != null || labelOf(stated).waiting) return stated
    if (this.earlier === undefined || (this.settings && 'ready' in this.settings)) return undefined
    const ready = this.earlier.ready ? this.earlier.ready === Ready.TRUE : undefined
    return marked(ready, this.pass.earlierReadiness().get(this.key) ?? Label.NONE)
  }

  /** Its readiness as the script reads it. */
  readReady(): unknown {
    const stated = this.statedReady
    const autoReady = this.settings?.autoReady ?? this.pass.member('autoReady')
    const ready = stated ?? marked(raw(autoReady) ? this.observedReady : undefined, labelOf(autoReady))
    const isSteady = raw(ready) || this.observedReady
    return marked(ready, isSteady ? this.observed.readiness.label() : unreadyLabel(this.observed))
  }

  /** Forgets all that was written to it, here or by earlier steps. */
  reset(): void {
    const { t } = this.pass
    t.noteWrite()
    // To start afresh or to remove on a guess would take fields away.
    if (this.isComposed) t.guess(t.control)
    this.earlier = this.dependencies = undefined
    this.heldEarlier = false
    this.replaced = true
    this.control = Label.NONE
    this.skippedBy = t.control.doubts()
    // The script may hold on to the old object, which must not be written to any more.
    this.#desired = undefined
  }

  /** Starts it afresh. */
  start(): void {
    const { t } = this.pass
    this.reset()
    this.control = t.control.join(this.keyLabel)
    this.#desired = plant(t, undefined, RESOURCE_TREE)
    // The other arm of a guess could have given it any fields.
    if (this.control.unsure) t.reshape(this.#desired, this.control.doubts())
  }

  /** Whether it is started afresh or removed rests on `label`. */
  doubt(label: Label): void {
    if (this.isComposed) this.control = this.control.join(label)
    else this.skippedBy = this.skippedBy.join(label.doubts())
    if (label.unsure) this.pass.t.reshape(this.desired, label.doubts())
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
    if (this.earlier === undefined) {
      if (!held) t.reshape(desired, this.perhaps)
      return desired
    }
    hideSecretsIn(this.pass, desired, 'an earlier step')
    for (const { by, of, fields, tested } of earlier.edges) {
      if (by !== this.key) continue
      for (const { to, from } of fields) carry(this.pass, desired, parseFieldPath(to), [{ of, from, guessed: tested }])
    }
    // What that step kept from observed state already holds this step's changes.
    for (const { path, reads } of earlier.carried ?? []) {
      if (path[0] === 'resources' && path[1] === this.key) carry(this.pass, desired, path.slice(2), reads)
    }
    if (earlier.postponed?.includes(this.key)) {
      this.control = this.control.join(this.pass.earlierGuesses())
      t.reshape(desired, this.pass.earlierGuesses())
    }
    return desired
  }
}
