import type { Definition } from '@crossweave/pipeline/schemas'
import type { JsonObject, JsonValue } from '@crossweave/proto'
import { setField } from '@crossweave/resource'
import { MACHINERY_FIELDS, type Schema, scalarFor } from '@crossweave/schemas'
import type { Source } from './sources.ts'

/** Makes up an XR with every field set, from its schema or else from what the scripts read of `this.spec`. */
export function sampleXr(
  type: { apiVersion: string; kind: string },
  definition: Definition | undefined,
  sources: Pick<Source, 'text'>[],
) {
  const metadata: JsonObject = { name: 'example', ...(definition?.isNamespaced && { namespace: 'default' }) }
  const fields = [...(definition?.schema.properties?.get('spec')?.properties ?? [])]
  const own = new Map(fields.filter(([name]) => !MACHINERY_FIELDS.has(name)))
  return {
    ...type,
    metadata,
    spec: definition ? sampleOf({ type: 'object', properties: own }, 'spec') : specRead(sources),
  }
}

function sampleOf(schema: Schema, name: string): JsonValue {
  if (schema.default !== undefined && schema.type !== 'object') return schema.default
  if (schema.enum?.[0] !== undefined) return schema.enum[0]
  switch (schema.type) {
    case 'object':
      return Object.fromEntries([...(schema.properties ?? [])].map(([field, child]) => [field, sampleOf(child, field)]))
    case 'array':
      return [sampleOf(schema.items ?? {}, name)]
    case 'boolean':
      return true
    case 'integer':
    case 'number':
    case 'int-or-string':
      return scalarFor(schema, [schema.minimum ?? 1])
    case 'string':
      return scalarFor(schema, [textFor(name)])
    default:
      return {}
  }
}

function specRead(sources: Pick<Source, 'text'>[]): JsonObject {
  const reads = sources.flatMap(({ text }) => [...text.matchAll(/(\bof\s+)?this\.spec((?:\??\.[\w$]+)+)(\s*\()?/g)])
  const fields = reads.map(([, isLooped, chain = '', isCalled]) => {
    const path = chain.split(/\??\./).slice(1)
    const method = isCalled || path.at(-1) === 'length' ? (path.pop() ?? '') : ''
    return { path, isList: method ? method in Array.prototype && !(method in String.prototype) : Boolean(isLooped) }
  })
  const spec: JsonObject = {}
  const set = new Set<string>()
  // Longest first, so that a field that is read through becomes an object.
  for (const { path, isList } of fields.sort((a, b) => b.path.length - a.path.length || +b.isList - +a.isList)) {
    if (path.length === 0 || set.has(path.join('.'))) continue
    const text = textFor(path.at(-1) ?? '')
    setField(spec, path, isList ? [text] : text)
    for (const index of path.keys()) set.add(path.slice(0, index + 1).join('.'))
  }
  return spec
}

// Scripts do arithmetic on address ranges, which fails on other text.
function textFor(name: string): string {
  return /cidr/i.test(name) ? '10.0.0.0/16' : 'example'
}
