import type { JsonObject, JsonValue } from '@crossweave/proto'
import { defineData, isUnknown, Label, type Path, Tracked, type Tracker, Usable } from '@crossweave/tracking'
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
    const label = isContainer ? own.join(this.t.shadows.get(value)?.shape ?? Label.NONE) : own
    if (label === Label.NONE) return isContainer ? this.#container(value) : (value as JsonValue | undefined)

    const path = this.#path.slice(0, this.#publicLength)
    this.fields.push({ path, label: label.without(this.#above) })
    const isHole = isUnresolved(this.t, label) && !this.#accepts(stored, label, own, path)
    const outer = this.#publicLength
    const above = this.#above
    if (isContainer) this.#above = above.join(label)
    if (isContainer && label.influences.some(({ control }) => !control)) this.#publicLength = path.length
    // What is inside a hole still tells what the resource depends on.
    const json = isContainer ? this.#container(value) : (value as JsonValue | undefined)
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

  #container(container: object): JsonValue | undefined {
    const shadow = this.t.shadows.get(container)
    const slots = shadow?.slots
    if (shadow?.skipped !== undefined) {
      for (const below of shadow.skipped) this.skipped.push([...this.#path, ...below.path].slice(0, this.#listLength))
    }
    if (Array.isArray(container)) {
      const outer = this.#listLength
      this.#listLength = Math.min(outer, this.#path.length)
      const list: JsonValue[] = []
      for (let index = 0; index < container.length; index++) {
        const item = this.#member(index, container[index], slots?.get(String(index)))
        if (item !== undefined) list.push(item)
      }
      this.#listLength = outer
      return list.length === 0 && shadow?.implicit ? undefined : list
    }

    const object: JsonObject = {}
    let size = 0
    for (const key of Object.keys(container)) {
      const json = this.#member(key, (container as Record<string, unknown>)[key], slots?.get(key))
      if (json === undefined) continue
      defineData(object, key, json)
      size++
    }
    // A field that was left out because of what another resource said still depends on it.
    slots?.forEach((slot, key) => {
      if (!Object.hasOwn(container, key as string)) this.#member(key as string, undefined, slot)
    })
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
