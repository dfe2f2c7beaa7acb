import type { Carried } from '@crossweave/graph'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { formatFieldPath } from '@crossweave/resource'
import {
  defineData,
  isUnknown,
  Label,
  type Path,
  Reportable,
  type Shadow,
  Tracked,
  type Tracker,
} from '@crossweave/tracking'
import type { Guard, Hole, Output } from '../evaluation.ts'
import { blankError } from '../members/public-text.ts'
import { readOf } from '../members/subject.ts'
import { isOfConditions } from '../reads.ts'
import { carriedRead, type Doubts, isAwaited, isUncertain, isUnsteady, unsteadyReadOf } from './doubts.ts'

// What a branch waits for is in the draft in any case.
const MAX_CARRIED_DOUBTS = 8

/** A place in an output whose value came from other objects. */
export interface Field {
  /** The path to publish. It stops above any key that is itself a value from another object. */
  path: Path
  label: Label
}

export interface Rendered {
  output: Output
  fields: Field[]
}

export interface RenderOptions {
  /** What the output is called in errors, and the start of its carried paths. */
  name: string
  prefix: Path
  /** Later steps get a resource's known labels from its edges, so only the others are carried. */
  isResource?: boolean
  /** What to write for an uncertain value in place of the guess. */
  fill?(label: Label): JsonValue | undefined
}

/** Turns an output into JSON, and lists where its values came from and which are uncertain. */
export function render(t: Tracker, root: object, doubts: Doubts, options: RenderOptions): Rendered {
  const renderer = new Renderer(t, doubts, options, t.shadows.get(root)?.tree?.reports === true)
  const json = renderer.value(root, Label.NONE)
  const { fields, holes, skipped, guards, carried } = renderer
  const object = typeof json === 'object' && json !== null ? (json as JsonObject) : {}
  return {
    fields,
    output: {
      json: object,
      holes: orNone(holes),
      skipped: orNone(skipped),
      guards: orNone(guards),
      carried: orNone(carried),
    },
  }
}

const NONE: readonly never[] = []

/** Most outputs have no doubts, and a pass keeps each output to its end. */
function orNone<T>(list: readonly T[]): readonly T[] {
  return list.length === 0 ? NONE : list
}

class Renderer {
  readonly fields: Field[] = []
  readonly holes: Hole[] = []
  readonly skipped: Hole[] = []
  readonly guards: Guard[] = []
  readonly carried: Carried[] = []
  readonly #path: (string | number)[] = []
  #publicLength = Infinity
  #listLength = Infinity
  /** What has been said of the containers above, and need not be said again. */
  #above = Label.NONE

  constructor(
    private readonly t: Tracker,
    private readonly doubts: Doubts,
    private readonly options: RenderOptions,
    /** What a guessed branch writes applies. */
    private readonly reports: boolean,
  ) {}

