import { isDeepStrictEqual } from 'node:util'
import { withMarks } from '@crossweave/graph'
import { type FunctionRequest, type JsonObject, type LazyStruct, toJson } from '@crossweave/proto'
import { getField, lastApplied, setField } from '@crossweave/resource'
import type { Guard, Output } from '../evaluation.ts'
import { EXTERNAL_NAME, type Path } from '../reads.ts'
import { fillHoles } from './keep.ts'
import { asWritten } from './lifecycle/stored.ts'

/** A live resource, as a source of the values that a pass keeps. */
export class Live {
  #applied: JsonObject | undefined

  constructor(
    private readonly request: FunctionRequest,
    readonly observed: LazyStruct,
  ) {}

  /** What Crossplane last applied, as a step would desire it. Each call gives a copy. */
  applied(): JsonObject {
    // Marks are written afresh, when the response is placed.
    const applied = withMarks(lastApplied(this.observed), {})
    // The host adds a namespaced XR's namespace by itself, and one that is written changes the keys of Usages.
    const isNamespaced = this.request.observed.composite?.resource.stringAt('metadata', 'namespace')
    if (isNamespaced) delete (applied.metadata as JsonObject).namespace
    return applied
  }

  /** The guarded fields whose live value stays, although the script has written another. */
  overruled({ json, guards }: Output): Guard[] {
    return guards.filter(({ keepsValue, keep }) => {
      const applied = keepsValue ? this.#appliedAt(keep) : undefined
      return applied !== undefined && !isDeepStrictEqual(applied, toJson(getField(json, keep)))
    })
  }

  /** What a script wrote, with the live value at each of these places. */
  fill(json: JsonObject, places: readonly { keep: Path }[]): JsonObject {
    return places.length === 0 ? json : fillHoles(json, places, (path) => this.#valueAt(path))
  }

  /** `if (!r.externalName) r.externalName = …` writes it only once, and without it a provider would create a second one. */
  keepExternalName(json: JsonObject): void {
    const isTracked = this.observed.listAt('metadata', 'managedFields') !== undefined
    const applied =
      isTracked && getField(json, EXTERNAL_NAME) === undefined ? this.#appliedAt(EXTERNAL_NAME) : undefined
    if (applied !== undefined) setField(json, EXTERNAL_NAME, applied)
  }

  #valueAt(path: Path) {
    if (path.length === 0) return this.applied()
    const observed = toJson(this.observed.at(...path))
    if (observed !== undefined && observed !== null && typeof observed !== 'object') return observed
    // Of a map or a list, only what we applied: the rest belongs to the provider.
    const applied = this.#appliedAt(path)
    if (applied !== undefined) return applied
    if (path[0] === 'stringData') return getField(asWritten(this.observed), path)
    return Array.isArray(observed) ? observed : undefined
  }

  #appliedAt(path: Path) {
    this.#applied ??= this.applied()
    return getField(this.#applied, path)
  }
}
