import type { SchemaSelector } from '@crossweave/proto'
import {
  contentsLabel,
  doubtOutput,
  expose,
  Missing,
  marked,
  observe,
  opaque,
  operations,
  plant,
  raw,
  write,
} from '@crossweave/tracking'
import { isKindSchema } from '../kind-schemas.ts'
import type { Pass } from '../pass.ts'
import { directory, typeArguments } from './hosts.ts'
import { rootOf } from './subject.ts'
import { RESOURCE_TREE } from './trees.ts'

export function schemasHost(pass: Pass): object {
  const names = () => {
    const asked = [...pass.schemas].filter(([, { selector }]) => selector !== undefined).map(([name]) => name)
    return [...new Set([...asked, ...pass.request.requiredSchemas.keys()])].filter((name) => !isKindSchema(name)).sort()
  }
  return directory(pass, names, (name) => {
    const schema = pass.schemas.get(name) ?? new Schema(pass, name)
    pass.schemas.set(name, schema)
    return schema.proxy
  })
}

/** One request for the OpenAPI schema of a kind. */
export class Schema {
  readonly proxy: object
  readonly #fields: Record<string, unknown>
  #schema: unknown

  constructor(
    private readonly pass: Pass,
    private readonly name: string,
  ) {
    const { t } = pass
    const fields = plant(t, {}, RESOURCE_TREE)
    const isSelector = (key: string) => key === 'apiVersion' || key === 'kind'
    this.#fields = fields
    this.proxy = expose(t, {
      copies: true,
      returnsItself: true,
      doubtWrite: (key, label) => doubtOutput(t, fields, key, label),
      doubtCall: (label) => doubtOutput(t, fields, undefined, label),
      contents: () => this.#contents(),
      get: (key) => (key === 'name' ? name : operations.get(t, isSelector(key) ? fields : this.#contents(), key)),
      set(key, value) {
        if (!isSelector(key)) throw t.typeError(`Cannot set the ${key} of schema "${name}"`)
        write(t, fields, key, value)
      },
      call: ([first, second]) => {
        for (const [key, value] of Object.entries(typeArguments(pass, first, second))) write(t, fields, key, value)
        return this.proxy
      },
    })
  }

  get selector(): SchemaSelector | undefined {
    const [apiVersion, kind] = [raw(this.#fields.apiVersion), raw(this.#fields.kind)]
    const isKnown = contentsLabel(this.pass.t, this.#fields).onlyGuessed
    return isKnown && typeof apiVersion === 'string' && typeof kind === 'string' ? { apiVersion, kind } : undefined
  }

  get isUnanswered(): boolean {
    return this.selector !== undefined && !this.pass.request.requiredSchemas.has(this.name)
  }

  #contents(): unknown {
    const { t, request } = this.pass
    const label = contentsLabel(t, this.#fields)
    if (!label.onlyGuessed) return opaque(label)
    if (this.#schema === undefined) {
      const answered = request.requiredSchemas.has(this.name)
      const json = request.requiredSchemas.get(this.name)?.toJSON()
      const state = json ? '' : answered ? ' (not found)' : ' (not fetched yet)'
      const root = rootOf({ requirement: this.name }, `schema ${this.name}${state}`, answered)
      this.#schema = json === undefined ? new Missing(root) : observe(t, t.realm.import(json), root)
    }
    return marked(this.#schema, label.doubts())
  }
}
