import type { JsonObject, JsonValue } from '@crossweave/proto'
import {
  defineData,
  hasOwnKey,
  isUnknown,
  Label,
  type Path,
  type Shadow,
  Tracked,
  type Tracker,
  Usable,
} from '@crossweave/tracking'
import { isUnresolved } from '../pass.ts'

/** A place in an output whose value came from other objects. */
export interface Field {
  /** The path to publish. It stops above any key that is itself a value from another object. */
  path: Path
  label: Label
}

/** A place in an output whose value is unknown. */
export interface Hole extends Field {
  /** What keeps its observed value: the field or, inside a list, that list. */
  keep: Path
  /** It has a value that can serve if waiting would never end. */
  usable: boolean
}

export interface Rendered {
  json: JsonObject
  fields: Field[]
  holes: Hole[]
  /** Paths that a skipped branch would have written. */
  skipped: Path[]
}

export interface RenderOptions {
  /** Whether to use a value that a guess picked. */
  accept?(label: Label, usable: boolean): boolean
  /** What to write for an unknown. By default it is left out. */
  fill?(label: Label): JsonValue
}

/** Turns an output into JSON, and lists where its values came from and which are unknown. */
export function render(t: Tracker, root: object, options: RenderOptions = {}): Rendered {
  const renderer = new Renderer(t, options)
  const json = renderer.value(root, Label.NONE)
  const { fields, holes, skipped } = renderer
  return { json: typeof json === 'object' && json !== null ? (json as JsonObject) : {}, fields, holes, skipped }
}

class Renderer {
  readonly fields: Field[] = []
  readonly holes: Hole[] = []
  readonly skipped: Path[] = []
  readonly #path: (string | number)[] = []
  #publicLength = Infinity
  #listLength = Infinity
  /** What has been said of the containers above, and need not be said again. */
  #above = Label.NONE

  constructor(
    private readonly t: Tracker,
    private readonly options: RenderOptions,
  ) {}

  value(stored: unknown, slot: Label): JsonValue | undefined {
    const tracked = stored instanceof Tracked ? stored : undefined
    const value = tracked === undefined ? stored : tracked.value
    const isContainer = typeof value === 'object' && value !== null && !isUnknown(stored)
    const own = tracked?.label ?? slot
    const shadow = isContainer ? this.t.shadows.get(value) : undefined
    const label = shadow === undefined ? own : own.join(shadow.shape)
    if (label === Label.NONE) return isContainer ? this.#container(value, shadow) : (value as JsonValue | undefined)

    const path = this.#path.slice(0, this.#publicLength)
    this.fields.push({ path, label: label.without(this.#above) })
    const isHole = isUnresolved(this.t, label) && !this.#accepts(stored, label, own, path)
    const outer = this.#publicLength
    const above = this.#above
    if (isContainer) this.#above = above.join(label)
    if (isContainer && label.influences.some(({ control }) => !control)) this.#publicLength = path.length
    // What is inside a hole still tells what the resource depends on.
    const json = isContainer ? this.#container(value, shadow) : (value as JsonValue | undefined)
    this.#publicLength = outer
    this.#above = above
    return isHole ? this.options.fill?.(label) : json
  }

  #accepts(stored: unknown, label: Label, own: Label, path: Path): boolean {
    const guessed = !isUnknown(stored) && label.onlyGuessed
    const usable = guessed && label.waiting && (stored instanceof Usable || !own.waiting)
    if (guessed && this.options.accept?.(label, usable)) return true
    this.holes.push({ path, label, keep: this.#path.slice(0, this.#listLength), usable })
    return false
  }

  #container(container: object, shadow: Shadow | undefined): JsonValue | undefined {
    if (shadow?.skipped !== undefined) {
      for (const below of shadow.skipped) this.skipped.push([...this.#path, ...below.path].slice(0, this.#listLength))
    }
    return Array.isArray(container)
      ? this.#list(container, shadow)
      : this.#object(container as Record<string, unknown>, shadow)
  }

  #list(items: unknown[], shadow: Shadow | undefined): JsonValue[] | undefined {
    const outer = this.#listLength
    this.#listLength = Math.min(outer, this.#path.length)
    const list: JsonValue[] = []
    for (let index = 0; index < items.length; index++) {
      const item = this.#member(index, items[index], shadow?.slots?.get(String(index)))
      if (item !== undefined) list.push(item)
    }
    this.#listLength = outer
    return list.length === 0 && shadow?.implicit ? undefined : list
  }

  #object(members: Record<string, unknown>, shadow: Shadow | undefined): JsonObject | undefined {
    const slots = shadow?.slots
    const object: JsonObject = {}
    let size = 0
    let slotsLeft = slots?.size ?? 0
    for (const key in members) {
      if (!hasOwnKey(members, key)) continue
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
