import type { RunFunction } from '@crossweave/pipeline'
import { decodeRequest, decodeResponse } from '@crossweave/proto'
import { keyOf, type ObjectKey } from '@crossweave/resource'

/** What the steps of one rehearsal have asked for, and what they got. */
export class Requirements {
  readonly #unmet = new Set<string>()
  /** The objects that were all that some requirement found. */
  readonly sole = new Map<string, { key: ObjectKey; isByName: boolean; hasStatus: boolean }>()

  /** The kind of each requirement that has found nothing since the last call. */
  takeUnmet(): string[] {
    const unmet = [...this.#unmet]
    this.#unmet.clear()
    return unmet
  }

  watching(run: RunFunction): RunFunction {
    return async (step, request) => {
      const response = await run(step, request)
      const { resources, extraResources } = decodeResponse(response).requirements
      const asked = new Map([...step.resources, ...resources, ...extraResources])
      const given = decodeRequest(request)
      for (const [name, [first, second]] of [...given.requiredResources, ...given.extraResources]) {
        const selector = asked.get(name)
        if (!first) this.#unmet.add(selector?.kind ?? 'required object')
        if (!first || second) continue
        const key = keyOf(first.resource.toJSON())
        this.sole.set(JSON.stringify(key), {
          key,
          isByName: selector?.matchName !== undefined,
          hasStatus: first.resource.has('status'),
        })
      }
      return response
    }
  }
}
