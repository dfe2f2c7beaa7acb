import { Capability, type FunctionRequest, type LazyStruct, type SchemaSelector } from '@crossweave/proto'
import { awaitsStatus, hasUnknownReadiness } from '@crossweave/resource'
import { lazy } from './lazy.ts'

const PREFIX = 'crossweave-readiness:'

/**
 * The schemas that tell a kind which has no status from an object that has lost its own. To ask costs a call in every
 * reconcile, so a pass asks only once it has needed the readiness of such an object.
 */
export class KindSchemas {
  #isNeeded = false

  constructor(private readonly request: FunctionRequest) {}

  /** The schema of a live object's kind, if that could make it ready. It is asked for until the host has answered. */
  need(live: LazyStruct): LazyStruct | undefined {
    if (!needsSchema(live)) return undefined
    this.#isNeeded = true
    return answeredSchema(this.request, live)
  }

  /**
   * The host gives up on requirements that keep changing. So a pass asks for all such kinds at once, and goes on asking
   * whatever the answers lead the script to do.
   */
  get selectors(): ReadonlyMap<string, SchemaSelector> {
    const isAsking = this.#isNeeded || [...this.request.requiredSchemas.keys()].some(isKindSchema)
    return isAsking && this.request.capabilities.includes(Capability.REQUIRED_SCHEMAS) ? this.#candidates() : new Map()
  }

  get isUnanswered(): boolean {
    return [...this.selectors.keys()].some((name) => !this.request.requiredSchemas.has(name))
  }

  readonly #candidates = lazy(() => {
    const objects = [...this.request.observed.resources.values()].map(({ resource }) => resource).filter(needsSchema)
    return new Map(
      objects
        .map(selectorOf)
        .map((selector) => [nameOf(selector), selector] as const)
        .sort(),
    )
  })
}

/** Whether a requirement of this name is ours, and not the script's. */
export function isKindSchema(name: string): boolean {
  return name.startsWith(PREFIX)
}

export function answeredSchema(request: FunctionRequest, live: LazyStruct): LazyStruct | undefined {
  return request.requiredSchemas.get(nameOf(selectorOf(live)))
}

function needsSchema(live: LazyStruct): boolean {
  return awaitsStatus(live) && hasUnknownReadiness(live)
}

function selectorOf(live: LazyStruct): SchemaSelector {
  return { apiVersion: live.stringAt('apiVersion') ?? '', kind: live.stringAt('kind') ?? '' }
}

function nameOf({ apiVersion, kind }: SchemaSelector): string {
  return `${PREFIX}${apiVersion}/${kind}`
}
