import { toBytes } from '@crossweave/go-text'
import { decodeBase64 } from '@crossweave/go-text/sprig'
import {
  type FunctionRequest,
  type FunctionResponse,
  type JsonObject,
  type JsonValue,
  LazyStruct,
  Ready,
} from '@crossweave/proto'
import { overlay } from '../context.ts'
import { located } from '../errors.ts'
import { isMap } from '../go/value.ts'
import { annotationsOf, NAME_ANNOTATION, takeAnnotations } from './annotations.ts'
import { claimConditions } from './claim-conditions.ts'
import type { Manifest } from './manifests.ts'
import { addRequirements, answersJson, EXTRA_RESOURCES_KEY } from './requirements.ts'

const META_API_VERSION = 'meta.gotemplating.fn.crossplane.io/v1alpha1'

/** The response, as the template's documents fill it in one after another. */
export class Draft {
  // The function forgets what an earlier step said of the XR's readiness.
  readonly #composite: { resource: JsonObject; connectionDetails: Map<string, Uint8Array>; ready: Ready }
  readonly #hadContext: boolean
  #context: JsonObject | undefined

  constructor(
    private readonly request: FunctionRequest,
    private readonly response: FunctionResponse,
  ) {
    const { composite, resources } = request.desired
    this.#composite = {
      resource: composite?.resource.toJSON() ?? {},
      connectionDetails: new Map(composite?.connectionDetails),
      ready: Ready.UNSPECIFIED,
    }
    this.#hadContext = Boolean(request.context?.keys().length)
    // It also drops the connection details of composed resources, which Crossplane ignores.
    for (const [key, { resource, ready }] of resources) {
      response.desired.resources.set(key, { resource: resource === LazyStruct.EMPTY ? {} : resource, ready })
    }
  }

  add({ object, place }: Manifest): void {
    try {
      annotationsOf(object)
      if (object.apiVersion === META_API_VERSION) this.#addMeta(object)
      else this.#addResource(object)
    } catch (error) {
      throw located(`the ${object.kind} written by ${place()}`, error)
    }
  }

  finish(): FunctionResponse {
    for (const answers of [this.request.extraResources, this.request.requiredResources].map(answersJson)) {
      const earlier = this.#contextSoFar()[EXTRA_RESOURCES_KEY]
      if (answers)
        this.#setContext({ [EXTRA_RESOURCES_KEY]: { ...(isMap(earlier) ? earlier : {}), ...answers } as JsonObject })
    }
    this.response.desired.composite = this.#composite
    this.response.context = this.#context ?? this.request.context
    return this.response
  }

  #addResource(object: JsonObject): void {
    const { name, ready } = takeAnnotations(object)
    const xr = this.request.observed.composite?.resource
    if (name !== undefined) this.response.desired.resources.set(name, { resource: object, ready })
    else if (['apiVersion', 'kind'].every((key) => (object[key] ?? '') === (xr?.stringAt(key) ?? ''))) {
      this.#addToComposite(object, ready)
    } else throw new Error(`it lacks the annotation ${NAME_ANNOTATION}`)
  }

  /** Only the status counts. */
  #addToComposite(object: JsonObject, ready: Ready | undefined): void {
    const { resource } = this.#composite
    if (ready !== undefined) this.#composite.ready = ready
    if (resource.status === undefined && object.status === undefined) return
    const [earlier, added] = [resource, object].map((each) => (each.status === undefined ? {} : mapIn(each, 'status')))
    resource.status = resource.status === null && object.status === null ? null : overlay(earlier ?? {}, added ?? {})
  }

  #addMeta(object: JsonObject): void {
    switch (object.kind) {
      case 'CompositeConnectionDetails':
        this.#addConnectionDetails(object.data)
        break
      case 'ClaimConditions':
        this.response.conditions.push(...claimConditions(required(object, 'conditions')))
        break
      case 'Context':
        this.#setContext(overlay(this.#contextSoFar(), mapIn(object, 'data')))
        break
      case 'ExtraResources':
        addRequirements(this.response.requirements, mapIn(object, 'requirements'))
        break
      default:
        throw new Error(
          `a ${META_API_VERSION} must be a CompositeConnectionDetails, ClaimConditions, Context or ExtraResources`,
        )
    }
  }

  /** The function ignores all of them if one is not text, and keeps what it could decode of one that is not base64. */
  #addConnectionDetails(data: JsonValue | undefined): void {
    if (!isMap(data) || Object.values(data).some((value) => typeof value !== 'string')) return
    for (const [key, text] of Object.entries(data)) {
      this.#composite.connectionDetails.set(key, Buffer.from(decodeBase64(toBytes(String(text))).bytes, 'latin1'))
    }
  }

  /** The function reads the request's context and writes the response's, which are one only if the request had any. */
  #contextSoFar(): JsonObject {
    return this.#hadContext ? (this.#context ?? this.request.context?.toJSON() ?? {}) : {}
  }

  #setContext(entries: JsonObject): void {
    if (Object.keys(entries).length > 0) this.#context = { ...(this.#context ?? this.#contextSoFar()), ...entries }
  }
}

function required(object: JsonObject, key: string): JsonValue {
  const value = object[key]
  if (value === undefined) throw new Error(`${key} is required`)
  return value
}

function mapIn(object: JsonObject, key: string): JsonObject {
  const value = required(object, key) ?? {}
  if (!isMap(value)) throw new Error(`${key} must be a map`)
  return value as JsonObject
}
