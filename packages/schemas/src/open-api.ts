import type { JsonObject } from '@crossweave/proto'
import { getField, listAt, objectAt, textAt } from '@crossweave/resource'
import { withServerChecks } from './built-in/checks.ts'
import { isClusterScoped } from './built-in/scopes.ts'
import { kubernetesDocument } from './lazy.ts'
import { readSchema } from './read-schema.ts'
import type { KindName, KindSchema, Schema } from './schema.ts'
import { schemaAt } from './schema.ts'

/** The start of the name of a type that is compiled into the API server. */
const BUILT_IN = /^io\.k8s\.(?:api|(?:apimachinery|apiextensions.apiserver|kube.aggregator)\.pkg(?:\.apis)?)\./

/** An OpenAPI v3 document, as an API server publishes it. Schemas are read when they are first wanted. */
class Document {
  readonly names = new Map<string, KindName & { name: string }>()
  readonly #json: JsonObject
  readonly #types = new Map<string, Schema>()
  readonly #kinds = new Map<string, KindSchema>()

  constructor(json: JsonObject) {
    this.#json = json
    for (const [name, schema] of Object.entries(objectAt(json, ['components', 'schemas']))) {
      const [type, other] = listAt(schema, ['x-kubernetes-group-version-kind'])
      if (!type || other) continue
      const apiVersion = [textAt(type, ['group']), textAt(type, ['version'])].filter(Boolean).join('/')
      const kind = textAt(type, ['kind']) ?? ''
      this.names.set(`${apiVersion} ${kind}`, { apiVersion, kind, name })
    }
  }

  find({ apiVersion, kind }: KindName): KindSchema | undefined {
    const name = this.names.get(`${apiVersion} ${kind}`)?.name
    if (name === undefined || this.#kinds.has(name)) return this.#kinds.get(name ?? '')
    const read = this.#type(name)
    const schema = read.properties?.size ? read : { ...read, rest: {} }
    const fallback = BUILT_IN.test(name) ? !isClusterScoped({ apiVersion, kind }) : undefined
    const spec = [schemaAt(schema, ['spec']), schemaAt(schema, ['spec', 'crossplane'])]
    const isComposite = spec.some((each) => each?.properties?.has('resourceRefs'))
    const found = { apiVersion, kind, schema, isComposite, isNamespaced: this.#scopeOf(apiVersion, kind) ?? fallback }
    this.#kinds.set(name, found)
    return found
  }

  #type(name: string): Schema {
    const known = this.#types.get(name)
    if (known) return known
    // Inside itself, a type takes any value.
    this.#types.set(name, {})
    const path = ['components', 'schemas', name]
    const isBuiltIn = BUILT_IN.test(name)
    const read = readSchema(getField(this.#json, path), path, { isBuiltIn, resolve: (other) => this.#type(other) })
    const schema = isBuiltIn ? withServerChecks(read, name.replace(BUILT_IN, '')) : read
    this.#types.set(name, schema)
    return schema
  }

  /** Where objects of the kind are created tells whether they have a namespace. */
  #scopeOf(apiVersion: string, kind: string): boolean | undefined {
    const [path] =
      Object.entries(objectAt(this.#json, ['paths'])).find(
        ([path, methods]) =>
          path.includes(`/${apiVersion}/`) &&
          textAt(methods, ['post', 'x-kubernetes-group-version-kind', 'kind']) === kind,
      ) ?? []
    return path?.includes('/namespaces/{namespace}/')
  }
}

const documents = new WeakMap<JsonObject, Document>()

function documentOf(json: JsonObject): Document {
  const document = documents.get(json) ?? new Document(json)
  documents.set(json, document)
  return document
}

/** A kind's schema from an OpenAPI v3 document. */
export function kindInDocument(document: JsonObject, type: KindName): KindSchema | undefined {
  return documentOf(document).find(type)
}

/** The schema of one of the stable kinds of Kubernetes. */
export function builtInKind(type: KindName): KindSchema | undefined {
  return /^(v\d+|([a-z]+|.*\.k8s\.io)\/v\d+)$/.test(type.apiVersion)
    ? kindInDocument(kubernetesDocument(), type)
    : undefined
}

export function builtInKinds(): KindName[] {
  return [...documentOf(kubernetesDocument()).names.values()].map(({ apiVersion, kind }) => ({ apiVersion, kind }))
}

/** Whether the API server stores a field by its value as a quantity. It stores a CRD's as they were written. */
export function isQuantityField(type: KindName, path: readonly (string | number)[]): boolean {
  return schemaAt(builtInKind(type)?.schema, path)?.type === 'quantity'
}
