import { LazyStruct } from '@crossweave/proto'
import { hasNoStatus, hasUnknownReadiness, isReady, type KubeObject } from '@crossweave/resource'
import type { Host } from '../host/run-step.ts'

/** What supplied schemas say of the kinds that have no readiness rule, so that a run judges them as a step does. */
export class Kinds {
  readonly #schemas = new Map<string, LazyStruct | undefined>()
  readonly #host: Pick<Host, 'schemaOf'>

  constructor(host: Pick<Host, 'schemaOf'>) {
    this.#host = host
  }

  /** Looks up the schemas that these objects need, each once. */
  async load(objects: Iterable<KubeObject>): Promise<void> {
    for (const object of objects) {
      if (this.#schemas.has(idOf(object)) || !hasUnknownReadiness(LazyStruct.from(object))) continue
      const schema = await this.#host.schemaOf({ apiVersion: object.apiVersion, kind: object.kind })
      this.#schemas.set(idOf(object), schema && LazyStruct.from(schema))
    }
  }

  schemaOf(object: KubeObject): LazyStruct | undefined {
    return this.#schemas.get(idOf(object))
  }

  isReady(object: KubeObject | undefined): boolean {
    return object !== undefined && isReady(LazyStruct.from(object), this.schemaOf(object))
  }

  hasNoStatus(object: KubeObject): boolean {
    return hasNoStatus(LazyStruct.from({ apiVersion: object.apiVersion, kind: object.kind }), this.schemaOf(object))
  }
}

function idOf({ apiVersion, kind }: KubeObject): string {
  return `${apiVersion} ${kind}`
}
