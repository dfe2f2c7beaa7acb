import type { JsonObject } from '@crossweave/proto'
import { ApiError, apiGroup, ignoreNotFound } from '@crossweave/resource'
import {
  builtInKind,
  isDefinition,
  type KindName,
  type KindSchema,
  kindInDocument,
  SchemaError,
  writeSchema,
} from '@crossweave/schemas'
import { InputError } from '../files/input-error.ts'
import type { Manifest } from '../files/manifest.ts'
import type { Surroundings } from '../host/scene.ts'
import { findSchema } from '../host/schemas.ts'
import { textAt } from '../json.ts'
import { type Definition, kindsIn, unservedBy } from './definitions.ts'

export interface SchemaSources extends Pick<Surroundings, 'included' | 'schemas' | 'served'> {
  cluster?: Pick<NonNullable<Surroundings['cluster']>, 'openApi'>
  xrd?: Manifest
  /** Gives a kind's CRD or XRD from the project's types folder. */
  stored?(type: KindName): Manifest | undefined
}

/** The schemas that a run has at hand. */
export interface SchemaCatalog {
  /** From the first that has the kind: the XRD, included definitions, OpenAPI documents, the cluster, the project, Kubernetes. */
  find(type: KindName): Promise<KindSchema | undefined>
  /** From the XRD and the included definitions alone. */
  definitionOf(type: KindName): Definition | undefined
  /** From the OpenAPI documents and the cluster alone. */
  fromOpenApi(type: KindName): Promise<KindSchema | undefined>
  /** Why a kind cannot be applied in this version, if the XRD or an included definition says so. */
  whyUnserved(type: KindName): string | undefined
  /** What a step that asks for the kind's schema is told. */
  openApiOf(type: KindName): Promise<JsonObject | undefined>
}

// A run may have a thousand XRs, so whatever is read is kept with what it was read from.
const indexes = new WeakMap<readonly Manifest[], Map<string, Manifest>>()
const fetched = new WeakMap<object, Map<string, Promise<JsonObject | undefined>>>()

export function catalogOf({ xrd, included = [], schemas = [], cluster, served, stored }: SchemaSources): SchemaCatalog {
  const definitionOf = (type: KindName) => kindIn(xrd, type) ?? kindIn(indexOf(included).get(idOf(type)), type)
  const fromOpenApi = async (type: KindName) => {
    const given = schemas.map((document) => kindInOpenApi(document, type)).find(Boolean)
    if (given) return given
    const document = await servedBy(cluster, type).catch(unlessForbidden)
    return (document && kindInOpenApi(document, type)) ?? served?.(type)
  }
  return {
    definitionOf,
    fromOpenApi,
    whyUnserved: (type) => unservedBy(xrd, type) ?? unservedBy(indexOf(included).get(idOf(type)), type),
    async find(type) {
      return definitionOf(type) ?? (await fromOpenApi(type)) ?? kindIn(stored?.(type), type) ?? builtInKind(type)
    },
    async openApiOf(type) {
      const written = (kind: KindSchema | undefined) => kind && writeSchema(kind.schema)
      const given = written(definitionOf(type)) ?? findSchema(schemas, type)
      if (given) return given
      const document = await servedBy(cluster, type)
      return (
        (document && findSchema([document], type)) ?? written((await served?.(type)) ?? kindIn(stored?.(type), type))
      )
    },
  }
}

function kindIn(manifest: Manifest | undefined, { apiVersion, kind }: KindName): Definition | undefined {
  return manifest && kindsIn(manifest).find((each) => each.apiVersion === apiVersion && each.kind === kind)
}

function kindInOpenApi(document: JsonObject, type: KindName): KindSchema | undefined {
  try {
    return kindInDocument(document, type)
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error
    throw new InputError(
      `the OpenAPI document of ${type.apiVersion} is wrong at ${error.path.join('.')}: ${error.message}`,
    )
  }
}

/** A provider has hundreds of CRDs, of which only those in use are read. Of two for one kind, the later counts. */
function indexOf(included: readonly Manifest[]): Map<string, Manifest> {
  const known = indexes.get(included)
  if (known) return known
  const index = new Map<string, Manifest>()
  for (const manifest of included.filter(({ value }) => isDefinition(value))) {
    for (const names of ['claimNames', 'names']) {
      const kind = textAt(manifest.value, ['spec', names, 'kind'])
      if (kind) index.set(`${kind}.${textAt(manifest.value, 'spec.group')}`, manifest)
    }
  }
  indexes.set(included, index)
  return index
}

function idOf({ apiVersion, kind }: KindName): string {
  return `${kind}.${apiGroup(apiVersion)}`
}

async function servedBy(cluster: SchemaSources['cluster'], { apiVersion }: KindName): Promise<JsonObject | undefined> {
  if (!cluster?.openApi) return undefined
  const documents = fetched.get(cluster) ?? new Map<string, Promise<JsonObject | undefined>>()
  const document = documents.get(apiVersion) ?? ignoreNotFound(cluster.openApi(apiVersion))
  fetched.set(cluster, documents.set(apiVersion, document))
  return document
}

/** Whoever simulates against a cluster need not be allowed to read its OpenAPI. */
function unlessForbidden(error: unknown): undefined {
  if (error instanceof ApiError && error.code === 403) return undefined
  throw error
}
