import type { JsonObject, JsonValue } from '@crossweave/proto'
import { getField } from '@crossweave/resource'
import { applyDefaults, type Schema } from '@crossweave/schemas'
import { idOf } from './slots.ts'

/** Tells which fields of the spec had one value in all the XRs that were tried. Its size does not grow with their count. */
export class Coverage {
  readonly #spec: Schema
  readonly #first = new Map<string, string>()
  readonly #varied = new Set<string>()

  constructor(spec: Schema) {
    this.#spec = spec
  }

  add(xr: JsonObject): void {
    const spec = structuredClone(xr.spec ?? {})
    applyDefaults(spec, this.#spec)
    this.#note('spec', this.#spec, spec)
  }

  /** Paths such as `spec.subnets[*].zone`. The fields inside one that is listed are not. */
  neverVaried(): string[] {
    const below = (path: string, schema: Schema): string[] =>
      childrenOf(path, schema).flatMap(([inner, child]) => (this.#varied.has(inner) ? below(inner, child) : inner))
    return below('spec', this.#spec)
  }

  #note(path: string, schema: Schema, value: JsonValue | undefined): void {
    if (!this.#varied.has(path)) {
      const id = idOf(value)
      if ((this.#first.get(path) ?? id) !== id) this.#varied.add(path)
      this.#first.set(path, id)
    }
    if (typeof value !== 'object' || value === null) return
    for (const [inner, child, name] of childrenOf(path, schema)) {
      const entries = () => Object.entries(value).flatMap(([key, each]) => (schema.properties?.has(key) ? [] : [each]))
      for (const each of name === undefined ? entries() : [getField(value, [name])]) this.#note(inner, child, each)
    }
  }
}

function childrenOf(path: string, { properties = new Map(), items, rest }: Schema): [string, Schema, string?][] {
  const named = [...properties].map(([name, schema]): [string, Schema, string] => [`${path}.${name}`, schema, name])
  const each = items ?? rest
  return each?.properties?.size ? [...named, [`${path}[*]`, each]] : named
}
