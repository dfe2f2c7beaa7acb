import type { Read, Wait } from '@crossweave/graph'
import { type JsonValue, toJson } from '@crossweave/proto'
import { getField, isObject } from '@crossweave/resource'
import { marked, type Path, raw, Source } from '@crossweave/tracking'
import type { Output } from '../evaluation.ts'
import { overlaps } from '../lifecycle/paths.ts'
import type { Pass } from '../pass.ts'
import { isOfConditions } from '../reads.ts'
import type { Subject } from './subject.ts'

/**
 * The status that the XR has now. A missing field is `undefined`, as in any input. But if the script goes on to write
 * it, it was only missing for now, as after a restore, and what rests on that was a guess. A field that the script writes
 * from a condition flaps with that condition.
 */
export class XrStatus implements Subject {
  readonly target = { requirement: 'the XR' }
  readonly mayUnsettle = true
  /** The script has found a field missing, or has listed them. */
  wasAsked = false
  /** The desired XR. It is set once that is rendered, so the XR's own fields never wait for themselves. */
  written: Output | undefined
  readonly #root = new Source(this)
  /** The stored fields that the script has read. They have no label, as nearly all of them are facts. */
  readonly #found = new Set<Source>()
  readonly #flaps = new Map<Path, Read | undefined>()

  constructor(private readonly pass: Pass) {}

  /** Labels what is missing from `this.observed`, or from an object at `path` in it. */
  watch(object: unknown, path: Path): void {
    if (!isObject(object)) return
    const source = this.#root.at(path)
    const shadow = this.pass.t.ownShadow(object)
    shadow.intercept = (key, value) => {
      const isStatus = typeof key === 'string' && (path.length > 0 || key === 'status')
      if (!isStatus) return value
      this.wasAsked = true
      if (raw(value) === undefined) return marked(value, source.child(key).label('assumed', true))
      if (!isObject(raw(value)) && !this.pass.t.isSurveying) this.#found.add(source.child(key))
      return value
    }
    if (path.length === 0) return
    shadow.membership = source.label('assumed', true)
    for (const [key, member] of Object.entries(object)) this.watch(member, [...path, key])
  }

  isSettled(path: Path): boolean {
    return this.waitBehind(path) === undefined && !this.#isNew(getField(this.written?.json, path), path)
  }

  /** What the written field waits for. Whoever reads it waits for that, so that a source never waits for itself. */
  waitBehind(path: Path): Wait | undefined {
    const { holes = [], skipped = [], carried = [] } = this.written ?? {}
    const isMissing = (at: Path) => overlaps(path, at) && this.pass.xr.at(...deeperOf(path, at)) === undefined
    const waits = [...holes, ...skipped].flatMap(({ keep, missing, guessed }) =>
      isMissing(keep) ? [...missing, ...guessed] : [],
    )
    const flaps = carried.flatMap(({ path: at, reads }) =>
      isMissing(at) ? reads.filter(({ unsteady }) => unsteady === 'flapping') : [],
    )
    const [wait] = [...waits.filter(({ lacking }) => !lacking), ...flaps.map(({ of, from }) => ({ of, from }))]
    return wait
  }

  /** The stored fields that the script has read, and that flap. */
  get flapping(): Source[] {
    return [...this.#found].filter(({ path }) => this.flapBehind(path) !== undefined)
  }

  /** Each field that rests on `path` asks, so the answer is kept. */
  flapBehind(path: Path): Read | undefined {
    if (this.written === undefined) return undefined
    if (!this.#flaps.has(path)) this.#flaps.set(path, this.#findFlap(path, this.written))
    return this.#flaps.get(path)
  }

  /** The stored value lags a pass behind its condition, so it is unsteady until it has caught up too. */
  #findFlap(path: Path, { carried, json }: Output): Read | undefined {
    for (const { path: at, reads } of carried) {
      const conditions = overlaps(path, at) ? reads.filter(isOfConditions) : []
      const deeper = deeperOf(path, at)
      const stored = conditions.length > 0 ? toJson(this.pass.xr.at(...deeper)) : undefined
      if (stored === undefined) continue
      const flapping = conditions.find(({ unsteady }) => unsteady === 'flapping')
      const read = flapping ?? (isStale(stored, getField(json, deeper)) ? conditions[0] : undefined)
      if (read !== undefined) return { of: read.of, from: read.from, ...(read.about && { about: read.about }) }
    }
    return undefined
  }

  #isNew(written: JsonValue | undefined, path: Path): boolean {
    if (written === undefined || written === null) return false
    if (!isObject(written)) return toJson(this.pass.xr.at(...path)) === undefined
    return Object.entries(written).some(([key, member]) => this.#isNew(member, [...path, key]))
  }
}

/** Of two paths that overlap, the one that lies inside the other. */
function deeperOf(a: Path, b: Path): Path {
  return b.length > a.length ? b : a
}

/** Members that only one side has do not count, as the XRD may drop or add them for good. */
function isStale(stored: JsonValue, written: JsonValue | undefined): boolean {
  if (Array.isArray(stored) && Array.isArray(written))
    return stored.length !== written.length || stored.some((item, index) => isStale(item, written[index]))
  if (!isObject(stored) || !isObject(written)) return stored !== written
  return Object.entries(stored).some(([key, member]) => Object.hasOwn(written, key) && isStale(member, written[key]))
}
