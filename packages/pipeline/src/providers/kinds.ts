import { LazyStruct } from '@crossweave/proto'
import { hasNoStatus, hasUnknownReadiness, isReady, type KubeObject } from '@crossweave/resource'
import type { Schema } from '@crossweave/schemas'
import type { Host } from '../host/run-step.ts'
import { encoded } from '../host/store.ts'
import type { SchemaCatalog } from '../schemas/catalog.ts'

/** What is known of the kinds of an XR's resources. */
export class Kinds {
  /** What steps are told of the kinds that have no readiness rule, so that a run judges them as a step does. */
  readonly #published = new Map<string, LazyStruct | undefined>()
  readonly #schemas = new Map<string, Schema | undefined>()
  readonly #host: Pick<Host, 'schemaOf'>
  readonly #catalog: SchemaCatalog | undefined

  constructor(host: Pick<Host, 'schemaOf'>, catalog?: SchemaCatalog) {
    this.#host = host
    this.#catalog = catalog
  }

  /** Looks up the schemas that these objects need, each once. */
  async load(objects: Iterable<KubeObject>): Promise<void> {
    for (const object of objects) {
      const [id, type] = [idOf(object), { apiVersion: object.apiVersion, kind: object.kind }]
      if (!this.#schemas.has(id)) this.#schemas.set(id, (await this.#catalog?.find(type))?.schema)
      if (this.#published.has(id) || !hasUnknownReadiness(encoded(object))) continue
      const schema = await this.#host.schemaOf(type)
      this.#published.set(id, schema && LazyStruct.from(schema))
    }
  }

  fieldsOf(object: KubeObject): Schema | undefined {
    return this.#schemas.get(idOf(object))
  }

  schemaOf(object: KubeObject): LazyStruct | undefined {
    return this.#published.get(idOf(object))
  }

  isReady(object: KubeObject | undefined): boolean {
    return object !== undefined && isReady(encoded(object), this.schemaOf(object))
  }

  hasNoStatus(object: KubeObject): boolean {
    const type = LazyStruct.from({ apiVersion: object.apiVersion, kind: object.kind })
    return hasNoStatus(type, this.schemaOf(object))
  }
}

function idOf({ apiVersion, kind }: KubeObject): string {
  return `${apiVersion} ${kind}`
}