  value(stored: unknown, slot: Label): JsonValue | undefined {
    const tracked = stored instanceof Tracked ? stored : undefined
    const value = tracked === undefined ? stored : tracked.value
    const isContainer = typeof value === 'object' && value !== null && !isUnknown(stored)
    const own = tracked?.label ?? slot
    const shadow = isContainer ? this.t.shadows.get(value) : undefined
    const whole = shadow === undefined ? own : own.join(shadow.shape)
    if (whole === Label.NONE) return isContainer ? this.#container(value, shadow) : (value as JsonValue | undefined)

    const path = this.#path.slice(0, this.#publicLength)
    const isHole = isUncertain(whole) && !this.#isReported(stored, whole, own)
    if (whole.blank && !isHole && value !== undefined)
      throw blankError(whole, `${formatFieldPath(path)} of ${this.options.name}`)
    const label = whole.withoutBlanks()
    this.fields.push({ path, label: label.without(this.#above) })
    if (isHole) this.holes.push(this.#holeAt(this.#path, label))
    this.#note(this.#path, label, typeof value === 'string' && label.partial)

    const outer = this.#publicLength
    const above = this.#above
    if (isContainer) this.#above = above.join(label)
    if (isContainer && label.influences.some(({ control }) => !control)) this.#publicLength = path.length
    // What is inside a hole still tells what the resource depends on.
    const json = isContainer ? this.#container(value, shadow) : (value as JsonValue | undefined)
    this.#publicLength = outer
    this.#above = above
    if (!isHole) return json
    const isUsable = !isUnknown(stored) && label.onlyGuessed && !whole.blank && (isContainer || isData(json))
    return this.options.fill?.(label) ?? (isUsable ? json : undefined)
  }

  #isReported(stored: unknown, label: Label, own: Label): boolean {
    const isGuessed = label.waiting && !isUnknown(stored) && label.onlyGuessed
    return this.reports && isGuessed && (stored instanceof Reportable || !own.waiting)
  }

  #holeAt(path: Path, label: Label): Hole {
    return {
      ...this.doubts.doubtOf(label),
      path: path.slice(0, this.#publicLength),
      keep: path.slice(0, this.#listLength),
    }
  }

  /** Records what `decide` and later steps must know of a label, besides the holes. */
  #note(path: Path, label: Label, isText: boolean): void {
    const { isResource, prefix } = this.options
    if (label.unsure) {
      if (isResource) this.doubts.restOn(label)
      const unsteady = label.influences.filter(isUnsteady)
      const keepsValue = isText || unsteady.some(({ source }) => source.owner.isNew)
      const reads = label.influences.filter((influence) => isAwaited(influence) || isUnsteady(influence))
      const worstFirst = [...reads.filter(isAwaited), ...reads.filter(isUnsteady)].slice(0, MAX_CARRIED_DOUBTS)
      const shown = path.slice(0, Math.min(this.#publicLength, this.#listLength))
      if (unsteady.length > 0) {
        const facts = unsteady.slice(0, MAX_CARRIED_DOUBTS).map(({ source }) => unsteadyReadOf(source))
        this.guards.push({ path: shown, keep: path.slice(0, this.#listLength), reads: facts, keepsValue })
      }
      if (reads.length > 0) this.carried.push({ path: [...prefix, ...shown], reads: worstFirst.map(carriedRead) })
    }
    if (isResource ? !label.secret : isUncertain(label) && !label.secret) return
    const reads = label.influences
      .filter(({ source, control }) => !isResource || (source.secret && !control))
      .map((influence) => carriedRead({ ...influence, state: 'known' }))
    this.carried.push({ path: [...prefix, ...path.slice(0, this.#publicLength)], reads })
  }

  #container(container: object, shadow: Shadow | undefined): JsonValue | undefined {
    const outer = this.#listLength
    if (Array.isArray(container)) this.#listLength = Math.min(outer, this.#path.length)
    if (shadow?.skipped !== undefined) {
      for (const { path: below, label } of shadow.skipped) {
        const path = [...this.#path, ...below]
        if (isUncertain(label)) this.skipped.push(this.#holeAt(path, label))
        const told = label.doubts().join(this.reports ? fromConditions(label) : Label.NONE)
        if (told !== Label.NONE) this.#note(path, told, false)
      }
    }
    const json = Array.isArray(container)
      ? this.#list(container, shadow)
      : this.#object(container as Record<string, unknown>, shadow)
    this.#listLength = outer
    return json
  }

  #list(items: unknown[], shadow: Shadow | undefined): JsonValue[] | undefined {
    const list: JsonValue[] = []
    for (let index = 0; index < items.length; index++) {
      const item = this.#member(index, items[index], shadow?.slots?.get(String(index)))
      if (item !== undefined) list.push(item)
    }
    return list.length === 0 && shadow?.implicit ? undefined : list
  }

  #object(members: Record<string, unknown>, shadow: Shadow | undefined): JsonObject | undefined {
    const slots = shadow?.slots
    const object: JsonObject = {}
    let size = 0
    let slotsLeft = slots?.size ?? 0
    for (const key of Object.keys(members)) {
      const slot = slotsLeft > 0 ? slots?.get(key) : undefined
      if (slot !== undefined) slotsLeft--
      const json = this.#member(key, members[key], slot)
      if (json === undefined) continue
      defineData(object, key, json)
      size++
    }
    if (slots !== undefined && slotsLeft > 0) {
      // A field that was left out because of what another resource said still depends on it.
      for (const [key, slot] of slots) {
        if (!Object.hasOwn(members, key as string)) this.#member(key as string, undefined, slot)
      }
    }
    return size === 0 && shadow?.implicit ? undefined : object
  }

  #member(key: string | number, stored: unknown, slot: Tracked | undefined): JsonValue | undefined {
    if (slot === undefined && typeof stored !== 'object') return stored as JsonValue | undefined
    this.#path.push(key)
    const json = this.value(stored, slot?.label ?? Label.NONE)
    this.#path.pop()
    return json
  }
}

function fromConditions(label: Label): Label {
  return label.map(({ source, state, control }) =>
    isOfConditions(readOf(source)) ? source.label(state, control) : Label.NONE,
  )
}

/** A guess can lead to NaN or the like, where the real value would not. */
function isData(value: unknown): boolean {
  return value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)
}
